// A table's series as a race. Its order and scales follow only the games that are on show.

import { html, svg } from "./dom.js";
import { colorOf, finalistTag } from "./final_bracket.js";
import { counted, total } from "./words.js";

const RACE_MS = 9000;

// Each bot's stars after 0, 1, 2... games.
function runningTotals({ stars, seeds }) {
  const totals = [seeds.map(() => 0)];
  for (const won of stars) totals.push(totals.at(-1).map((sum, bot) => sum + won[bot]));
  return totals;
}

function leadChart(table, totals) {
  const lines = table.seeds.map((seed) => svg("polyline", { style: colorOf(seed) }));
  const leads = totals.map((sums) => sums.map((sum) => sum - total(sums) / sums.length));
  const box = { viewBox: `0 -1 ${table.stars.length} 2` };
  const picture = svg(
    "svg",
    { ...box, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { d: `M0 0H${table.stars.length}M${table.halfway} -1V1` }),
    lines,
  );
  const caption = html("figcaption", {}, "Stars above the table's average");
  const element = html("figure", { class: "leads" }, picture, caption);
  function show(games) {
    const seen = leads.slice(0, games + 1);
    const widest = 1.1 * Math.max(5, ...seen.flat().map(Math.abs));
    lines.forEach((line, bot) => {
      line.setAttribute("points", seen.map((lead, at) => `${at},${-lead[bot] / widest}`).join(" "));
    });
  }
  return { element, show };
}

function raceLane(seed) {
  const [bar, count, verdict] = [html("i"), html("b"), html("em")];
  const element = html(
    "li",
    { style: colorOf(seed) },
    finalistTag(seed),
    html("span", { class: "run" }, bar, verdict),
    count,
  );
  return { element, bar, count, verdict };
}

function stakes({ through, seeds }) {
  const prize = ["", "The winner goes through. ", "The best two go through. "][through];
  return `${prize}A ★ for each ${seeds.length > 2 ? "rival beaten" : "win"}.`;
}

function closingLine(table, sums) {
  const cut = Math.max(table.through, 1);
  const [last, next] = [cut - 1, cut].map((place) => sums[table.seeds.indexOf(table.order[place])]);
  if (last === next) return "Level on stars! Victory points decide, and then the seed.";
  const gap = counted(last - next, "star");
  return table.close[cut - 1] ? `A photo finish, by ${gap}!` : `Decided by ${gap}.`;
}

// Fills the series in, from `from` games to `to`.
export function seriesStep(table, from, to, signal) {
  const { seeds, stars, through } = table;
  const totals = runningTotals(table);
  const lanes = seeds.map(raceLane);
  const chart = leadChart(table, totals);
  const counter = html("p", { class: "counter" });
  const line = html("p", { class: "call", "aria-live": "polite" }, stakes(table));
  const race = html(
    "ol",
    { class: through ? "race with-cut" : "race", style: `--bots:${seeds.length};--cut:${through}` },
    lanes.map((lane) => lane.element),
  );
  let frame = null;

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
  }

  function announce() {
    lanes.forEach(({ element, verdict }, bot) => {
      const isOn = table.order.indexOf(seeds[bot]) < Math.max(through, 1);
      element.className = isOn ? "on" : "out";
      if (isOn) verdict.textContent = through ? "Through!" : "Winner!";
    });
    line.textContent = closingLine(table, totals[to]);
  }

  function finish() {
    if (frame === null) return false;
    cancelAnimationFrame(frame);
    frame = null;
    rest();
    return true;
  }

  function rest() {
    show(to);
    if (to === stars.length) announce();
    else if (to > table.halfway) line.textContent = "The last games stay secret. To the podium!";
    else if (to > 0) line.textContent = "Half-time! Let's watch one of the closest games.";
  }

  const started = performance.now();
  function advance() {
    const time = (performance.now() - started) / RACE_MS;
    if (time >= 1) return finish();
    // Slow at both ends, where single games can be followed.
    show(from + Math.floor(((to - from) * (1 - Math.cos(Math.PI * time))) / 2));
    frame = requestAnimationFrame(advance);
  }

  if (from === to) rest();
  else advance();
  signal.addEventListener("abort", () => cancelAnimationFrame(frame));
  const heading = html("header", {}, html("h1", {}, table.title), counter);
  return { element: html("div", { class: "stage" }, heading, race, chart.element, line), finish };
}
