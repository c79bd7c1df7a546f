// Charts that set one bot beside the others and its baseline. A series is {name, kind, profile}.

import { html, scrollingTable, svg } from "./dom.js";
import { fixed } from "./words.js";

const [CHART_WIDTH, CHART_HEIGHT, MARGIN] = [420, 210, 42];

export function legend(series) {
  const entries = series.map(({ name, kind }) => {
    const sample = svg(
      "svg",
      { viewBox: "0 -6 30 12", "aria-hidden": "true" },
      svg("path", { d: "M0 0h30" }),
    );
    return html("span", { class: `series ${kind}` }, sample, name);
  });
  return html("p", { class: "legend" }, entries);
}

function roundTick(most) {
  const power = 10 ** Math.floor(Math.log10(most / 4));
  return power * [1, 2, 5, 10].find((factor) => 4 * factor * power >= most);
}

export function byRound(series, key, format) {
  const rounds = series[0].profile[key].length;
  const most = Math.max(0.04, ...series.flatMap(({ profile }) => profile[key]));
  const tick = roundTick(most);
  const ticks = Math.ceil(most / tick);
  const x = (round) => MARGIN + 10 + (round * (CHART_WIDTH - MARGIN - 24)) / (rounds - 1);
  const y = (value) => CHART_HEIGHT - 26 - (value / tick / ticks) * (CHART_HEIGHT - 38);
  const levels = Array.from({ length: ticks + 1 }, (_, level) => [
    svg("path", { class: "level", d: `M${MARGIN} ${y(level * tick)}H${CHART_WIDTH}` }),
    svg("text", { class: "value", x: MARGIN - 6, y: y(level * tick) }, format(level * tick)),
  ]);
  const labels = Array.from({ length: rounds }, (_, round) =>
    svg("text", { x: x(round), y: CHART_HEIGHT - 8 }, round + 1),
  );
  const lines = series.map(({ name, kind, profile }) => {
    const known = [...profile[key].entries()].filter(([, value]) => value !== null);
    const dots = known.map(([round, value]) =>
      svg(
        "circle",
        { cx: x(round), cy: y(value), r: 3.5 },
        svg("title", {}, `${name}, round ${round + 1}: ${format(value)}`),
      ),
    );
    const points = known.map(([round, value]) => `${x(round)},${y(value)}`).join(" ");
    return svg("g", { class: `series ${kind}` }, svg("polyline", { points }), dots);
  });
  const spoken = series[0].profile[key]
    .map((value) => (value === null ? "none" : format(value)))
    .join(", ");
  const attributes = { class: "chart", viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, role: "img" };
  return svg(
    "svg",
    { ...attributes, "aria-label": `By round: ${spoken}` },
    levels,
    labels,
    lines.reverse(),
  );
}

export function seriesHeadings(series) {
  return series.map(({ kind, short }) =>
    html("th", { class: `series ${kind}`, scope: "col" }, short),
  );
}

// `rows` are [label, a cell for each series].
export function figuresTable(series, rows) {
  const lines = rows.map(([label, cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const head = html("thead", {}, html("tr", {}, html("td"), seriesHeadings(series)));
  return scrollingTable({ class: "figures" }, head, html("tbody", {}, lines));
}

// `rows` are [label, profile => number].
export function sideBySide(series, rows) {
  const cells = (figure) => series.map(({ profile }) => fixed(figure(profile) ?? 0, 1));
  return figuresTable(
    series,
    rows.map(([label, figure]) => [label, cells(figure)]),
  );
}
