// The bracket, or as much of it as can be read.

import { data } from "./data.js";
import { html } from "./dom.js";
import { fitText, fittedFrame } from "./final_fit.js";
import { finalistTag, lookOf } from "./final_looks.js";
import { ordinal } from "./words.js";

const LINES_IN_A_COLUMN = 12;
const MOST_TABLES_ON_A_SCREEN = 16;

// `played` is the number of tables whose results are out.
function bracketTable(table, played) {
  const index = data.tables.indexOf(table);
  const slotRow = ({ table: from, place, seed }) => {
    if (from !== null && from >= played) {
      return html("li", { class: "open" }, `${ordinal(place + 1)} of ${data.tables[from].title}`);
    }
    const isOn = table.order.indexOf(seed) < Math.max(table.through, 1);
    const fate = index < played && (isOn ? "on" : "out");
    const isNew = from === played - 1 && "new";
    return html("li", { class: fate || isNew, style: lookOf(seed) }, finalistTag(seed));
  };
  return html(
    "section",
    { class: index === played ? "table next" : "table" },
    html("h2", {}, table.title, index === played && html("em", {}, "up next")),
    html("ol", {}, table.slots.map(slotRow)),
  );
}

function bracketRounds(tables, played) {
  const lines = 1 + Math.max(...tables.map((table) => table.slots.length));
  const most = Math.floor(LINES_IN_A_COLUMN / lines);
  const rounds = [...new Set(tables.map((table) => table.round))].map((round) => {
    const cards = tables
      .filter((table) => table.round === round)
      .map((table) => bracketTable(table, played));
    const rows = Math.ceil(cards.length / Math.ceil(cards.length / most));
    return html("div", { class: "round", style: `--rows:${rows}` }, cards);
  });
  return html("div", { class: "bracket" }, rounds);
}

export function bracketStep(played) {
  const { tables } = data;
  const part = html("p", { class: "counter" });

  // Shows the most tables that fit, around the one that is up next.
  function fit(frame) {
    for (let count = Math.min(tables.length, MOST_TABLES_ON_A_SCREEN); count > 0; count--) {
      const first = Math.max(0, Math.min(played - Math.floor(count / 2), tables.length - count));
      const range = count > 1 ? `Tables ${first + 1}–${first + count}` : `Table ${first + 1}`;
      part.textContent = count < tables.length ? `${range} of ${tables.length}` : "";
      frame.replaceChildren(bracketRounds(tables.slice(first, first + count), played));
      if (fitText(frame, 1.6)) return;
    }
  }

  const heading = html("header", {}, html("h1", {}, "The bracket"), part);
  return { element: html("div", { class: "stage" }, heading, fittedFrame(fit)) };
}
