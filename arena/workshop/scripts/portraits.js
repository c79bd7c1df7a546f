// Draws the bots: each is a bottle with a face. The student's is the one that is not listed.

import { svg } from "../../report/scripts/dom.js";

const BOTTLES = {
  round: "M-7-22h14v9a21 21 0 1 1-14 0z",
  cone: "M-7-22h14v10l16 33q2 7-5 7h-36q-7 0-5-7l16-33z",
  square: "M-7-22h14v8q13 1 13 10v26q0 6-6 6h-28q-6 0-6-6v-26q0-9 13-10z",
};
const MOUTHS = {
  smile: "M-6 16q6 6 12 0",
  wobble: "M-8 18q2-4 4 0t4 0t4 0t4 0",
  flat: "M-5 18h10",
  smirk: "M-6 18q7 3 12-4",
  gasp: "M0 15a2.500 3 0 1 0 .1 0",
};
const CORK = ["#b9854f", "M-6-30h12l-1 8h-10z"];

// A potion's color, its bottle, its mouth, and what it wears, as pairs of a color and a path.
const LOOKS = {
  random: ["#b6d94c", "cone", "wobble", [["#b9854f", "M2-36l11 5-5 8-9-4z"]]],
  gambler: [
    "#f0616d",
    "round",
    "smirk",
    [
      ["#3a3547", "M-9-39h18v14h6v4h-30v-4h6z"],
      ["#f0616d", "M-9-29h18v4h-18z"],
    ],
  ],
  house: ["#f2b84b", "square", "flat", [["#cf5a3a", "M0-37l19 16h-38z"]]],
  cautious: ["#7cc4f2", "round", "gasp", [["#f7d53d", "M-13-24a13 12 0 0 1 26 0h4v4h-34v-4z"]]],
  gardener: [
    "#f79432",
    "round",
    "smile",
    [["#3fa55b", "M0-22q-17-1-16-15q15-1 16 15q0-17 16-17q1 16-16 17z"]],
  ],
  investor: [
    "#5fd0a0",
    "square",
    "smirk",
    [
      ["#f2c744", "M0-38a8 8 0 1 0 .1 0zM0-34v8"],
      ["none", "M8-1a7.500 7.500 0 1 0 .1 0M15 9q4 8 1 14"],
    ],
  ],
  planner: [
    "#9d9af7",
    "cone",
    "flat",
    [
      ["#3a3547", "M0-35l20 7-20 7-20-7zM16-27v10"],
      ["none", "M-15 0h13v12h-13zM2 0h13v12h-13zM-2 5h4"],
    ],
  ],
  expert: [
    "#c77df0",
    "round",
    "smile",
    [
      ["#5a3fb0", "M6-42l5 18h8v4h-38v-4h9z"],
      ["#f2c744", "M2-32l3 3-3 3-3-3z"],
    ],
  ],
};
const OWN_LOOK = ["#3fc7b8", "round", "smile", [CORK]];

export function portrait(name) {
  const [potion, bottle, mouth, worn] = Object.hasOwn(LOOKS, name) ? LOOKS[name] : OWN_LOOK;
  const eye = (x, lookX, lookY) => [
    svg("circle", { cx: x, cy: 6, r: 5, fill: "#fff" }),
    svg("circle", { cx: x + lookX, cy: 6 + lookY, r: 1.2, fill: "#24222b" }),
  ];
  const squint = name === "random" ? 2 : 0;
  return svg(
    "svg",
    { class: "portrait", viewBox: "-30 -44 60 76", "aria-hidden": "true" },
    svg("path", { d: BOTTLES[bottle], fill: potion }),
    svg("path", { class: "shine", d: "M-2-17v6" }),
    eye(-8, -squint, -squint),
    eye(8, squint, squint),
    svg("path", { d: MOUTHS[mouth], fill: "none" }),
    worn.map(([fill, d]) => svg("path", { d, fill })),
  );
}
