// The opening of the show, which presents the finalists.

import { data } from "./data.js";
import { html } from "./dom.js";
import { fitText, fittedFrame } from "./final_fit.js";
import { finalistTag, lookOf } from "./final_looks.js";
import { counted } from "./words.js";

// As many as fit if all have the longest of names.
const FINALISTS_ON_A_SCREEN = 8;

// The seeds on each screen, shared out evenly. The best come last.
export function finalistScreens() {
  const seeds = [...data.finalists.keys()];
  const screens = Math.ceil(seeds.length / FINALISTS_ON_A_SCREEN);
  const start = (screen) => Math.ceil((screen * seeds.length) / screens);
  return Array.from({ length: screens }, (_, screen) =>
    seeds.slice(start(screen), start(screen + 1)),
  ).reverse();
}

export function finalistCards(seeds) {
  const cards = seeds.map((seed, row) =>
    html(
      "li",
      { style: `${lookOf(seed)}--turn:${1 - (row + 1) / seeds.length}` },
      html("span", { class: "seed", title: "Seed" }, seed + 1),
      finalistTag(seed),
    ),
  );
  return fittedFrame((frame) => fitText(frame, 1.8), html("ol", { class: "finalists" }, cards));
}

export function openingStep(seeds) {
  const { finalists, tables } = data;
  const element = html(
    "div",
    { class: "stage" },
    html("h1", { class: "grand" }, "The Quacks Final"),
    html("p", {}, `${finalists.length} bots · ${counted(tables.length, "table")} · one champion`),
    finalistCards(seeds),
  );
  return { element };
}
