// How often each bot finished above each other. A large field is shown a window at a time.

import { data } from "./data.js";
import { html, scrollingTable } from "./dom.js";
import { botLink } from "./standings.js";
import { counted, fixed, markedName } from "./words.js";

const WHOLE_UP_TO = 48;
const WINDOW = 40;

function duel(bot, rival, name) {
  const [games, ahead, tied] = [bot.met[rival], bot.ahead[rival], bot.tied[rival]];
  if (!games) return html("td", { class: "none" });
  const above = (100 * (ahead + tied / 2)) / games;
  const title =
    `${bot.bot} against ${name}, in ${counted(games, "game")}: ` +
    `above in ${ahead}, tied in ${tied}, below in ${games - ahead - tied}`;
  const style = `--strength:${Math.abs(above - 50) * 1.3}%`;
  return html("td", { class: above < 50 ? "below" : "above", style, title }, fixed(above));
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
  const holder = html("div", { class: "head-to-head" });
  const choices = [
    windowChoice("Rows", bots.length, draw),
    windowChoice("Columns", rivals.length, draw),
  ];

  function draw() {
    const [rows, columns] = [bots, rivals].map((all, axis) => {
      const first = Number(choices[axis].lastChild.value);
      return [...all.entries()].slice(
        first,
        first + (all.length > WHOLE_UP_TO ? WINDOW : WHOLE_UP_TO),
      );
    });
    const roomy = rivals.length <= 10;
    const headings = columns.map(([, name]) =>
      html("th", { scope: "col", title: name }, html("div", {}, name)),
    );
    const lines = rows.map(([, bot]) =>
      html(
        "tr",
        {},
        html("th", { scope: "row", title: bot.bot }, html("span", {}, bot.rank), botLink(bot)),
        columns.map(([rival, name]) => duel(bot, rival, name)),
      ),
    );
    const head = html("thead", {}, html("tr", {}, html("td"), headings));
    holder.replaceChildren(
      scrollingTable(
        { class: roomy ? "grid duels roomy" : "grid duels" },
        head,
        html("tbody", {}, lines),
      ),
    );
  }
  draw();
  return [html("div", { class: "windows" }, choices), holder];
}
