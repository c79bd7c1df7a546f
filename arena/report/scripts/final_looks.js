// A finalist's look: the color and the shape that it keeps all through the show.

import { data } from "./data.js";
import { html } from "./dom.js";

export const LOOK_COLORS = [
  "#3ee0d0",
  "#ff6060",
  "#f2ea4e",
  "#b48cff",
  "#ff9838",
  "#4da3ff",
  "#ff94d8",
  "#f4f4f4",
];

const LOOK_SHAPES = [
  "circle()",
  "polygon(50% 0, 100% 95%, 0 95%)",
  "inset(8%)",
  "polygon(50% 0, 100% 50%, 50% 100%, 0 50%)",
  "polygon(0 5%, 100% 5%, 50% 100%)",
  "polygon(33% 0, 67% 0, 67% 33%, 100% 33%, 100% 67%, 67% 67%, 67% 100%, 33% 100%, 33% 67%, 0 67%, 0 33%, 33% 33%)",
  "polygon(5% 0, 95% 0, 62% 50%, 95% 100%, 5% 100%, 38% 50%)",
  "inset(27% 0)",
];

// The best seeds are likely to meet, so they get different colors, as do those who share their
// first table. Going by who does meet later would tell results.
function handOutColors() {
  const starters = data.tables.map(({ slots }) =>
    slots.filter((slot) => slot.table === null).map((slot) => slot.seed),
  );
  const uses = LOOK_COLORS.map(() => 0);
  const handedOut = [];
  for (const seed of data.finalists.keys()) {
    const rivals = starters.find((seeds) => seeds.includes(seed));
    const [color] = [...uses.keys()]
      .filter((color) => rivals.every((rival) => handedOut[rival]?.color !== color))
      .sort((a, b) => uses[a] - uses[b]);
    handedOut.push({ color, usedBefore: uses[color]++ });
  }
  return handedOut;
}

const finalistColors = handOutColors();

// A style that sets the variables by which the replay draws a seat.
export function lookOf(seed) {
  const { color, usedBefore } = finalistColors[seed];
  const shape = LOOK_SHAPES[(color + usedBefore) % LOOK_SHAPES.length];
  // The second bot of a color has a striped bar and a dashed line.
  return `--seat:${LOOK_COLORS[color]};--shape:${shape};--gap:${usedBefore % 2 ? 0.25 : 0}em;`;
}

// A name such as my_best_bot has no space, so it may wrap after an underscore.
export function finalistName(seed) {
  const parts = data.finalists[seed].split(/(?<=_)/).map((part) => [part, html("wbr")]);
  return html("bdi", { class: "who" }, parts);
}

export const finalistTag = (seed) => [html("span", { class: "marker" }), finalistName(seed)];
