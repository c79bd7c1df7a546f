// A game in the show: the replay viewer, with the finalists' looks.

import { data } from "./data.js";
import { html } from "./dom.js";
import { finalistName, lookOf } from "./final_looks.js";
import { replayPage } from "./replay.js";

const REPLAY_SPEED = 4;

// A projector has no room for the viewer's note on each side, so one note explains a tie.
function tieNote(seats) {
  const scores = seats.filter((seat) => !seat.forfeit).map((seat) => seat.score);
  const text = "A tie on points goes to the pot that got further in the last round.";
  return new Set(scores).size < scores.length ? html("p", { class: "card tie" }, text) : "";
}

// `at` is the moment to show. A game that one comes back to waits there.
export async function gameStep(number, signal, at) {
  const { seats } = data.games[number];
  const element = await replayPage(number, { moment: at }, signal);
  seats.forEach(({ name }, seat) => {
    const seed = data.finalists.indexOf(name);
    for (const part of element.querySelectorAll(`.seat-${seat}`)) {
      part.style.cssText += lookOf(seed);
    }
    element.querySelector(`.side.seat-${seat} h2`).replaceChildren(finalistName(seed));
  });
  element.querySelector(".fortune").after(tieNote(seats));

  const progress = () => Number(element.dataset.moment);
  const isOver = () => progress() === element.dataset.moments - 1;

  function finish() {
    if (isOver()) return false;
    const slider = element.querySelector(".timeline input");
    slider.value = slider.max;
    slider.dispatchEvent(new Event("input"));
    return true;
  }

  element.querySelector(".controls select").value = REPLAY_SPEED;
  if (at === 0 && !signal.aborted) element.querySelector(".controls .play").click();
  return { element, finish, progress, ownsKey: (by) => (by < 0 ? progress() > 0 : !isOver()) };
}
