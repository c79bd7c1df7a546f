// A finalist's look: the color and the shape that it keeps all through the show.

import { data } from "./data.js";
import { html } from "./dom.js";

// Each four in a row are far apart, since they may share a table.
export const LOOK_COLORS = [
  "#3ee0d0",
  "#ff9838",
  "#b48cff",
  "#f4f4f4",
  "#ff6060",
  "#4da3ff",
  "#f2ea4e",
  "#ff94d8",
];

// One fewer than the colors, so that every pair of the two comes up before any comes again.
const LOOK_SHAPES = [
  "circle()",
  "polygon(50% 0, 100% 95%, 0 95%)",
  "inset(8%)",
  "polygon(50% 0, 100% 50%, 50% 100%, 0 50%)",
  "polygon(0 5%, 100% 5%, 50% 100%)",
  "polygon(33% 0, 67% 0, 67% 33%, 100% 33%, 100% 67%, 67% 67%, 67% 100%, 33% 100%, 33% 67%, 0 67%, 0 33%, 33% 33%)",
  "polygon(5% 0, 95% 0, 62% 50%, 95% 100%, 5% 100%, 38% 50%)",
];

// Looks go by where the bots enter the bracket. Going by who meets later would tell results.
const seedsAsTheyEnter = data.tables
  .flatMap((table) => table.slots)
  .filter((slot) => slot.table === null)
  .map((slot) => slot.seed);

// A style that sets the variables by which the replay draws a seat.
export function lookOf(seed) {
  const turn = seedsAsTheyEnter.indexOf(seed);
  const color = LOOK_COLORS[turn % LOOK_COLORS.length];
  const shape = LOOK_SHAPES[turn % LOOK_SHAPES.length];
  // The second bot of a color has a striped bar and a dashed line.
  const isStriped = Math.floor(turn / LOOK_COLORS.length) % 2;
  return `--seat:${color};--shape:${shape};--gap:${isStriped ? 0.25 : 0}em;`;
}

// A name such as my_best_bot has no space, so it may wrap after an underscore.
export function finalistName(seed) {
  const parts = data.finalists[seed].split(/(?<=_)/).map((part) => [part, html("wbr")]);
  return html("bdi", { class: "who" }, parts);
}

export const finalistTag = (seed) => [html("span", { class: "marker" }), finalistName(seed)];
