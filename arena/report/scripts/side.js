// One player's side of the table.

import { chipRow } from "./chips.js";
import { reference } from "./data.js";
import { html, svg } from "./dom.js";
import { explanations, isLeading } from "./explanations.js";
import { luckLines } from "./luck.js";
import { MARK_TITLES } from "./marks.js";
import { riskOf } from "./moments.js";
import { makePot, RUBY, scoringSpace } from "./pot.js";
import { counted, ordinal, percent } from "./words.js";

const FLASK = "M-3-8h6v5l5 9q1 2-1 2h-14q-2 0-1-2l5-9z";
const STAMPS = {
  brewing: "",
  stopped: "stopped",
  exploded: "exploded",
  protected: "exploded, protected",
  forfeit: "Forfeit",
  winner: "Winner",
};

function token(kind, path, label) {
  const icon = svg(
    "svg",
    { viewBox: "-10 -10 20 20", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
  return html("span", { class: `token ${kind}` }, icon, label);
}

function whiteGauge(player) {
  const cells = Array.from({ length: player.white_limit }, (_, cell) =>
    html("i", { class: cell < player.whites && "full" }),
  );
  const risk = player.state === "brewing" ? `${percent(riskOf(player))} risk` : "";
  return html(
    "div",
    { class: "gauge" },
    html("span", {}, `Whites ${player.whites}/${player.white_limit}`),
    html("span", { class: "cells" }, cells),
    html("b", {}, risk),
  );
}

function tubes(player) {
  const glasses = reference.glasses.map((pays, glass) =>
    html("i", { class: glass < player.tube && "full", title: pays }),
  );
  const next = reference.glasses[player.tube];
  const label = html("span", {}, next ? `next: ${next}` : "all paid");
  return html(
    "div",
    { class: "tubes", "data-tube": player.tube },
    html("b", {}, "Tubes"),
    glasses,
    label,
  );
}

function belongings(player) {
  const [coins, points] = reference.spaces[scoringSpace(player)];
  const effects = [
    player.protection > 0 && `protected for ${counted(player.protection, "draw")}`,
    player.doubled && "next chip doubled",
  ];
  return html(
    "div",
    { class: "tokens" },
    token("rubies", RUBY, counted(player.rubies, "ruby", "rubies")),
    token(player.flask ? "flask full" : "flask", FLASK, player.flask ? "full" : "empty"),
    html("span", { class: "pays" }, `${counted(coins, "coin")}, ${counted(points, "point")}`),
    player.state === "brewing" &&
      effects.map((effect) => effect && html("span", { class: "tag" }, effect)),
  );
}

function sideLine({ kind, says, linked, decision }) {
  if (kind === "printed") {
    const title = html("small", {}, `Printed at decision ${decision}`);
    return html("li", { class: kind }, title, html("pre", { tabindex: 0 }, says));
  }
  const title = kind && html("b", {}, `${MARK_TITLES[kind]}: `);
  return html("li", { class: kind && `${kind}${linked ? " linked" : ""}` }, title, says);
}

export function makeSide(seats, number, hasTubes) {
  const seat = seats[number];
  const leader = html("span", { class: "leader" }, "Leads");
  const pot = makePot();
  const score = html("span", { class: "score" });
  const stamp = html("span", { class: "stamp" });
  const details = html("div", { class: "details" });
  const element = html(
    "article",
    { class: `side seat-${number}` },
    html(
      "header",
      {},
      html("span", { class: "marker" }),
      html("h2", { title: seat.name, translate: "no" }, seat.name),
      score,
    ),
    html("div", { class: "stove" }, pot.element, leader, stamp),
    details,
  );

  function show(moment, previous) {
    const player = moment.players[number];
    const result = seat.forfeit ? "forfeit" : seat.place === 1 ? "winner" : "placed";
    const state = moment.phase === "end" ? result : player.state;
    const lines = moment.lines.filter((line) => line.seat === number);
    pot.show(player, previous?.players[number]);
    element.dataset.state = state;
    score.textContent = player.score;
    leader.hidden = moment.phase === "end" || !isLeading(moment, number);
    stamp.textContent =
      STAMPS[state === "exploded" && player.protected ? "protected" : state] ?? ordinal(seat.place);
    details.replaceChildren(
      whiteGauge(player),
      belongings(player),
      hasTubes ? tubes(player) : "",
      chipRow("bag", "Bag", player.bag),
      player.aside.length ? chipRow("aside", "Aside", player.aside) : "",
      player.bought.length ? chipRow("bought", "Bought", player.bought) : "",
      html(
        "ul",
        { class: "says" },
        explanations(moment, seats, number).map((says) => html("li", { class: "why" }, says)),
        moment.phase === "end" && luckLines(seat),
        lines.map(sideLine),
      ),
    );
  }
  return { element, show };
}
