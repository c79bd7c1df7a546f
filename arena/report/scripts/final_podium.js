// The podium, revealed from the bottom up.

import { data } from "./data.js";
import { html } from "./dom.js";
import { fitText, fittedFrame } from "./final_fit.js";
import { finalistTag, LOOK_COLORS, lookOf } from "./final_looks.js";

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
    const color = LOOK_COLORS[piece % LOOK_COLORS.length];
    return html("i", { style: `background:${color};left:${100 * Math.random()}%;${fall}` });
  });
  return html("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}

export function podiumStep(hidden) {
  const reveals = podiumReveals();
  const hiddenBefore = reveals[reveals.indexOf(hidden) - 1];
  const places = data.podium.map((seed, place) => {
    const name =
      place < hidden
        ? html("p", { class: "unknown" }, "?")
        : html(
            "p",
            { class: place < hiddenBefore && "new", style: lookOf(seed) },
            finalistTag(seed),
          );
    return html(
      "li",
      { class: `place-${place + 1}` },
      fittedFrame((frame) => fitText(frame, place ? 1.8 : 2.4), name),
      html("b", {}, place + 1),
    );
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
