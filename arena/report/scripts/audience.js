// What a page says about who may read it, and about what it leaves out.

import { data } from "./data.js";
import { html } from "./dom.js";

// The mark stands outside `main`, so that every page of the teacher's report has it.
export function markTeachersCopy() {
  if (data.audience !== "teacher") return;
  const text = "The teacher's private copy. Do not post it.";
  document.body.prepend(html("p", { class: "private", role: "note" }, text));
}

// `effect` completes the sentence with what this page does about it.
export function seatingNote(effect) {
  const cause = "This run seated the bots in the order of their names";
  const text = `${cause}, so who sat where would tell who is who. ${effect}`;
  return data.hides_seating ? html("p", { class: "note seating" }, text) : "";
}
