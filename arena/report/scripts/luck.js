// How lucky a seat was in a game, and a bot over the run.

import { data } from "./data.js";
import { html, panel } from "./dom.js";
import { gameAddress } from "./links.js";
import { counted, fixed } from "./words.js";

const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

// `luck` is null for a forfeit, and in a run that did not measure it.
export function luckLines({ luck }) {
  if (!luck) return [];
  return [
    html("li", { class: "luck" }, html("b", {}, capitalized(luck.total))),
    ...luck.rounds.map((text) => html("li", { class: "luck" }, capitalized(text))),
  ];
}

function overTheRun({ luck, forfeits }) {
  const size = fixed(Math.abs(luck.mean), 1);
  const how = Number(size)
    ? `${size} points ${luck.mean > 0 ? "lucky" : "unlucky"} a game`
    : "not lucky and not unlucky";
  const zero = forfeits ? " A forfeit is not luck: in adjusted points, that game scores 0." : "";
  return `In its ${counted(luck.games, forfeits ? "finished game" : "game")}, it was ${how}.${zero}`;
}

export function luckPanel(bot) {
  if (!bot.luck) return false;
  const games = Object.entries(bot.luck.examples).map(([title, number]) => {
    const seat = data.games[number].seats.find(({ name }) => name === bot.bot);
    const link = html("a", { href: gameAddress(number) }, title);
    return html(
      "div",
      {},
      html("p", {}, link, `: ${counted(seat.score, "point")}`),
      html("ul", { class: "findings" }, luckLines(seat)),
    );
  });
  return panel(
    "Luck",
    data.what_luck_is,
    html("p", {}, overTheRun(bot)),
    html("div", { class: "two-up" }, games),
  );
}
