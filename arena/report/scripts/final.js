// The final's show: its steps, in order, and the keys that move between them.
// A step draws only what has been revealed by then, and its address is only its number.

import { data } from "./data.js";
import { html } from "./dom.js";
import { bracketStep } from "./final_bracket.js";
import { finalistScreens, openingStep } from "./final_finalists.js";
import { gameStep } from "./final_game.js";
import { currentVisit, goBackTo, goOnTo, rememberProgress } from "./final_history.js";
import { lineUpStep } from "./final_line_up.js";
import { podiumReveals, podiumStep } from "./final_podium.js";
import { raceStep } from "./final_series.js";
import { gameAddress, readAddress } from "./links.js";
import { startRouter } from "./router.js";

// Space and the arrows work the replay viewer. The other keys always move the show.
const SHOW_KEYS = { Enter: 1, PageDown: 1, Backspace: -1, PageUp: -1 };
const SHARED_KEYS = { " ": 1, ArrowRight: 1, ArrowLeft: -1 };

// A step is {kind, title, draw(signal, at)}, and `draw` gives {element, finish, progress,
// ownsKey}. `finish()` ends a race or a game, and says whether there was one to end. `progress()`
// says how far it has got, and comes back as `at`.
function stepsOfTable(table, index) {
  const { title } = table;
  const number = index + 1;
  const podium = podiumReveals().map((hidden) => ({
    kind: "podium",
    title: "The podium",
    draw: () => podiumStep(hidden),
  }));
  // Whoever leads a part of a long series nearly always wins it. So a race never pauses, and the
  // last one comes after the podium.
  return [
    { kind: "bracket", title: "The bracket", draw: () => bracketStep(index) },
    { kind: "line-up", title, draw: () => lineUpStep(table) },
    {
      kind: "game",
      title: `${title}, game ${table.featured} of ${table.stars.length}`,
      game: number,
      draw: (signal, at) => gameStep(number, signal, at),
    },
    ...(table === data.tables.at(-1) ? podium : []),
    { kind: "race", title, draw: (signal, at) => raceStep(table, signal, at) },
  ];
}

const showSteps = [
  ...finalistScreens().map((seeds) => ({
    kind: "opening",
    title: "Welcome",
    draw: () => openingStep(seeds),
  })),
  ...data.tables.flatMap(stepsOfTable),
  { kind: "bracket", title: "The bracket", draw: () => bracketStep(data.tables.length) },
];
// The step that is drawn, or null on the way to another.
let onStage = null;

function stepNumberAt(address) {
  const { game } = readAddress(address);
  const number = game
    ? showSteps.findIndex((step) => step.game === game)
    : Number(address.match(/^#\/step\/(\d+)$/)?.[1]);
  return showSteps[number] ? number : 0;
}

function moveShow(by) {
  if (!onStage || (by > 0 && onStage.finish?.())) return;
  const number = onStage.number + by;
  const step = showSteps[number];
  if (!step) return;
  const address = step.game ? gameAddress(step.game) : `#/step/${number}`;
  if (by > 0) goOnTo(address);
  else goBackTo(address, onStage.signal);
  onStage = null;
}

// Which way a key moves the show, if it does.
function moveOfKey({ key, target }) {
  // Back and Next do what they say, also when they are pressed by a key.
  if (target.dataset?.by && ["Enter", " "].includes(key)) return Number(target.dataset.by);
  const shared = SHARED_KEYS[key];
  return shared && onStage?.ownsKey?.(shared) ? 0 : (SHOW_KEYS[key] ?? shared);
}

function onShowKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "f") {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
    return;
  }
  const by = moveOfKey(event);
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
      {
        type: "button",
        "data-by": by,
        disabled: !showSteps[number + by],
        onclick: () => moveShow(by),
      },
      label,
    );
  const keys = step.game
    ? "Space plays or pauses · Enter skips"
    : "Enter moves on · F fills the screen";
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
  const visit = currentVisit();
  onStage = null;
  const drawn = await step.draw(signal, visit.at ?? readAddress(address).start?.moment ?? 0);
  if (!signal.aborted) {
    onStage = { ...drawn, number, signal };
    rememberProgress(visit, drawn.progress, signal);
  }
  Object.assign(drawn.element.dataset, { step: number, kind: step.kind });
  return { title: step.title, crumbs: showBar(step, number), element: drawn.element };
}

addEventListener("keydown", onShowKey, { capture: true });
startRouter(stepAt);
