// The final's show: its steps, in order, and the keys that move between them.
// A step draws only what has been revealed by then, and its address is only its number.

import { data } from "./data.js";
import { html } from "./dom.js";
import { bracketStep, openingStep } from "./final_bracket.js";
import { podiumReveals, podiumStep } from "./final_podium.js";
import { seriesStep } from "./final_series.js";
import { gameAddress, readAddress } from "./links.js";
import { replayPage } from "./replay.js";
import { startRouter } from "./router.js";

const REPLAY_SPEED = 4;
// The share of the last table's series that is shown before the podium.
const BEFORE_THE_PODIUM = 0.8;

// Space and the arrows work the replay viewer. The other keys always move the show.
const SHOW_KEYS = { Enter: 1, PageDown: 1, Backspace: -1, PageUp: -1 };
const SHARED_KEYS = { " ": 1, ArrowRight: 1, ArrowLeft: -1 };

async function replayStep(number, start, signal) {
  const element = await replayPage(number, start, signal);
  element.querySelector(".controls select").value = REPLAY_SPEED;
  if (!start.moment && !signal.aborted) element.querySelector(".controls .play").click();
  const isOver = () => Number(element.dataset.moment) === element.dataset.moments - 1;
  return { element, ownsKey: (by) => by < 0 || !isOver() };
}

// A step is {kind, title, draw(signal, start)}. `draw` gives {element, finish, ownsKey}, where
// `finish()` ends an animation and says whether one was running.
function stepsOfTable(table, index) {
  const { title, halfway, stars } = table;
  const series = (kind, from, to) => ({
    kind,
    title,
    draw: (signal) => seriesStep(table, from, to, signal),
  });
  const isLast = index === data.tables.length - 1;
  const game = index + 1;
  return [
    { kind: "bracket", title: "The bracket", draw: () => bracketStep(index) },
    series("line-up", 0, 0),
    series("first-half", 0, halfway),
    {
      kind: "game",
      title: `${title}, game ${table.featured}`,
      game,
      draw: (signal, start) => replayStep(game, start, signal),
    },
    isLast
      ? series("second-half", halfway, Math.floor(BEFORE_THE_PODIUM * stars.length))
      : series("result", halfway, stars.length),
  ];
}

function allSteps() {
  const last = data.tables.at(-1);
  const games = last.stars.length;
  return [
    { kind: "opening", title: "Welcome", draw: openingStep },
    ...data.tables.flatMap(stepsOfTable),
    ...podiumReveals().map((hidden) => ({
      kind: "podium",
      title: "The podium",
      draw: () => podiumStep(hidden),
    })),
    { kind: "result", title: last.title, draw: (signal) => seriesStep(last, games, games, signal) },
    { kind: "bracket", title: "The bracket", draw: () => bracketStep(data.tables.length) },
  ];
}

const showSteps = allSteps();
let onStage = {};

function stepNumberAt(address) {
  const { game } = readAddress(address);
  const number = game
    ? showSteps.findIndex((step) => step.game === game)
    : Number(address.match(/^#\/step\/(\d+)$/)?.[1]);
  return showSteps[number] ? number : 0;
}

function moveShow(by) {
  if (by > 0 && onStage.finish?.()) return;
  const number = stepNumberAt(location.hash) + by;
  const step = showSteps[number];
  if (!step) return;
  onStage = {};
  location.hash = step.game ? gameAddress(step.game) : `#/step/${number}`;
}

function onShowKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "f") {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
    return;
  }
  const shared = SHARED_KEYS[event.key];
  if (shared && onStage.ownsKey?.(shared)) return;
  const by = SHOW_KEYS[event.key] ?? shared;
  if (!by) return;
  event.preventDefault();
  event.stopPropagation();
  // A key that is held down must not race through the results.
  if (!event.repeat) moveShow(by);
}

function showBar(step, number) {
  const button = (by, label) =>
    html(
      "button",
      { type: "button", disabled: !showSteps[number + by], onclick: () => moveShow(by) },
      label,
    );
  const keys = step.game ? "Space pauses · Enter moves on" : "Enter moves on · F fills the screen";
  return [
    html("span", {}, step.game ? step.title : ""),
    html("small", {}, keys),
    button(-1, "Back"),
    button(1, "Next"),
  ];
}

async function stepAt(address, signal) {
  const number = stepNumberAt(address);
  const step = showSteps[number];
  const drawn = await step.draw(signal, readAddress(address).start ?? { moment: 0 });
  if (!signal.aborted) onStage = drawn;
  Object.assign(drawn.element.dataset, { step: number, kind: step.kind });
  return { title: step.title, crumbs: showBar(step, number), element: drawn.element };
}

addEventListener("keydown", onShowKey, { capture: true });
startRouter(stepAt);
