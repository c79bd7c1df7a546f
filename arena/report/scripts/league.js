// A league's first page: the standings with their movement, and each member's rank by run.

import { data } from "./data.js";
import { html, panel, scrollingTable, svg } from "./dom.js";
import { botAddress } from "./links.js";
import { startThemeButton } from "./theme.js";
import { counted, fixed, markedName, ordinal, percent, rankRange } from "./words.js";

const [PLOT_WIDTH, PLOT_HEIGHT, PLOT_LEFT, PLOT_RIGHT] = [300, 140, 44, 280];
const MOST_LABELLED_RUNS = 12;

function moveMark({ movement, movement_is_clear: isClear }) {
  if (data.runs.length < 2) return "";
  if (movement === null) return html("span", { class: "move" }, "new");
  if (!isClear) return html("span", { class: "move", title: "no clear change" }, "=");
  const [way, arrow] = movement > 0 ? ["up", "▲"] : ["down", "▼"];
  const places = Math.abs(movement);
  const title = `${way} ${counted(places, "place")}`;
  return html("span", { class: `move ${way}`, title }, `${arrow} ${places}`);
}

function reportLink(row, attributes, ...children) {
  const href = data.report ? data.report + botAddress(row) : undefined;
  return html("a", { ...attributes, href }, ...children);
}

function leaguePodium() {
  const medalists = data.standings.filter((row) => row.has_medal);
  const places = medalists.map((row) => {
    const medal = html("span", { class: `medal medal-${row.rank}` }, row.rank);
    const move = row.movement_is_clear ? [" · ", moveMark(row)] : "";
    const facts = html("small", {}, `wins ${percent(row.win_rate)}`, move);
    return reportLink(row, {}, medal, html("b", {}, markedName(row)), facts);
  });
  return places.length > 0 && html("div", { class: "podium" }, places);
}

function leagueTable() {
  return tableOf(data.standings, [
    ["Rank", "rank", (row) => row.rank],
    [
      "Bot",
      "name",
      (row) => reportLink(row, {}, markedName(row), row.is_reference && " (reference)"),
    ],
    ...(data.runs.length > 1 ? [["Move", "", moveMark]] : []),
    ["Could be", "soft", rankRange],
    ["Rating", "", (row) => fixed(row.rating, 2)],
    ["Adjusted points", "", (row) => fixed(row.adjusted_score ?? 0, 1)],
    ["Wins", "", (row) => percent(row.win_rate, 1)],
  ]);
}

function byTrialPanel(newest) {
  if (data.by_trial.length === 0) return "";
  const table = tableOf(data.by_trial, [
    ["Place", "rank", (row) => row.place],
    ["Bot", "name", markedName],
    ["Points in its trial", "", (row) => fixed(row.adjusted_score, 1)],
  ]);
  const order = "Their order comes from the few games of their trials, so it is rough.";
  return panel("By trial", `These bots were not in ${newest}. ${order}`, table);
}

function tableOf(bots, columns) {
  const headings = columns.map(([title, kind]) => html("th", { class: kind, scope: "col" }, title));
  const rows = bots.map((row) =>
    html(
      "tr",
      {},
      columns.map(([, kind, cell]) => html("td", { class: kind }, cell(row))),
    ),
  );
  const head = html("thead", {}, html("tr", {}, headings));
  return scrollingTable({ class: "standings league" }, head, html("tbody", {}, rows));
}

// One member's rank in each run, with first place at the top. A run that they missed is a gap.
function rankPlot(row, lowest) {
  const { runs } = data;
  const x = (index) =>
    PLOT_LEFT + (runs.length > 1 ? index / (runs.length - 1) : 0.5) * (PLOT_RIGHT - PLOT_LEFT);
  const y = (rank) => 22 + ((rank - 1) / (lowest - 1)) * (PLOT_HEIGHT - 52);
  const played = runs.map((run) => Object.hasOwn(row.ranks, run));
  const marks = [];
  let line = "";
  for (const [index, run] of runs.entries()) {
    if (!played[index]) continue;
    const rank = row.ranks[run];
    const points = fixed(row.adjusted_scores[run] ?? 0, 1);
    const title = svg("title", {}, `${run}: ${ordinal(rank)}, ${points} adjusted points`);
    line += `${played[index - 1] ? "L" : "M"}${x(index)} ${y(rank)}`;
    const few = runs.length <= MOST_LABELLED_RUNS;
    marks.push(svg("circle", { cx: x(index), cy: y(rank), r: few ? 4 : 1.5 }, title));
    if (few) marks.push(svg("text", { x: x(index), y: y(rank) - 13 }, rank));
  }
  const levels = [1, lowest].map((rank) => [
    svg("path", { class: "level", d: `M${PLOT_LEFT - 6} ${y(rank)}H${PLOT_WIDTH}` }),
    svg("text", { class: "value", x: PLOT_LEFT - 12, y: y(rank) }, ordinal(rank)),
  ]);
  const ends = [...new Set([0, runs.length - 1])].map((index) => {
    const side = runs.length === 1 ? "" : index ? "last" : "first";
    return svg("text", { class: side, x: x(index), y: PLOT_HEIGHT - 10 }, runs[index].slice(0, 18));
  });
  const spoken = Object.entries(row.ranks).map(([run, rank]) => `${run}: ${ordinal(rank)}`);
  const viewBox = `0 0 ${PLOT_WIDTH} ${PLOT_HEIGHT}`;
  return svg(
    "svg",
    { class: "chart", viewBox, role: "img", "aria-label": spoken.join(", ") },
    levels,
    ends,
    svg("g", { class: "series own" }, svg("path", { d: line }), marks),
  );
}

function rankPlots() {
  const ranks = data.standings.flatMap((row) => Object.values(row.ranks));
  const lowest = ranks.reduce((most, rank) => Math.max(most, rank), 2);
  const cards = data.standings.map((row) =>
    reportLink(
      row,
      {},
      html("figure", {}, html("figcaption", {}, markedName(row)), rankPlot(row, lowest)),
    ),
  );
  return html("div", { class: "courses" }, cards);
}

function leaguePage() {
  const [newest, before] = data.runs.toReversed();
  const report = data.report && html("a", { href: data.report }, "Report and replays");
  const moves = before
    ? ` Move is the places gained since ${before}, or = if the two ranges overlap.`
    : "";
  const pick = data.report ? ` Pick a plot to see that bot in ${newest}.` : "";
  return html(
    "div",
    { class: "page" },
    html("h1", {}, "League standings"),
    html("p", { class: "lead" }, `After ${newest}. `, report),
    leaguePodium(),
    panel("Standings", `“Could be” is the rank’s 95% range.${moves}`, leagueTable()),
    byTrialPanel(newest),
    html("p", {}, `Not listed? Then your bot did not play in ${newest}. Your feedback says why.`),
    panel("Run by run", `Each bot’s rank, with 1st at the top.${pick}`, rankPlots()),
  );
}

startThemeButton();
document.title = "League standings · Quacks Arena";
document.querySelector("main").replaceChildren(leaguePage());
