// The replay's board for a game that is still going on. It plays each new stretch as it comes.

import { bookList, HOW_TO_READ_A_POT, makeBoard } from "../../report/scripts/board.js";
import { html } from "../../report/scripts/dom.js";

const TRACK_POINTS = 69; // More than nearly any game of two.
const PAUSES_MS = { chip: 220, explosion: 1300, other: 650 };

function pauseAfter(moment, before, isLast) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const explodes = ({ state }, seat) =>
    state === "exploded" && before.players[seat].state !== state;
  if (moment.players.some(explodes)) return PAUSES_MS.explosion;
  if (isLast) return 0;
  return moment.phase === "brewing" ? PAUSES_MS.chip : PAUSES_MS.other;
}

// `start` is the game's first event.
export function makeLiveBoard(seats, start) {
  const board = makeBoard(seats, start, TRACK_POINTS);
  const help = [html("p", { class: "note" }, HOW_TO_READ_A_POT), bookList(start.books)];
  let known = [];

  // `moments` are all of the game so far. With `goesOn`, more will follow without a question.
  async function catchUp(moments, seatsNow, goesOn) {
    for (const [number, seat] of seats.entries()) Object.assign(seat, seatsNow[number]);
    // If no moment is new, or a stored game was just opened, only the last one is shown.
    const hasNew = known.length > 0 && known.length < moments.length;
    let before = known.at(-1) ?? moments.at(-1);
    const stretch = hasNew ? moments.slice(known.length) : moments.slice(-1);
    known = moments;
    for (const moment of stretch) {
      board.show(moment, before);
      const pause = pauseAfter(moment, before, moment === moments.at(-1) && !goesOn);
      await new Promise((resolve) => setTimeout(resolve, pause));
      before = moment;
    }
  }
  return { elements: [...board.elements, ...help], catchUp };
}
