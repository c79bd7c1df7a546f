// Who sits at a table, and what they play for.

import { html } from "./dom.js";
import { finalistCards } from "./final_finalists.js";
import { counted } from "./words.js";

export function stakes({ through, seeds }) {
  const prize = ["", "The winner goes through. ", "The best two go through. "][through];
  return `${prize}A\u00a0★ for each ${seeds.length > 2 ? "rival beaten" : "win"}.`;
}

export function lineUpStep(table) {
  const games = counted(table.stars.length, "game");
  const element = html(
    "div",
    { class: "stage" },
    html("h1", { class: "grand" }, table.title),
    html("p", { class: "call" }, `${games}. ${stakes(table)}`),
    finalistCards(table.seeds),
    html("p", { class: "call" }, "First, we watch one close game."),
  );
  return { element };
}
