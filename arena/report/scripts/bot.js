// A bot's own page: why it placed where it did.

import { byRound, legend, seriesHeadings, sideBySide } from "./charts.js";
import { chipIcon, inColorOrder } from "./chips.js";
import { data, reference } from "./data.js";
import { html, panel, scrollingTable } from "./dom.js";
import { keyFigures } from "./key_figures.js";
import { decisionAddress } from "./links.js";
import { luckPanel } from "./luck.js";
import { gameLink } from "./overview.js";
import { reviewPanel } from "./review.js";
import { momentDetails } from "./scene.js";
import { isPartial } from "./standings.js";
import { standsOutPanel } from "./stands_out.js";
import { fixed, markedName, percent, total } from "./words.js";

const SOURCES = {
  space: "scoring spaces",
  coins: "coins in round 9",
  rubies: "rubies in round 9",
  die: "the die",
  glass: "test tubes",
  cards: "fortune cards",
};

const sourceName = (source) => SOURCES[source] ?? `book ${source}`;
const timesBought = (profile, code) => profile.chips[code] ?? 0;

function purchases(series) {
  const ownProfile = series[0].profile;
  const rounds = Array.from({ length: reference.rounds - 1 }, (_, round) => round);
  const codes = Object.keys(reference.box).filter((code) =>
    series.some(({ profile }) => timesBought(profile, code) >= 0.02),
  );
  const rows = inColorOrder(codes).map((code) => {
    const cells = rounds.map((round) => {
      const share = ownProfile.bought[code]?.[round] ?? 0;
      return html(
        "td",
        { class: "above", style: `--strength:${65 * share}%` },
        share >= 0.005 && fixed(100 * share),
      );
    });
    const totals = series.map(({ profile }) =>
      html("td", { class: "sum" }, fixed(timesBought(profile, code), 1)),
    );
    return html("tr", {}, html("th", { scope: "row" }, chipIcon(code)), cells, totals);
  });
  const headings = rounds.map((round) => html("th", { scope: "col" }, round + 1));
  const head = html("thead", {}, html("tr", {}, html("td"), headings, seriesHeadings(series)));
  return scrollingTable({ class: "grid purchases" }, head, html("tbody", {}, rows));
}

function pointSources(series) {
  const isCard = (source) => source in reference.cards;
  const sources = new Set(
    series
      .flatMap(({ profile }) => Object.keys(profile.sources))
      .map((source) => (isCard(source) ? "cards" : source)),
  );
  const from = (wanted) => (profile) =>
    total(
      Object.entries(profile.sources).map(([source, points]) =>
        source === wanted || (wanted === "cards" && isCard(source)) ? points : 0,
      ),
    );
  const inAll = (source) => total(series.map(({ profile }) => from(source)(profile)));
  const largestFirst = [...sources].sort((a, b) => inAll(b) - inAll(a));
  return sideBySide(
    series,
    largestFirst.map((source) => [sourceName(source), from(source)]),
  );
}

function habits(series) {
  return sideBySide(series, [
    ["uses of the flask", (profile) => profile.flasks],
    ["rubies on refills", (profile) => profile.rubies.flask],
    ["rubies on droplet steps", (profile) => profile.rubies.droplet],
    ["rubies turned into points", (profile) => profile.rubies.points],
    ["milliseconds used", (profile) => 1000 * profile.seconds],
    ["milliseconds in the slowest game", (profile) => 1000 * profile.longest],
  ]);
}

function mistakes(bot) {
  const items = bot.mistakes.map(({ says, traceback, how_often, moment }) =>
    html(
      "li",
      {},
      html("b", {}, says),
      traceback && html("pre", {}, traceback),
      html("small", {}, moment ? `${how_often}, first in game ${moment.game}. ` : ` ${how_often}.`),
      moment && html("a", { class: "watch", href: decisionAddress(moment) }, "Watch it"),
      moment && momentDetails(moment),
    ),
  );
  const more = bot.more_mistakes && html("li", {}, bot.more_mistakes);
  return html("ul", { class: "plain mistakes" }, items, more);
}

