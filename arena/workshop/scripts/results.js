// What the results of all jobs share: progress with a way to stop, faults, and a bad ending.

import { data } from "../../report/scripts/data.js";
import { folded, html } from "../../report/scripts/dom.js";
import { lastLine } from "./alerts.js";
import { goToLine, isInEditor, markLines } from "./editor_box.js";
import { stopJob } from "./python.js";

// `kind` is "good", "bad" or "unsure".
export const headline = (kind, ...children) =>
  html("h2", { class: `headline ${kind}`, role: "status" }, children);

export function makeProgress(text) {
  const label = html("span", {}, text);
  const bar = html("progress", { "aria-label": "Progress" });
  const element = html(
    "div",
    { class: "progress" },
    html("p", {}, html("span", { class: "when-starting" }, "Python is starting… "), label),
    bar,
    html("button", { type: "button", onclick: stopJob }, "Stop"),
  );

  // Without a `share`, the end is not known.
  function show(text, share) {
    label.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }
  return { element, show };
}

// A fault or a slip. `severity` is "error" or "warning".
export function finding(found, severity = "error") {
  const { file, line, message, traceback = "", moment = [], times = 1 } = found;
  const place = isInEditor(found)
    ? html("button", { type: "button", onclick: () => goToLine(line) }, `Line ${line}`)
    : line > 0 && html("code", {}, `${file}, line ${line}`);
  const calls = traceback.split("\n").filter((text) => text.startsWith("  "));
  const more = (title, lines) => folded(title, html("pre", {}, lines.join("\n")));
  return html(
    "div",
    { class: `finding ${severity}` },
    html("p", {}, place, " ", message),
    times > 1 && html("small", {}, `It happened ${times} times.`),
    calls.length > 2 && more("The calls that led there", calls),
    moment.length > 0 && more("What your bot saw", moment),
  );
}

function stuckNote({ path = "", line = 0, isGuess }) {
  const { main } = data.starter;
  const isOwn = path.endsWith(`/${main}`);
  const where = isGuess ? "It was in one long call, on or near this line." : "It was on this line.";
  const message = `It did not answer within ${data.seconds_for_an_answer} seconds. ${where}`;
  const fault = { file: isOwn ? main : path.split("/").at(-1), line, message };
  markLines([fault]);
  return [
    headline("bad", "The bot was stopped"),
    finding(fault),
    html("p", {}, "Look for a loop that never ends, or for too much work in one answer."),
  ];
}

// Why a job did not finish, or nothing if it did.
export function badEnding({ isStopped, stuck, error, crash }) {
  if (isStopped) return [headline("unsure", "Stopped")];
  if (stuck) return stuckNote(stuck);
  if (error) return [headline("bad", "That did not work"), finding({ message: error })];
  if (!crash) return null;
  const cause = "Perhaps your bot used too much memory, or a function calls itself without end.";
  return [
    headline("bad", "Python crashed"),
    html("p", {}, `${cause} Python starts again, and your code is safe.`),
    html("pre", {}, lastLine(crash)),
  ];
}
