// The buttons above the editor.

import { data } from "../../report/scripts/data.js";
import { html, setChildren } from "../../report/scripts/dom.js";
import { check } from "./checking.js";
import { currentBoss } from "./code_page.js";
import { compare } from "./comparing.js";
import { codeToTry } from "./editor_box.js";
import { openFile, save } from "./files.js";
import { handIn, signedInAs, startHandIn } from "./hand_in.js";
import { whenKept } from "./versions.js";
import { watch } from "./watching.js";
import { draft, keepVersion, versions, whenChanged } from "./work.js";

const VERSIONS_OFFERED = 30;

const rivals = html("select", { "aria-label": "Against", translate: "no" });
let opening = Promise.resolve();

const versionName = ({ number }) => `version_${number}`;

function listRivals(chosen = rivals.value) {
  const option = (value, note = "") =>
    html("option", { value, selected: value === chosen }, value, note);
  const bosses = data.lessons.map((lesson) => option(lesson.boss));
  const own = versions()
    .reverse()
    .filter((version, index) => index < VERSIONS_OFFERED || versionName(version) === chosen)
    .map((version) => option(versionName(version), ` (${whenKept(version)})`));
  setChildren(
    rivals,
    html("optgroup", { label: "Bosses" }, bosses),
    own.length > 0 && html("optgroup", { label: "Your versions" }, own),
  );
}

function chosenRival() {
  const name = rivals.value;
  return { name, ...versions().find((version) => versionName(version) === name) };
}

// What a button does with the code, once a file that is being opened has arrived.
function withCode(action) {
  return async () => {
    await opening;
    keepVersion(draft());
    return action(draft());
  };
}

const tryingCode = (job) => withCode(() => job(codeToTry(), chosenRival()));

export const pressCheck = tryingCode(check);

function fileInput() {
  function onchange({ target }) {
    const [file] = target.files;
    if (!file) return;
    opening = opening.then(() => openFile(file));
    target.value = ""; // So that the same file can be opened again.
  }
  const input = html("input", { type: "file", accept: ".py,.ipynb,.zip,.txt", onchange });
  return html("label", { class: "button file" }, "Open a file", input);
}

function handInButton() {
  const send = withCode(handIn);
  async function onclick({ currentTarget: button, detail: clicks }) {
    if (clicks > 1) return; // A double click is one hand-in.
    button.disabled = true;
    await send().finally(() => {
      button.disabled = false;
      if (document.activeElement === document.body) button.focus(); // Disabling it took the focus.
    });
  }
  startHandIn();
  return [html("button", { type: "button", class: "warm", onclick }, "Hand in"), signedInAs];
}

export function startTools() {
  const button = (name, onclick, kind) =>
    html("button", { type: "button", class: kind, onclick }, name);
  setChildren(
    document.getElementById("tools"),
    button("Check", pressCheck, "main"),
    html(
      "span",
      { class: "group" },
      button("Watch", tryingCode(watch), "main"),
      button("Compare", tryingCode(compare), "main"),
      html("span", { "aria-hidden": "true" }, "against"),
      rivals,
    ),
    html(
      "span",
      { class: "group" },
      fileInput(),
      button("Save", withCode(save)),
      data.hand_in && handInButton(),
    ),
  );
  listRivals(currentBoss());
  whenChanged("lesson", () => listRivals(currentBoss()));
  whenChanged("version", () => listRivals());
}
