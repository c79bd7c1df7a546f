// The page on which a bot is written: the editor, beside the lesson, a result or a reference.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { editorBox } from "./editor_box.js";
import { lessonPane, makeLadder } from "./lessons.js";
import { referencePane } from "./reference.js";
import { versionsPane } from "./versions.js";
import { recall, remember, whenChanged } from "./work.js";

export const CODE_ADDRESS = "#/code";

const TABS = ["Lesson", "Result", "Advice", "Reference", "Versions"];

let lesson = Math.min(recall("lesson") ?? 0, data.lessons.length - 1);

const ladder = makeLadder(() => lesson);
const panes = {};
const tabs = {};
for (const name of TABS) {
  const [id, tabId] = [`pane-${name.toLowerCase()}`, `tab-${name.toLowerCase()}`];
  panes[name] = html("div", { id, role: "tabpanel", "aria-labelledby": tabId, tabindex: 0 });
  const attributes = { id: tabId, type: "button", role: "tab", "aria-controls": id };
  tabs[name] = html("button", { ...attributes, onclick: () => showTab(name) }, name);
}

const fill = (name, children) => panes[name].replaceChildren(html("div", {}, ...children));

function showVersions() {
  if (!panes.Versions.hidden)
    fill(
      "Versions",
      versionsPane(() => panes.Versions.focus()),
    );
}

export function showTab(wanted, takesFocus = false) {
  for (const name of TABS) {
    panes[name].hidden = name !== wanted;
    tabs[name].setAttribute("aria-selected", name === wanted);
    tabs[name].tabIndex = name === wanted ? 0 : -1;
  }
  showVersions();
  if (takesFocus) tabs[wanted].focus();
}

function moveAmongTabs({ key, target }) {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!by) return;
  const name = TABS.at((TABS.findIndex((it) => tabs[it] === target) + by) % TABS.length);
  showTab(name, true);
}

export const currentBoss = () => data.lessons[lesson].boss;

export function openLesson(index) {
  lesson = index;
  remember("lesson", index);
  fill("Lesson", lessonPane(index));
  ladder.show();
  showTab("Lesson");
}

// The advice has a tab of its own, so that it is still there after an edit and a Check.
export const setAdvice = (...children) => fill("Advice", children);

// Shows these in place of the last result, and brings them into sight.
export function showResult(...children) {
  fill("Result", children);
  panes.Result.scrollTop = 0;
  showTab("Result");
  if (!codePage.isConnected) location.hash = CODE_ADDRESS;
}

export const codePage = html(
  "div",
  { class: "code-page" },
  html(
    "section",
    { class: "guide" },
    ladder.element,
    html("div", { role: "tablist", onkeydown: moveAmongTabs }, Object.values(tabs)),
    Object.values(panes),
  ),
  html(
    "section",
    { class: "code" },
    editorBox,
    html(
      "footer",
      {},
      html("span", {}, "Ctrl+Enter: Check. Esc, then Tab: leave the editor."),
      html("span", { class: "when-starting" }, "Python is starting…"),
      html("span", { class: "when-ready" }, "Python is ready"),
    ),
  ),
);

for (const key of ["draft", "version", "beaten"]) whenChanged(key, showVersions);
fill("Lesson", lessonPane(lesson));
fill("Result", [html("p", { class: "note" }, "Press Check or Compare. The result comes here.")]);
setAdvice(html("p", { class: "note" }, "After Compare, this shows where your bot loses points."));
fill("Reference", referencePane());
showTab("Lesson");
