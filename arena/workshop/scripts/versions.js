// The pane of earlier versions.

import { data } from "../../report/scripts/data.js";
import { folded, html } from "../../report/scripts/dom.js";
import { signOut } from "./league.js";
import { bossBeatenBy, botName } from "./lessons.js";
import { draft, forget, forgetAll, replaceDraft, versions } from "./work.js";

export function whenKept({ time }) {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  const day = isToday ? {} : { month: "short", day: "numeric" };
  return new Date(time).toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}

// The starter is an entry too, with no `key`.
function entry(title, note, { code, key }, onOpen) {
  function open() {
    replaceDraft(code);
    onOpen();
  }
  const action =
    code === draft()
      ? html("span", { class: "tag" }, "in the editor")
      : html("button", { type: "button", "aria-label": `Open ${title}`, onclick: open }, "Open");
  const onclick = () => confirm(`Delete ${title}?`) && forget(key);
  const remove = key && html("button", { type: "button", onclick }, "Delete this version");
  const boss = bossBeatenBy(code);
  const heading = [html("b", {}, title), " ", html("small", {}, note)];
  const summary = [heading, boss && [" ★ beat ", botName(boss)]];
  return html("li", {}, folded(summary, html("pre", { tabindex: 0 }, code), remove), action);
}

async function deleteAll() {
  if (!confirm("Delete your code, all versions and your stars from this browser?")) return;
  await signOut();
  forgetAll();
}

export function versionsPane(onOpen) {
  const kept = versions().map((version) =>
    entry(`Version ${version.number}`, whenKept(version), version, onOpen),
  );
  return [
    html(
      "p",
      { class: "note" },
      "Each time that you try your bot, its code is kept here. When you open a version or a file, " +
        "your code is kept first. All of it is only in this browser, so press Save now and then.",
    ),
    html(
      "ul",
      { class: "versions" },
      kept.reverse(),
      entry("The starter", "", data.starter, onOpen),
    ),
    html("p", { class: "note" }, "Do others use this computer? Save, and then delete your work."),
    html("p", {}, html("button", { type: "button", onclick: deleteAll }, "Delete my work")),
  ];
}
