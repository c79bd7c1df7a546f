// How often each bot finished above each other. A large field is shown a window at a time.

import { data } from "./data.js";
import { html, panel, scrollingTable } from "./dom.js";
import { botLink } from "./standings.js";
import { counted, fixed, markedName } from "./words.js";

const ALWAYS_IN_VIEW = 2;
const ROOMY_UP_TO = 10;
const WHOLE_UP_TO = 48;
const WINDOW = 40;

function duel(bot, rival, name, isRoomy) {
  const [games, ahead, tied] = [bot.met[rival], bot.ahead[rival], bot.tied[rival]];
  if (!games) return html("td", { class: "none" });
  const seats = bot.seats_met?.[rival] ?? games;
  const above = (100 * (ahead + tied / 2)) / seats;
  const below = seats - ahead - tied;
  const results =
    seats > games
      ? `above ${ahead} of its ${seats} seats, tied with ${tied}, below ${below}`
      : `above in ${ahead}, tied in ${tied}, below in ${below}`;
  const title = `${bot.bot} against ${name}, in ${counted(games, "game")}: ${results}`;
  const style = `--strength:${Math.abs(above - 50) * 1.3}%`;
  const attributes = { class: above < 50 ? "below" : "above", style, title };
  const [share, count] = isRoomy
    ? [`${fixed(above)}%`, counted(games, "game")]
    : [fixed(above), games];
  return html("td", attributes, share, html("small", {}, count));
}

function howToReadTheGrid() {
  const hasSeveralSeats = data.bots.some((bot) => bot.seats_met);
  const sentences = [
    "The large number is how often the row's bot did better than the column's, in percent.",
    "A tie counts half. The small number is how many games they played together.",
    hasSeveralSeats && "An opponent with several seats in a game is compared seat by seat.",
    "A few games prove little. Pick a cell to see more.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function windowChoice(label, length, onchange) {
  const options = [];
  for (let first = 0; first < length; first += WINDOW) {
    options.push(
      html("option", { value: first }, `${first + 1}–${Math.min(length, first + WINDOW)}`),
    );
  }
  return html(
    "label",
    { hidden: length <= WHOLE_UP_TO && "" },
    `${label} `,
    html("select", { onchange }, options),
  );
}

export function headToHead() {
  const { bots, run } = data;
  const rivals = run.against.length ? run.against : bots.map(markedName);
  const holder = html("div", { class: "head-to-head", onclick: pick });
  const picked = html("p", { class: "picked-duel", role: "status" });
  const choices = [
    windowChoice("Rows", bots.length, draw),
    windowChoice("Columns", rivals.length, draw),
  ];

  // A phone cannot hover to show a cell's title.
  function pick({ target }) {
    const cell = target.closest("td[title]");
    if (!cell) return;
    holder.querySelector(".picked")?.classList.remove("picked");
    cell.classList.add("picked");
    picked.textContent = cell.title;
  }

  function draw() {
    const [rows, columns] = [bots, rivals].map((all, axis) => {
      const first = Number(choices[axis].lastChild.value);
      return [...all.entries()].slice(
        first,
        first + (all.length > WHOLE_UP_TO ? WINDOW : WHOLE_UP_TO),
      );
    });
    const isRoomy = rivals.length <= ROOMY_UP_TO;
    const headings = columns.map(([, name]) =>
      html("th", { scope: "col", title: name }, html("div", { dir: "auto" }, name)),
    );
    const lines = rows.map(([, bot]) =>
      html(
        "tr",
        {},
        html("th", { scope: "row", title: bot.bot }, html("span", {}, bot.rank), botLink(bot)),
        columns.map(([rival, name]) => duel(bot, rival, name, isRoomy)),
      ),
    );
    const head = html("thead", {}, html("tr", {}, html("td"), headings));
    // A phone shows no scroll bar, and the box ends between two columns.
    const sideways = `There are ${columns.length} columns. If you see fewer, scroll sideways.`;
    holder.replaceChildren(
      columns.length > ALWAYS_IN_VIEW ? html("p", { class: "note sideways" }, sideways) : "",
      scrollingTable(
        { class: isRoomy ? "grid duels roomy" : "grid duels" },
        head,
        html("tbody", {}, lines),
      ),
    );
  }
  draw();
  const windows = html("div", { class: "windows" }, choices);
  return panel("Head to head", howToReadTheGrid(), windows, holder, picked);
}
