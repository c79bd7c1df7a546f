// The sortable table, with each skill drawn with its uncertainty.

import { data } from "./data.js";
import { html, scrollingTable } from "./dom.js";
import { botAddress } from "./links.js";
import { counted, fixed, markedName, percent, rankRange } from "./words.js";

export const botLink = (bot) => html("a", { href: botAddress(bot) }, markedName(bot));

function skillBar(bot, least, most) {
  const at = (skill) => Math.max(0, (100 * (skill - least)) / (most - least));
  const [low, high] = [at(bot.mu - 2 * bot.sigma), at(bot.mu + 2 * bot.sigma)];
  const title = `${fixed(bot.mu, 2)} ± ${fixed(2 * bot.sigma, 2)}`;
  return html(
    "div",
    {
      class: bot.mu < least ? "skill off-scale" : "skill",
      role: "img",
      title,
      "aria-label": title,
    },
    html("i", { style: `left:${low}%;width:${high - low}%` }),
    html("b", { style: `left:${at(bot.mu)}%` }),
  );
}

const remarks = ({ late, notes }) =>
  [late && "late", notes.length > 0 && counted(notes.length, "note")].filter(Boolean).join(", ");

const lowFirst = (key) => ({ key, firstSign: 1 });
const highFirst = (key) => ({ key, firstSign: -1 });

function standingsColumns() {
  const { bots, run } = data;
  const most = Math.max(...bots.map((bot) => bot.mu + 2 * bot.sigma));
  // A few hopeless bots would squeeze everyone else into a corner.
  const floor = most - 4 * (most - bots[Math.floor((bots.length - 1) / 2)].mu + 1);
  const least = Math.min(
    ...bots.filter((bot) => bot.mu > floor).map((bot) => bot.mu - 2 * bot.sigma),
  );
  const winRange = (bot) => `${fixed(100 * bot.win_rate_low, 1)}–${percent(bot.win_rate_high, 1)}`;
  // The heading, its class, what it sorts by, and the cell.
  return [
    ["Rank", "rank", lowFirst((bot) => bot.rank), (bot) => bot.rank],
    ["Bot", "name", lowFirst((bot) => bot.bot), botLink],
    ["Could be", "soft", lowFirst((bot) => bot.rank_low + bot.rank_high), rankRange],
    ["Rating", "", highFirst((bot) => bot.rating), (bot) => fixed(bot.rating, 2)],
    ["Skill", "wide", highFirst((bot) => bot.mu), (bot) => skillBar(bot, least, most)],
    ["Wins", "", highFirst((bot) => bot.win_rate), (bot) => percent(bot.win_rate, 1)],
    run.against.length && ["Wins could be", "soft", highFirst((bot) => bot.win_rate_low), winRange],
    ["Points", "", highFirst((bot) => bot.mean_score), (bot) => fixed(bot.mean_score, 1)],
    ["Place", "", lowFirst((bot) => bot.mean_place), (bot) => fixed(bot.mean_place, 2)],
    [
      "Faults",
      "bad",
      highFirst((bot) => bot.faults),
      (bot) => (bot.faults ? bot.faults.toLocaleString("en") : ""),
    ],
    [
      "Forfeits",
      "bad",
      highFirst((bot) => bot.forfeits),
      (bot) => (bot.forfeits ? bot.forfeits.toLocaleString("en") : ""),
    ],
    bots.some(remarks) && ["Notes", "soft", highFirst((bot) => remarks(bot).length), remarks],
  ].filter(Boolean);
}

export function standingsTable() {
  const columns = standingsColumns();
  const rows = data.bots.map((bot) => [
    bot,
    html(
      "tr",
      {},
      columns.map(([, kind, , cell]) => html("td", { class: kind }, cell(bot))),
    ),
  ]);
  const body = html("tbody");
  let sortedBy = null;
  let sign = 1;

  function sortBy(column) {
    const { key, firstSign } = columns[column][2];
    sign = sortedBy === column ? -sign : firstSign;
    sortedBy = column;
    const order = ([a], [b]) => key(a).localeCompare?.(key(b)) ?? key(a) - key(b);
    body.replaceChildren(...[...rows].sort((a, b) => sign * order(a, b)).map(([, row]) => row));
    headings.forEach((heading, index) => {
      heading.setAttribute(
        "aria-sort",
        index !== column ? "none" : sign > 0 ? "ascending" : "descending",
      );
    });
  }

  const headings = columns.map(([title, kind], column) =>
    html(
      "th",
      { class: kind, scope: "col" },
      html("button", { type: "button", onclick: () => sortBy(column) }, title),
    ),
  );
  sortBy(0);
  return scrollingTable({ class: "standings" }, html("thead", {}, html("tr", {}, headings)), body);
}
