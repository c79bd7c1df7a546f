// The sortable table, with each skill drawn with its uncertainty.

import { columnMeanings } from "./column_meanings.js";
import { data } from "./data.js";
import { html, scrollingTable } from "./dom.js";
import { botAddress } from "./links.js";
import { botSearch } from "./search.js";
import {
  adjustedMargin,
  counted,
  fixed,
  fromTo,
  markedName,
  percent,
  rankRange,
  signed,
} from "./words.js";

export const botLink = (bot) => html("a", { href: botAddress(bot) }, markedName(bot));

export const isRankedByLead = () => data.run.rank_by === "adjusted";
export const isPartial = () => data.run.total_games < data.run.planned_games;
export const hasLuck = () => data.bots.some((bot) => bot.adjusted_score !== null);

// What the ranks follow, with half of its 95% range. A bot with no game has shown none.
function skillOf(bot) {
  if (!bot.games) return { middle: null };
  return isRankedByLead()
    ? { middle: bot.adjusted_lead, margin: bot.lead_margin }
    : { middle: bot.mu, margin: 2 * bot.sigma };
}

function skillBar({ middle, margin }, least, most) {
  if (middle === null) return "";
  const at = (skill) => Math.max(0, (100 * (skill - least)) / (most - least));
  const [low, high] = [at(middle - margin), at(middle + margin)];
  const range = fromTo(middle - margin, middle + margin, 2);
  const title = `${fixed(middle, 2)} ± ${fixed(margin, 2)}: could be ${range}`;
  return html(
    "div",
    {
      class: middle < least ? "skill off-scale" : "skill",
      role: "img",
      title,
      "aria-label": title,
    },
    html("i", { style: `left:${low}%;width:${high - low}%` }),
    html("b", { style: `left:${at(middle)}%` }),
  );
}

const remarks = ({ late, notes }) =>
  [late && "late", notes.length > 0 && counted(notes.length, "note")].filter(Boolean).join(", ");

const lowFirst = (key) => ({ key, firstSign: 1 });
const highFirst = (key) => ({ key, firstSign: -1 });

// A bot with no game has no means, and a 0 would read as a result.
const ifPlayed = (cell) => (bot) => (bot.games ? cell(bot) : "");

function skillColumns() {
  const skills = data.bots.map(skillOf).filter(({ middle }) => middle !== null);
  const most = Math.max(...skills.map(({ middle, margin }) => middle + margin));
  // A few hopeless bots would squeeze everyone else into a corner, so those far below the middle
  // half are off the scale.
  const middles = skills.map(({ middle }) => middle).sort((a, b) => a - b);
  const quarter = Math.floor((middles.length - 1) / 4);
  const [lower, upper] = [middles[quarter], middles.at(-1 - quarter)];
  const floor = lower - 2 * (upper - lower + 1);
  const least = Math.min(
    ...skills.filter(({ middle }) => middle > floor).map(({ middle, margin }) => middle - margin),
  );
  const bySkill = highFirst((bot) => skillOf(bot).middle ?? -Number.MAX_VALUE);
  const bar = (bot) => skillBar(skillOf(bot), least, most);
  if (isRankedByLead()) {
    return [
      ["Lead", "", bySkill, ifPlayed((bot) => signed(bot.adjusted_lead, 2))],
      ["Lead could be", "wide", bySkill, bar],
    ];
  }
  return [
    ["Rating", "", highFirst((bot) => bot.rating), ifPlayed((bot) => fixed(bot.rating, 2))],
    ["Skill", "wide", bySkill, bar],
  ];
}

export const adjustedPoints = (bot) =>
  bot.profile.has_finished
    ? `${fixed(bot.adjusted_score, 1)} ± ${adjustedMargin(bot)}`
    : "all forfeits";

function standingsColumns() {
  const { bots, run } = data;
  const winRange = (bot) => `${fixed(100 * bot.win_rate_low, 1)}–${percent(bot.win_rate_high, 1)}`;
  const retries = (bot) => bot.retries;
  const blankIfZero = (count) => (count ? count.toLocaleString("en") : "");
  // A column is its heading, its class, what it sorts by, and its cell.
  return [
    ["Rank", "rank", lowFirst((bot) => bot.rank), (bot) => bot.rank],
    ["Bot", "name", lowFirst((bot) => bot.bot), botLink],
    ["Could be", "soft", lowFirst((bot) => bot.rank_low + bot.rank_high), rankRange],
    ...skillColumns(),
    isPartial() && ["Games", "soft", highFirst((bot) => bot.games), (bot) => bot.games],
    ["Wins", "", highFirst((bot) => bot.win_rate), ifPlayed((bot) => percent(bot.win_rate, 1))],
    run.against.length && [
      "Wins could be",
      "soft",
      highFirst((bot) => bot.win_rate_low),
      ifPlayed(winRange),
    ],
    ["Points", "", highFirst((bot) => bot.mean_score), ifPlayed((bot) => fixed(bot.mean_score, 1))],
    hasLuck() && [
      "Adjusted",
      "",
      highFirst((bot) => bot.adjusted_score ?? -1),
      ifPlayed(adjustedPoints),
    ],
    ["Place", "", lowFirst((bot) => bot.mean_place), ifPlayed((bot) => fixed(bot.mean_place, 2))],
    ["Faults", "bad", highFirst((bot) => bot.faults), (bot) => blankIfZero(bot.faults)],
    ["Forfeits", "bad", highFirst((bot) => bot.forfeits), (bot) => blankIfZero(bot.forfeits)],
    bots.some(retries) && [
      "Retries",
      "soft",
      highFirst(retries),
      (bot) => blankIfZero(bot.retries),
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
  const head = html("thead", {}, html("tr", {}, headings));
  return [
    rows.length > 1 && botSearch(rows),
    columnMeanings(columns),
    scrollingTable({ class: "standings" }, head, body),
  ];
}
