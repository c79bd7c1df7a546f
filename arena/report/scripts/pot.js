// One pot: the spiral, and what lies on it.

import { chipShape, starPoints } from "./chips.js";
import { reference } from "./data.js";
import { svg } from "./dom.js";

const STEP = 44;
const TURN = 49;

// Equal steps along a spiral that starts in the middle.
const SPOTS = [[0, 0]];
for (let angle = 0; SPOTS.length < reference.spaces.length; angle += 0.004) {
  const radius = STEP + (TURN * angle) / (2 * Math.PI);
  const spot = [radius * Math.sin(angle), -radius * Math.cos(angle)];
  const [x, y] = SPOTS.at(-1);
  if (Math.hypot(spot[0] - x, spot[1] - y) >= STEP) SPOTS.push(spot);
}

// The outer turn is lopsided. Stepping towards the furthest spot finds the tightest rim.
let [middleX, middleY] = [0, 0];
const reach = ([x, y]) => Math.hypot(x - middleX, y - middleY);
for (let step = 2; step < 200; step++) {
  const [x, y] = SPOTS.reduce((a, b) => (reach(a) > reach(b) ? a : b));
  middleX += (x - middleX) / step;
  middleY += (y - middleY) / step;
}
const RIM = 29 + Math.max(...SPOTS.map(reach));
const PLACES = SPOTS.map(([x, y]) => `${(x - middleX).toFixed(1)},${(y - middleY).toFixed(1)}`);

export const DROPLET = "M0-19C8-7 14-1 14 6A14 14 0 0 1-14 6C-14-1-8-7 0-19z";
export const RUBY = "M-7-3l3.500-4h7L7-3 0 7z";
const RAT = "M17 7C12-3 6-7-1-7a12 12 0 0 0-12 14zM5-9a4 4 0 1 0 .1 0M-13 6c-7 0-5 9 3 8h9";

function on(space, attributes, ...children) {
  return svg("g", { transform: `translate(${PLACES[space]})`, ...attributes }, ...children);
}

function printedSpace([coins, points, ruby], space) {
  return on(
    space,
    { class: "space" },
    svg("circle", { r: 19 }),
    svg("text", { y: points ? -4 : 0 }, coins),
    points > 0 && svg("text", { class: "points", y: 10 }, points),
    ruby && svg("path", { class: "ruby", d: RUBY, transform: "translate(14,-14)" }),
  );
}

export function scoringSpace(player) {
  return player.scoring ?? 1 + (player.pot.at(-1)?.space ?? player.stone ?? player.droplet);
}

export function makePot() {
  const trail = svg("polyline", { class: "trail" });
  const pieces = svg("g");
  const size = RIM + 8;
  const element = svg(
    "svg",
    { class: "pot", viewBox: `${-size} ${-size} ${2 * size} ${2 * size}`, role: "img" },
    svg("circle", { class: "rim", r: RIM }),
    svg("polyline", { class: "groove", points: PLACES.join(" ") }),
    trail,
    reference.spaces.map(printedSpace),
    pieces,
  );

  // `before` is the player a moment ago, if the replay has just stepped forward.
  function show(player, before) {
    const isNew = ({ chip, space }) =>
      before && !before.pot.some((laid) => laid.chip === chip && laid.space === space);
    const scoring = scoringSpace(player);
    const chips = player.pot.map((laid) =>
      on(
        laid.space,
        { "data-chip": laid.chip, "data-space": laid.space },
        svg("g", { class: isNew(laid) && "arrives" }, chipShape(laid.chip)),
      ),
    );
    const bursts = player.state === "exploded" && before && before.state !== "exploded";
    trail.setAttribute("points", PLACES.slice(0, scoring).join(" "));
    pieces.replaceChildren(
      on(scoring, {}, svg("circle", { class: "scoring", r: 22 })),
      on(
        player.droplet,
        { class: "droplet" },
        svg("circle", { r: 20 }),
        svg("path", { d: DROPLET }),
      ),
      player.stone === null
        ? ""
        : on(player.stone, { class: "rat" }, svg("circle", { r: 20 }), svg("path", { d: RAT })),
      ...chips,
      bursts
        ? svg(
            "g",
            { class: "burst" },
            svg("polygon", { points: starPoints(24, 190, 115) }),
            svg("text", {}, "BOOM!"),
          )
        : "",
    );
    const inPot = player.pot.map((laid) => laid.chip).join(" ") || "no chip";
    element.setAttribute("aria-label", `Pot with ${inPot}; scoring space ${scoring}`);
  }
  return { element, show };
}
