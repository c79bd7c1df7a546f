// The first page: the game in a minute, and the two ways to begin.

import { chipShape } from "../../report/scripts/chips.js";
import { data } from "../../report/scripts/data.js";
import { html, svg } from "../../report/scripts/dom.js";
import { BY_HAND_ADDRESS } from "./by_hand.js";
import { CODE_ADDRESS } from "./code_page.js";
import { makeLadder, prose } from "./lessons.js";
import { recall } from "./work.js";

const FLOATING = [
  ["O1", -95, -40],
  ["G2", -52, -98],
  ["W3", 4, -58],
  ["R4", 58, -112],
  ["B2", 98, -46],
];

function cauldron() {
  const chips = FLOATING.map(([code, x, y], number) =>
    svg(
      "g",
      { transform: `translate(${x},${y})` },
      svg("g", { class: "floats", style: `--n:${number}` }, chipShape(code)),
    ),
  );
  const bubbles = [-70, -28, 30, 66].map((x, number) =>
    svg("circle", {
      class: "bubble",
      cx: x,
      cy: 4,
      r: 7 + (number % 2) * 4,
      style: `--n:${number}`,
    }),
  );
  return svg(
    "svg",
    { class: "cauldron", viewBox: "-150 -150 300 310", "aria-hidden": "true" },
    svg("path", {
      class: "iron",
      d: "M-104 16q-40 84 22 104l-14 32h16l20-27h120l20 27h16l-14-32q62-20 22-104z",
    }),
    svg("path", {
      class: "fire",
      d: "M-42 158q-20-18-2-46q4 14 14 16q-2-24 20-42q0 20 16 32q10-8 10-20q20 16 16 34q10-2 14-12q12 24-4 38z",
    }),
    svg("ellipse", { class: "iron lip", cy: 10, rx: 120, ry: 26 }),
    svg("ellipse", { class: "brew", cy: 8, rx: 102, ry: 17 }),
    bubbles,
    chips,
  );
}

const ladder = makeLadder();

export function homePage() {
  const hasBegun = Boolean(recall("draft"));
  const link = (href, label, isMain) =>
    html("a", { class: isMain ? "button main" : "button", href }, label);
  return html(
    "div",
    { class: "home" },
    html(
      "section",
      { class: "hero" },
      html(
        "div",
        {},
        html("h1", {}, "One more chip?"),
        html(
          "p",
          { class: "pitch" },
          "Brew a potion. Stop before it explodes. Then teach a Python bot to do it better than you.",
        ),
        html(
          "p",
          { class: "actions" },
          link(BY_HAND_ADDRESS, "1. Play a game", !hasBegun),
          link(CODE_ADDRESS, hasBegun ? "2. Go on with your bot" : "2. Write a bot", hasBegun),
        ),
      ),
      cauldron(),
    ),
    html(
      "section",
      {},
      html("h2", {}, `Can you beat all ${data.lessons.length} bosses?`),
      ladder.element,
    ),
    html(
      "section",
      { class: "panel" },
      html("h2", {}, "The game in a minute"),
      prose(data.introduction),
    ),
    html(
      "p",
      { class: "note" },
      "The Quacks of Quedlinburg is a board game by Wolfgang Warsch. This workshop is unofficial.",
    ),
  );
}
