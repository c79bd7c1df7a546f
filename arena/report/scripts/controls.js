// Play, pause, speed, steps and rounds, by mouse and keyboard.

import { reference } from "./data.js";
import { html, svg } from "./dom.js";
import { markButtons } from "./marks.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const BEAT_MS = 750;
const ICONS = {
  back: "M5 4h3v16H5zM20 4v16L9 12z",
  forward: "M16 4h3v16h-3zM4 4v16l11-8z",
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
};

function iconButton(icon, label, onclick) {
  const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[icon] }));
  const names = { "aria-label": label, title: label };
  return html("button", { type: "button", class: icon, ...names, onclick }, picture);
}

// `onMove(index, previous)` shows a moment. `onRest(index)` tells where the reader has stopped: it is
// never called during playback or while a key is held, since a change of address then can cancel
// the browser's Back, and browsers limit how many there may be.
export function makeControls(moments, seats, { onMove, onRest }, signal) {
  let index = 0;
  let restedAt = 0;
  let timer = null;

  function open(wanted) {
    goTo(wanted);
    restedAt = index;
  }

  function rest() {
    if (timer || index === restedAt) return;
    restedAt = index;
    onRest(index);
  }

  function goTo(wanted) {
    const previous = index;
    index = Math.max(0, Math.min(moments.length - 1, wanted));
    slider.value = index;
    rounds.forEach((button, number) => {
      button.setAttribute("aria-current", number + 1 === moments[index].round);
    });
    onMove(index, previous);
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = null;
    if (playing && index < moments.length - 1) {
      // Reading takes longer than watching a chip land.
      const pause = moments[index].phase === "brewing" ? BEAT_MS : 2.6 * BEAT_MS;
      timer = setTimeout(() => {
        goTo(index + 1);
        setPlaying(true);
        rest();
      }, pause / speed.value);
    }
    toggle.querySelector("path").setAttribute("d", ICONS[timer ? "pause" : "play"]);
    toggle.title = timer ? "Pause" : "Play";
    toggle.setAttribute("aria-label", toggle.title);
  }

  function playOrPause() {
    if (index === moments.length - 1) goTo(0);
    setPlaying(!timer);
  }

  function stepTo(wanted) {
    setPlaying(false);
    goTo(wanted);
  }

  function jumpTo(round) {
    goTo(moments.findIndex((moment) => moment.round === round));
    setPlaying(Boolean(timer));
  }

  function changeSpeed(by) {
    speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, speed.selectedIndex + by));
  }

  function onKey(event) {
    const action = {
      " ": () => event.repeat || playOrPause(),
      ArrowLeft: () => stepTo(index - 1),
      ArrowRight: () => stepTo(index + 1),
      Home: () => stepTo(0),
      End: () => stepTo(moments.length),
      "+": () => changeSpeed(1),
      "-": () => changeSpeed(-1),
    }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (action) action();
    else if (/^[1-9]$/.test(event.key)) jumpTo(Number(event.key));
    else return;
    event.preventDefault();
  }

  function onKeyUp(event) {
    // A button with the focus would take the release of Space for a click.
    if (event.key === " ") event.preventDefault();
    rest();
  }

  const toggle = iconButton("play", "Play", playOrPause);
  const options = SPEEDS.map((value) =>
    html("option", { value, selected: value === 1 }, `${value}×`),
  );
  const speed = html("select", { "aria-label": "Speed" }, options);
  const range = { type: "range", min: 0, max: moments.length - 1, "aria-label": "Moment" };
  const slider = html("input", { ...range, oninput: () => stepTo(Number(slider.value)) });
  const rounds = Array.from({ length: reference.rounds }, (_, number) => {
    const label = { "aria-label": `Round ${number + 1}` };
    return html(
      "button",
      { type: "button", ...label, onclick: () => jumpTo(number + 1) },
      number + 1,
    );
  });
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("keyup", onKeyUp, { signal });
  signal.addEventListener("abort", () => setPlaying(false));
  const element = html(
    "div",
    { class: "controls", onclick: rest, onchange: rest },
    iconButton("back", "Step back", () => stepTo(index - 1)),
    toggle,
    iconButton("forward", "Step forward", () => stepTo(index + 1)),
    speed,
    html(
      "div",
      { class: "timeline" },
      slider,
      html("div", { class: "marks" }, markButtons(moments, seats, stepTo)),
    ),
    html("div", { class: "rounds" }, rounds),
  );
  return { element, open };
}
