// Draws chips. Each color has its own outline and letter, for those who cannot tell colors apart.

import { reference } from "./data.js";
import { html, svg } from "./dom.js";

export function starPoints(corners, outer, inner = outer, turn = 0) {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    const radius = corner % 2 ? inner : outer;
    return `${(radius * Math.sin(angle)).toFixed(1)},${(-radius * Math.cos(angle)).toFixed(1)}`;
  }).join(" ");
}

const OUTLINES = {
  W: ["polygon", { points: starPoints(20, 23, 18) }],
  O: ["circle", { r: 20 }],
  G: ["polygon", { points: starPoints(6, 22) }],
  B: ["polygon", { points: starPoints(4, 25) }],
  R: ["polygon", { points: starPoints(5, 23) }],
  Y: ["rect", { x: -19, y: -19, width: 38, height: 38, rx: 6 }],
  P: ["path", { d: "M-19-19h38v18q0 17-19 24q-19-7-19-24z" }],
  K: ["polygon", { points: starPoints(8, 22, 22, 0.5) }],
};

export const chipName = (code) => `${reference.colors[code[0]]} ${code[1]}`;

export function chipShape(code) {
  const shape = svg(...OUTLINES[code[0]]);
  return svg("g", { class: `chip ${reference.colors[code[0]]}` }, shape, svg("text", {}, code));
}

export function chipIcon(code) {
  const attributes = { class: "icon", viewBox: "-26 -26 52 52", role: "img" };
  return svg("svg", { ...attributes, "aria-label": chipName(code) }, chipShape(code));
}

// Whites first, since they are what a player counts; the rest as the box lists its colors.
export function inColorOrder(codes) {
  const letters = Object.keys(reference.colors);
  return [...codes].sort((a, b) => letters.indexOf(a[0]) - letters.indexOf(b[0]) || a[1] - b[1]);
}

export function chipRow(kind, title, chips) {
  const kinds = inColorOrder(new Set(chips)).map((code) => {
    const count = chips.filter((chip) => chip === code).length;
    return html(
      "span",
      { "data-code": code, "data-count": count },
      chipIcon(code),
      count > 1 && `×${count}`,
    );
  });
  return html("div", { class: `chips ${kind}` }, html("b", {}, title), kinds);
}
