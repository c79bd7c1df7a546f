// A box that finds bots by a part of their name.

import { html } from "./dom.js";

// Case, accents and what stands between words are hard to type on a phone, so they do not count.
const searchForm = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\s_-]/gu, "");

// `rows` are [bot, element]. The elements of the bots that do not match are hidden.
export function botSearch(rows) {
  const status = html("span", { class: "note", role: "status" });

  function filter({ target }) {
    const wanted = searchForm(target.value);
    for (const [{ bot }, row] of rows) row.hidden = !searchForm(bot).includes(wanted);
    const isFound = rows.some(([, row]) => !row.hidden);
    status.textContent = isFound ? "" : "No bot in this table has that name.";
  }

  const label = "Find a bot";
  const box = html("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    spellcheck: "false",
    oninput: filter,
  });
  return html("p", { class: "search" }, box, status);
}
