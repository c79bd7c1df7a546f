// The podium, revealed from the bottom up.

import { data } from "./data.js";
import { html } from "./dom.js";
import { colorOf } from "./final_bracket.js";

const CONFETTI = 120;

// For each step, how many places are still hidden. The second comes together with the first if
// naming it would leave only one who could have won.
export function podiumReveals() {
  const keepsDoubt = (hidden) => hidden !== 1 || data.tables.at(-1).seeds.length > 3;
  return [3, 2, 1, 0].filter((hidden) => hidden <= data.podium.length && keepsDoubt(hidden));
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, piece) => {
    const fall = `animation-delay:${4 * Math.random()}s;animation-duration:${3 + 3 * Math.random()}s`;
    return html("i", { style: `${colorOf(piece)};left:${100 * Math.random()}%;${fall}` });
  });
  return html("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}

export function podiumStep(hidden) {
  const reveals = podiumReveals();
  const hiddenBefore = reveals[reveals.indexOf(hidden) - 1];
  const places = data.podium.map((seed, place) => {
    const classes = place < hiddenBefore ? "who new" : "who";
    const name =
      place < hidden
        ? html("span", { class: "unknown" }, "?")
        : html("bdi", { class: classes, style: colorOf(seed) }, data.finalists[seed]);
    return html("li", { class: `place-${place + 1}` }, name, html("b", {}, place + 1));
  });
  const headings = ["We have a champion!", "And the champion is…"];
  const element = html(
    "div",
    { class: "stage" },
    html("h1", { class: "grand" }, headings[hidden] ?? "The podium"),
    html("ol", { class: "rostrum" }, places),
    hidden === 0 && confetti(),
  );
  return { element };
}
