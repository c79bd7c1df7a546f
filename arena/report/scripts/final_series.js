// A table's series as a race. Its order and scales follow only the games that are on show.

import { html, svg } from "./dom.js";
import { fitText, fittedFrame } from "./final_fit.js";
import { stakes } from "./final_line_up.js";
import { finalistTag, lookOf } from "./final_looks.js";
import { counted, total } from "./words.js";

const RACE_MS = 12000;

// Each bot's stars after 0, 1, 2... games.
function runningTotals({ stars, seeds }) {
  const totals = [seeds.map(() => 0)];
  for (const won of stars) totals.push(totals.at(-1).map((sum, bot) => sum + won[bot]));
  return totals;
}

function leadChart(table, totals) {
  const lines = table.seeds.map((seed) => svg("polyline", { style: lookOf(seed) }));
  const tips = table.seeds.map((seed) => html("span", { class: "marker", style: lookOf(seed) }));
  const leads = totals.map((sums) => sums.map((sum) => sum - total(sums) / sums.length));
  const box = { viewBox: `0 -1 ${table.stars.length} 2` };
  const picture = svg(
    "svg",
    { ...box, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { d: `M0 0H${table.stars.length}` }),
    lines,
  );
  const caption = html("figcaption", {}, "Stars above the table's average");
  const element = html("figure", { class: "leads" }, caption, html("div", {}, picture, tips));
  function show(games) {
    const seen = leads.slice(0, games + 1);
    const widest = 1.1 * Math.max(5, ...seen.flat().map(Math.abs));
    lines.forEach((line, bot) => {
      line.setAttribute("points", seen.map((lead, at) => `${at},${-lead[bot] / widest}`).join(" "));
      tips[bot].style.left = `${(100 * games) / table.stars.length}%`;
      tips[bot].style.top = `${50 - (50 * leads[games][bot]) / widest}%`;
    });
  }
  return { element, show };
}

function raceLane(seed, row) {
  const [bar, count, verdict] = [html("i"), html("b"), html("em")];
  const element = html(
    "li",
    { style: `${lookOf(seed)}--row:${row}` },
    finalistTag(seed),
    html("span", { class: "run" }, bar, verdict),
    count,
  );
  return { element, bar, count, verdict };
}

function closingLine(table, sums) {
  const cut = Math.max(table.through, 1);
  const [last, next] = [cut - 1, cut].map((place) => sums[table.seeds.indexOf(table.order[place])]);
  if (last === next) return "Level on stars! Victory points decide, and then the seed.";
  const gap = counted(last - next, "star");
  return table.close[cut - 1] ? `A photo finish, by ${gap}!` : `Decided by ${gap}.`;
}

// The screen of a series. `show(games)` fills it in that far, and at the last game names who won.
function seriesScreen(table) {
  const { seeds, stars, through } = table;
  const totals = runningTotals(table);
  const lanes = seeds.map(raceLane);
  const chart = leadChart(table, totals);
  const counter = html("p", { class: "counter" });
  const line = html("p", { class: "call", "aria-live": "polite" }, stakes(table));
  const digits = String(stars.length * (seeds.length - 1)).length;
  const race = html(
    "ol",
    {
      class: through ? "race with-cut" : "race",
      style: `--bots:${seeds.length};--cut:${through};--digits:${digits}`,
    },
    lanes.map((lane) => lane.element),
  );

  function show(games) {
    const sums = totals[games];
    const order =
      games === stars.length
        ? table.order.map((seed) => seeds.indexOf(seed))
        : [...seeds.keys()].sort((a, b) => sums[b] - sums[a]);
    const scale = Math.sqrt(games / stars.length) / Math.max(1, ...sums);
    lanes.forEach(({ element, bar, count }, bot) => {
      element.style.setProperty("--place", order.indexOf(bot));
      bar.style.width = `${100 * scale * sums[bot]}%`;
      count.textContent = `${Math.floor(sums[bot])}${sums[bot] % 1 ? "½" : ""}`;
    });
    counter.replaceChildren("Game ", html("b", {}, games), ` of ${stars.length}`);
    chart.show(games);
    if (games === stars.length) announce();
  }

  function announce() {
    lanes.forEach(({ element, verdict }, bot) => {
      const isOn = table.order.indexOf(seeds[bot]) < Math.max(through, 1);
      element.className = isOn ? "on" : "out";
      if (isOn) verdict.textContent = through ? "Through!" : "Winner!";
    });
    line.textContent = closingLine(table, totals.at(-1));
  }

  const heading = html("header", {}, html("h1", {}, table.title), counter);
  const middle = fittedFrame((space) => fitText(space, 1.4), race, chart.element);
  return { element: html("div", { class: "stage" }, heading, middle, line), show };
}

// `at` is the share of the race's time that has passed.
export function raceStep(table, signal, at) {
  const { element, show } = seriesScreen(table);
  let started = performance.now() - at * RACE_MS;
  let frame = null;
  const progress = () => Math.min(1, (performance.now() - started) / RACE_MS);

  function advance() {
    const time = progress();
    // Slow at both ends, where single games can be followed.
    show(Math.floor((table.stars.length * (1 - Math.cos(Math.PI * time))) / 2));
    frame = time < 1 ? requestAnimationFrame(advance) : null;
  }

  function finish() {
    if (frame === null) return false;
    cancelAnimationFrame(frame);
    started = -Infinity;
    advance();
    return true;
  }

  advance();
  signal.addEventListener("abort", () => cancelAnimationFrame(frame));
  return { element, finish, progress };
}
