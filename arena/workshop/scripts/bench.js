// The page on which a bot is written: the editor, beside the lesson, a result or a reference.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { whileLoading } from "./alerts.js";
import { lessonPane, makeLadder } from "./lessons.js";
import { referencePane } from "./reference.js";
import { versionsPane } from "./versions.js";
import { draft, recall, remember, whenChanged, writeDraft } from "./work.js";

export const CODE_ADDRESS = "#/code";

const TABS = ["Lesson", "Result", "Reference", "Versions"];

let lesson = Math.min(recall("lesson") ?? 0, data.lessons.length - 1);
let editor = null;
let marks = [];

const ladder = makeLadder(() => lesson);
const editorBox = html("div", { class: "editor", translate: "no" });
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

export function showTab(wanted) {
  for (const name of TABS) {
    panes[name].hidden = name !== wanted;
    tabs[name].setAttribute("aria-selected", name === wanted);
    tabs[name].tabIndex = name === wanted ? 0 : -1;
  }
  showVersions();
}

function moveAmongTabs({ key, target }) {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!by) return;
  const name = TABS.at((TABS.findIndex((it) => tabs[it] === target) + by) % TABS.length);
  showTab(name);
  tabs[name].focus();
}

export const openBoss = () => data.lessons[lesson].boss;

export function openLesson(index) {
  lesson = index;
  remember("lesson", index);
  fill("Lesson", lessonPane(index));
  ladder.show();
  showTab("Lesson");
}

// Shows these in place of the last result, and brings them into sight.
export function showResult(...children) {
  fill("Result", children);
  panes.Result.scrollTop = 0;
  showTab("Result");
  if (!benchPage.isConnected) location.hash = CODE_ADDRESS;
}

export const isInEditor = ({ file, line }) => file === data.starter.main && line >= 1;

// Marks faults and slips on their lines. Each has a `file`, a `line` and a `message`.
export function markLines(errors, warnings = []) {
  const marked = (severity) => (it) => ({ line: it.line, message: it.message, severity });
  const before = JSON.stringify(marks);
  marks = [
    ...errors.filter(isInEditor).map(marked("error")),
    ...warnings.filter(isInEditor).map(marked("warning")),
  ];
  if (JSON.stringify(marks) !== before) editor?.mark(marks);
}

export const goToLine = (line) => editor?.goTo(line);

export async function startEditor(onCheck) {
  const module = await whileLoading("The editor", import("./editor.js"));
  editor = module?.makeEditor(editorBox, draft(), { onEdit: writeDraft, onCheck });
  editor?.mark(marks);
}

export const benchPage = html(
  "div",
  { class: "bench" },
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

const showDraft = () => editor?.show(draft());
whenChanged("draft", showDraft);
addEventListener("pageshow", showDraft); // A page that Back returns to has missed other tabs' news.
for (const key of ["draft", "version"]) whenChanged(key, showVersions);
fill("Lesson", lessonPane(lesson));
fill("Result", [html("p", { class: "note" }, "Press Check or Compare. The result comes here.")]);
fill("Reference", referencePane());
showTab("Lesson");
