// The first page: who won, the standings, games to watch, and the head-to-head grid.

import { seatingNote } from "./audience.js";
import { data } from "./data.js";
import { html, panel } from "./dom.js";
import { headToHead } from "./grid.js";
import { botAddress, gameAddress } from "./links.js";
import { adjustedPoints, hasLuck, isPartial, isRankedByLead, standingsTable } from "./standings.js";
import { adjustedMargin, counted, fixed, fromTo, markedName, percent, signed } from "./words.js";

export function gameLink(title, number) {
  const seats = [...data.games[number].seats].sort((a, b) => a.place - b.place);
  const lines = seats.map((seat) =>
    html(
      "li",
      {},
      html("span", {}, seat.name),
      html("b", {}, seat.forfeit ? "forfeit" : seat.score),
    ),
  );
  return html(
    "a",
    { class: "game", href: gameAddress(number) },
    html("h3", {}, title),
    html("ol", {}, lines),
  );
}

const podiumPoints = (bot) =>
  hasLuck()
    ? `${fixed(bot.adjusted_score, 1)} adjusted points`
    : `${fixed(bot.mean_score, 1)} points`;

const merits = (bot) =>
  isRankedByLead()
    ? `${signed(bot.adjusted_lead, 2)} lead · ${podiumPoints(bot)}`
    : `${percent(bot.win_rate)} wins · ${podiumPoints(bot)}`;

function howToRead() {
  const pick = "Pick a bot to see why it placed there.";
  const example = hasLuck() && data.bots.find((bot) => bot.profile.has_finished);
  if (!example) return pick;
  // The range is worked out from the figures as they are shown, so that a reader can check it.
  const [mean, margin] = [fixed(example.adjusted_score, 1), adjustedMargin(example)].map(Number);
  return (
    `${pick} Adjusted is points with the luck taken out. ${adjustedPoints(example)} means: ` +
    `very likely from ${fromTo(Math.max(0, mean - margin), mean + margin, 1)}.`
  );
}

function podium() {
  const medalists = data.bots.filter((bot) => bot.has_medal);
  const steps = medalists.map((bot) =>
    html(
      "a",
      { href: botAddress(bot) },
      html("span", { class: `medal medal-${bot.rank}` }, bot.rank),
      html("b", {}, markedName(bot)),
      html("small", {}, merits(bot)),
    ),
  );
  return steps.length > 0 && html("div", { class: "podium" }, steps);
}

function runFacts() {
  const { run, bots } = data;
  const facts = [
    counted(bots.length, "bot"),
    run.skipped.length > 0 && `${run.skipped.length} left out`,
    isPartial()
      ? `partial: ${run.total_games.toLocaleString("en")} of ${counted(run.planned_games, "game")}`
      : counted(run.total_games, "game"),
    run.against.length > 0 && `against ${run.against.join(", ")}`,
    ...run.options,
  ];
  return html(
    "p",
    { class: "facts" },
    facts.map((fact) => fact && html("span", { class: "tag" }, fact)),
  );
}

function leftOutPanel() {
  const { skipped } = data.run;
  const items = skipped.map((bot) =>
    html(
      "li",
      {},
      html("b", {}, bot.bot),
      bot.late && " (late)",
      " ",
      bot.reason,
      bot.notes.map((note) => html("p", { class: "note" }, note)),
    ),
  );
  const secret = skipped.some((bot) => !bot.reason) ? " The teacher can see why." : "";
  const list = html("ul", { class: "plain" }, items);
  return items.length > 0 && panel("Left out", `These did not play.${secret}`, list);
}

// In a league, "Standings" are the league's, which move on from this run's.
export const overviewTitle = () => (data.run.week ? `Results of ${data.run.week}` : "Standings");

export function overviewPage() {
  const { run, close_games } = data;
  const hasGrid = data.bots[0].met.length > 0;
  const closest = run.against.length
    ? "Closest games with the opponents"
    : "The leaders' closest games";
  return html(
    "div",
    { class: "page" },
    html("h1", {}, overviewTitle()),
    run.verdict && html("p", { class: "lead" }, run.verdict),
    isRankedByLead() &&
      html("p", {}, "Ranked by adjusted lead, not by rating: the luck is taken out of the points."),
    runFacts(),
    seatingNote(
      `That is why this page has no replays${hasGrid ? "" : " and no head-to-head grid"}.`,
    ),
    podium(),
    panel("All bots", howToRead(), standingsTable()),
    leftOutPanel(),
    close_games.length > 0 &&
      panel(
        closest,
        "",
        html(
          "div",
          { class: "games" },
          close_games.map((number) => gameLink(`Game ${number}`, number)),
        ),
      ),
    // The grid is last, so that on a narrow screen the page cannot scroll its headings away.
    hasGrid && headToHead(),
  );
}
