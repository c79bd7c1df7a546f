// The teacher's page of copies: each group, with its pairs' code side by side.

import { markTeachersCopy } from "./audience.js";
import { data } from "./data.js";
import { html, panel } from "./dom.js";
import { startThemeButton } from "./theme.js";
import { counted, percent } from "./words.js";

function listing(file) {
  const { lines, more } = data.sources[file.source];
  const [code, marks] = [new Set(file.code), new Set(file.marks)];
  const rows = lines.map((text, index) => {
    const kind = marks.has(index + 1) ? "personal" : code.has(index + 1) && "same";
    return html("li", { class: kind }, kind ? html("mark", {}, text) : text);
  });
  const rest = more > 0 && html("p", { class: "note" }, `${counted(more, "line")} more.`);
  const caption = html("figcaption", {}, file.path);
  return html("figure", {}, caption, html("ol", { class: "listing" }, rows), rest);
}

function sideOf(pair, side) {
  const version = side.version ? `version ${side.version}` : "";
  const since = side.first_version !== side.version && `version ${side.first_version}`;
  const facts = [version, !side.loads && "does not load"];
  facts.push(since ? `alike since ${since}${side.when && `, ${side.when}`}` : side.when);
  const first = pair.first === side.name && html("span", { class: "tag first" }, "handed in first");
  return html(
    "div",
    { class: "author" },
    html("h3", {}, side.name, " ", first),
    html("p", { class: "note" }, facts.filter(Boolean).join(" · ")),
    side.files.map(listing),
  );
}

function evidence(pair) {
  const marks = pair.marks.map((mark) => html("code", {}, mark));
  const answers = pair.answers.map((answer) => html("li", {}, answer));
  return [
    html("p", {}, pair.why, pair.classmates && !pair.first && " Who handed in first is not known."),
    marks.length > 0 && html("p", { class: "both" }, "Both have: ", marks),
    answers.length > 0 && html("ul", { "aria-label": "Shared decisions" }, answers),
    html(
      "div",
      { class: "authors" },
      pair.sides.map((side) => sideOf(pair, side)),
    ),
  ].filter(Boolean);
}

// The code is laid out when a pair is opened, since a class may have hundreds.
function pairRow(pair, isOpen) {
  const shares = `code ${percent(pair.code)}${pair.play ? `, play ${percent(pair.play)}` : ""}`;
  const summary = html("summary", {}, html("b", {}, pair.bots.join(" and ")), ` ${shares}`);
  const row = html("details", { class: "pair", open: isOpen && "" }, summary);
  const fill = () => row.open && row.children.length === 1 && row.append(...evidence(pair));
  row.addEventListener("toggle", fill);
  fill();
  return row;
}

function groupPanel(group, index) {
  const some = `Of its ${counted(group.all_pairs, "pair")}, these are enough to join it.`;
  const names = group.names.map((name) => html("span", { class: "tag" }, name));
  return panel(
    `Group ${index + 1}: ${counted(group.names.length, "bot")}`,
    group.pairs.length < group.all_pairs && some,
    group.names.length > 2 && html("p", { class: "both" }, names),
    group.pairs.map((pair, number) => pairRow(pair, number === 0 && index < 10)),
  );
}

function copiesPage() {
  const key = html(
    "p",
    { class: "both" },
    html("mark", { class: "same" }, "The same code, apart from names"),
    html("mark", { class: "personal" }, "The same unusual words, names or numbers"),
    html("span", { class: "note" }, "What the starter has is not marked."),
  );
  return html(
    "div",
    { class: "page" },
    html("h1", {}, "Bots that are alike"),
    html("p", { class: "lead" }, data.headline),
    html("p", {}, data.caution),
    data.groups.length > 0 && html("p", {}, data.about_first),
    data.notes.map((note) => html("p", { class: "note" }, note)),
    data.groups.length > 0 && key,
    data.groups.map(groupPanel),
  );
}

startThemeButton();
markTeachersCopy();
document.title = "Bots that are alike · Quacks Arena";
document.querySelector("main").replaceChildren(copiesPage());
