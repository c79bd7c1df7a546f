// The moment of a fault or a costly decision: what the bot saw, and what it could answer.

import { chipIcon, chipRow } from "./chips.js";
import { html } from "./dom.js";
import { counted, fixed } from "./words.js";

function sceneChoice({ code, words, estimate, is_played }) {
  const worth = estimate <= -0.05 ? `loses ${fixed(-estimate, 1)}` : "best";
  return html(
    "li",
    { class: is_played && "played" },
    html("code", {}, code),
    words && ` (${words})`,
    estimate !== null && html("small", {}, ` · ${worth}`),
    is_played && html("b", {}, " · played"),
  );
}

export function sceneCard(scene) {
  const pot = html("div", { class: "chips" }, html("b", {}, "Pot"), scene.pot.map(chipIcon));
  pot.append(html("span", {}, `→ ${scene.pays}`));
  return html(
    "div",
    { class: "scene" },
    html("p", {}, `In ${scene.standing}.`),
    scene.card && html("p", { class: "note" }, `Card ${scene.card}`),
    scene.pot.length > 0 && pot,
    chipRow("bag", "Bag", scene.bag),
    scene.risk && html("p", {}, `The risk is ${scene.risk}.`),
    html("p", {}, html("code", {}, `${scene.kind}()`), " ", scene.question),
    html(
      "ul",
      {},
      scene.choices.map(sceneChoice),
      scene.more_choices > 0 && html("li", {}, `and ${counted(scene.more_choices, "other")}`),
    ),
  );
}

// A moment has a `scene` unless it came before any decision, and `see` if the reader has the run.
export function momentDetails({ scene, see }) {
  const note = "To ask the bot again, type this with the run's folder for RUN:";
  return [
    scene && sceneCard(scene),
    see && html("p", { class: "see" }, html("small", {}, note), " ", html("code", {}, see)),
  ];
}