function heading(bot) {
  const late = bot.late && html("p", { class: "lead" }, "It was handed in late.");
  return [html("h1", {}, markedName(bot)), late];
}

export function notesPanel(notes) {
  const items = notes.map((note) => html("li", {}, note));
  return items.length > 0 && panel("Notes", "", html("ul", { class: "findings notes" }, items));
}

// The series of a bot's charts: the bot first, and last the baseline that its sentences name.
function seriesOf(bot) {
  const { bots, run } = data;
  const series = [{ name: bot.bot, short: "It", kind: "own", profile: bot.profile }];
  if (bot.others) {
    const name = bots.length > 2 ? "the other bots" : "the other bot";
    series.push({ name, short: "Others", kind: "field", profile: bot.others });
  }
  if (bot.opposition) {
    const name = run.against.length === 1 ? run.against[0] : "the opponents";
    series.push({ name, short: "Opponents", kind: "winner", profile: bot.opposition });
  } else if (bot.rank > 1) {
    const short = isPartial() ? "Leader" : "Winner";
    const name = `the ${short.toLowerCase()}, ${bots[0].bot}`;
    series.push({ name, short, kind: "winner", profile: bots[0].profile });
  }
  return series;
}

function howItPlays(bot, allSeries) {
  if (!bot.profile.has_finished) {
    return html("p", {}, "It finished no game, so there are no charts of its play.");
  }
  const series = allSeries.filter(({ profile }) => profile.has_finished);
  const chart = (title, note, key, format) =>
    panel(title, note, byRound(series, key, format), legend(series));
  const short = (value) => `${Number(fixed(value, 1))}`;
  const charts = html(
    "div",
    { class: "two-up" },
    chart(
      "Points by round",
      "Gained in each round, on average, with the luck left in.",
      "points",
      short,
    ),
    chart("How far it brews", "The scoring space in each round.", "spaces", short),
    chart("Explosions", "How often the pot explodes in each round.", "explosions", percent),
    chart(
      "The risk at which it stops",
      "The next draw's chance of exploding, when it stopped.",
      "risks",
      percent,
    ),
    panel(
      "What it buys, and when",
      "The percent of its games with that purchase in each round; then chips a game.",
      purchases(series),
    ),
    html(
      "div",
      { class: "stack" },
      panel("Where its points come from", "In an average game.", pointSources(series)),
      panel(
        "Flask, rubies and time",
        `In an average game. The limit is ${data.run.time_limit} s.`,
        habits(series),
      ),
    ),
  );
  return [bot.forfeits > 0 && html("p", {}, "The charts leave out forfeited games."), charts];
}

function pageWithoutGames(bot) {
  return html(
    "div",
    { class: "page" },
    heading(bot),
    html("p", { class: "lead" }, "It has played no game that counts."),
    notesPanel(bot.notes),
    bot.mistakes.length > 0 && panel("Faults", "", mistakes(bot)),
  );
}

export function botPage(bot) {
  if (!bot.games) return pageWithoutGames(bot);
  const series = seriesOf(bot);
  const replays = Object.entries(bot.replays).map(([title, number]) => gameLink(title, number));
  return html(
    "div",
    { class: "page" },
    heading(bot),
    keyFigures(bot),
    notesPanel(bot.notes),
    standsOutPanel(bot.stands_out, series),
    bot.mistakes.length > 0 && panel("Faults", "", mistakes(bot)),
    luckPanel(bot),
    bot.review && reviewPanel(bot.review),
    howItPlays(bot, series),
    replays.length > 0 && panel("Watch it play", "", html("div", { class: "games" }, replays)),
    bot.prints && panel("The first that it printed", "", html("pre", {}, bot.prints)),
  );
}
