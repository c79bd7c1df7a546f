// The editor's place on the page. It can be told of marks and code before the editor has loaded.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { whileLoading } from "./alerts.js";
import { draft, whenChanged, writeDraft } from "./work.js";

export const editorBox = html("div", { class: "editor", translate: "no" });

let editor = null;
let marks = [];
let triedCode = null;

export const isInEditor = ({ file, line }) => file === data.starter.main && line >= 1;

// Returns the code for a job, whose marks replace the earlier ones.
export function codeToTry() {
  triedCode = draft();
  markLines([]);
  return triedCode;
}

// Marks faults and slips on their lines. Each has a `file`, a `line` and a `message`.
export function markLines(errors, warnings = []) {
  if (draft() !== triedCode) return; // The lines are no longer the same.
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

const showDraft = () => editor?.show(draft());
whenChanged("draft", showDraft);
addEventListener("pageshow", showDraft); // A page that Back returns to has missed other tabs' news.
