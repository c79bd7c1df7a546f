// The finalists and the bracket.

import { data } from "./data.js";
import { html } from "./dom.js";
import { counted, ordinal } from "./words.js";

// A finalist keeps one color all through the show. The golden angle keeps neighbors apart.
export const colorOf = (seed) => `--own:hsl(${(170 + 137.5 * seed) % 360} 80% 66%)`;

export const finalistTag = (seed) => [
  html("span", { class: "seed", title: "Seed" }, seed + 1),
  html("bdi", { class: "who" }, data.finalists[seed]),
];

// Shrinks the contents, if they need it, to fit the space that the screen leaves.
function fitted(contents) {
  const frame = html("div", { class: "fitted" }, contents);
  new ResizeObserver(() => {
    const [wide, high] = [
      frame.clientWidth / contents.offsetWidth,
      frame.clientHeight / contents.offsetHeight,
    ];
    contents.style.scale = Math.min(1.4, wide, high);
  }).observe(frame);
  return frame;
}

export function openingStep() {
  const { finalists, tables } = data;
  const cards = finalists.map((_, seed) =>
    html(
      "li",
      { style: `${colorOf(seed)};--turn:${1 - seed / finalists.length}` },
      finalistTag(seed),
    ),
  );
  const columns = Math.ceil(Math.sqrt(finalists.length / 2));
  const element = html(
    "div",
    { class: "stage" },
    html("h1", { class: "grand" }, "The Quacks Final"),
    html("p", {}, `${finalists.length} bots · ${counted(tables.length, "table")} · one champion`),
    fitted(html("ol", { class: "finalists", style: `--columns:${columns}` }, cards)),
  );
  return { element };
}

// `played` is the number of tables whose results are out.
function bracketTable(table, index, played) {
  const slotRow = ({ table: from, place, seed }) => {
    if (from !== null && from >= played) {
      return html("li", { class: "open" }, `${ordinal(place + 1)} of ${data.tables[from].title}`);
    }
    const isOn = table.order.indexOf(seed) < Math.max(table.through, 1);
    const fate = index < played && (isOn ? "on" : "out");
    const isNew = from === played - 1 && "new";
    return html("li", { class: fate || isNew, style: colorOf(seed) }, finalistTag(seed));
  };
  return html(
    "section",
    { class: index === played ? "table next" : "table" },
    html("h2", {}, table.title, index === played && html("em", {}, "up next")),
    html("ol", {}, table.slots.map(slotRow)),
  );
}

const LINES_IN_A_COLUMN = 12;

export function bracketStep(played) {
  const { tables } = data;
  // Earlier rounds make way, so that a large field's names stay readable.
  const now = tables[Math.min(played, tables.length - 1)].round;
  const first = data.finalists.length > 16 ? Math.min(now, tables.at(-1).round - 2) : 0;
  const rounds = [];
  tables.forEach((table, index) => {
    if (table.round < first) return;
    rounds[table.round - first] ??= [];
    rounds[table.round - first].push(bracketTable(table, index, played));
  });
  const lines = 1 + Math.max(...tables.map((table) => table.slots.length));
  const most = Math.floor((LINES_IN_A_COLUMN * Math.max(1, Math.sqrt(tables.length / 5))) / lines);
  const columns = rounds.map((cards) =>
    html("div", { class: "round", style: `--rows:${Math.min(cards.length, most)}` }, cards),
  );
  const element = html(
    "div",
    { class: "stage" },
    html("h1", {}, "The bracket"),
    fitted(html("div", { class: "bracket" }, columns)),
  );
  return { element };
}
