// Where a bot loses points by the expert's estimate, if `arena report --review` asked for it.

import { byRound } from "./charts.js";
import { html, panel, scrollingTable } from "./dom.js";
import { decisionAddress } from "./links.js";
import { momentDetails } from "./scene.js";
import { counted, fixed } from "./words.js";

function lossesByKind({ by_kind, games }) {
  const remark = ({ faults, like_house }) =>
    faults ? counted(faults, "fault") : like_house && "always house's answer";
  const worthARow = by_kind.filter(({ loss, faults }) => loss >= 0.005 || faults);
  const rows = worthARow.map((row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, row.kind, " ", html("small", {}, remark(row))),
      html("td", {}, fixed(row.decisions / games, 1)),
      html("td", {}, fixed(row.loss, 2)),
    ),
  );
  const headings = ["Times a game", "Points lost"].map((title) =>
    html("th", { scope: "col" }, title),
  );
  const head = html("thead", {}, html("tr", {}, html("td"), headings));
  return scrollingTable({ class: "figures" }, head, html("tbody", {}, rows));
}

function lossesByRound(review) {
  const series = [{ name: "Points lost", kind: "own", profile: review }];
  const chart = byRound(series, "by_round", (value) => `${Number(fixed(value, 2))}`);
  return html("div", {}, html("p", { class: "note" }, "Points lost in each round."), chart);
}

export function adviceList(advice) {
  const items = advice.map(({ says, loss }) =>
    html("li", {}, says, " ", html("small", {}, `${fixed(loss, 1)} points a game`)),
  );
  return html("ol", { class: "findings advice" }, items);
}

export function reviewPanel(review) {
  const title = "Where it loses points";
  if (!review.games) return panel(title, "It has no finished game to review.");
  const leftOut = review.forfeits ? ` Left out: ${counted(review.forfeits, "forfeit")}.` : "";
  const moments = review.costliest.map((decision) =>
    html(
      "li",
      {},
      `Game ${decision.game}, ${decision.says}. `,
      html("a", { class: "watch", href: decisionAddress(decision) }, "Watch it"),
      momentDetails(decision),
    ),
  );
  return panel(
    title,
    `About ${fixed(review.loss, 1)} points a game, in ${counted(review.games, "game")}. All ` +
      `figures are the expert's estimates, and judge the decision, not the luck.${leftOut}`,
    review.advice.length > 0
      ? adviceList(review.advice)
      : html("p", {}, "No single habit costs it much."),
    html("div", { class: "two-up" }, lossesByKind(review), lossesByRound(review)),
    moments.length > 0 && [
      html("h3", {}, "Some of the decisions that cost the most"),
      html("ul", { class: "findings moments" }, moments),
    ],
  );
}
