// How a bot differs from its baseline, beside the figures that the sentences rest on.

import { figuresTable } from "./charts.js";
import { html, panel } from "./dom.js";

const HOW_TO_READ_A_GAP =
  "± is how far a figure could be off, up or down. Among many bots, some gaps come by chance. " +
  "So a gap is called clear only if it is well beyond both ± together.";

const withMargin = ([mean, margin]) => [mean, " ", html("small", {}, `±\u00a0${margin}`)];

// The bot is the first of `series`, and its baseline the last.
export function standsOutPanel({ sentences, figures }, series) {
  if (!sentences.length) return false;
  const items = sentences.map((sentence) => html("li", {}, sentence));
  const rows = figures.map(({ label, own, other }) => [label, [own, other].map(withMargin)]);
  const evidence =
    rows.length > 0 &&
    html(
      "div",
      { class: "evidence" },
      figuresTable([series[0], series.at(-1)], rows),
      html("p", { class: "note" }, HOW_TO_READ_A_GAP),
    );
  const list = html("ul", { class: "findings stands-out" }, items);
  return panel("What stands out", "", html("div", { class: "two-up" }, list, evidence));
}
