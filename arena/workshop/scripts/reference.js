// The pane that lists what a bot can decide and see, and the chips and cards of this contest.

import { bookList, fortuneCard } from "../../report/scripts/board.js";
import { data, reference } from "../../report/scripts/data.js";
import { folded, html } from "../../report/scripts/dom.js";

// Each class as a bot meets it, in the order of a beginner's needs.
const OWNERS = [
  ["PlayerView", "view.me", "Your pot and bag. Each of view.opponents has the same."],
  ["View", "view", "All that you see at the table."],
  ["Chip", "chip", "One chip, such as view.me.pot[-1]."],
  ["Space", "view.me.space", "Your scoring space."],
];

function section(title, note, entries, open = false) {
  const rows = entries.map(([name, meaning]) => [
    html("dt", {}, html("code", {}, name)),
    html("dd", {}, meaning),
  ]);
  const parts = [html("p", { class: "note" }, note), html("dl", {}, rows)];
  return html("details", { open }, html("summary", {}, title), parts);
}

function membersSection([type, owner, note]) {
  const entries = data.classes[type]
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((it) => [it.arguments === null ? it.name : `${it.name}(${it.arguments})`, it.meaning]);
  return section(html("code", {}, `${owner}.`), note, entries, type === "PlayerView");
}

export function referencePane() {
  const inPlay = (rules) => data.rules_in_play.filter((id) => id in rules);
  const takes = [
    "Each takes ",
    html("code", {}, "(view)"),
    " or ",
    html("code", {}, "(view, choices)"),
    ". If you leave one out, the bot house answers for you.",
  ];
  const cards = inPlay(reference.cards).map(fortuneCard);
  return [
    html(
      "p",
      { class: "facts" },
      data.options.map((label) => html("span", { class: "tag" }, label)),
    ),
    section("Functions that you can write", takes, Object.entries(data.functions)),
    bookList(inPlay(reference.books)),
    cards.length > 0 && folded("The fortune cards", cards),
    OWNERS.map(membersSection),
  ];
}
