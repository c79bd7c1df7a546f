// The page of one game.

import { bookList, HOW_TO_READ_A_POT, makeBoard } from "./board.js";
import { makeControls } from "./controls.js";
import { data, eventsOf } from "./data.js";
import { html } from "./dom.js";
import { gameAddress } from "./links.js";
import { marksOf } from "./marks.js";
import { momentsOf } from "./moments.js";

const KEYS =
  "Space plays and pauses, ← and → step, 1 to 9 jump to a round, + and − change the speed.";
const LINKS = "While paused, the address is a link to this moment.";
const MARKS = "On the slider, ! is a fault and ? a costly decision.";

// `start` is {moment}, or the {seat, event} of a mark. `signal` aborts when the reader leaves.
// `onShow(moments, index)` hears of each moment. A game that is not `isStored` has no lasting link.
export async function replayPage(number, start, signal, { onShow, isStored = true } = {}) {
  const { seats } = data.games[number];
  const events = await eventsOf(data.games[number]);
  const marks = marksOf(number, events).map((mark) => ({
    ...mark,
    linked: mark.seat === start.seat && mark.event === start.event,
  }));
  const moments = momentsOf(events, marks);
  const board = makeBoard(seats, events[0], Math.max(...seats.map((seat) => seat.score)));
  const page = html("div", { class: "replay", "data-moments": moments.length });
  const first = start.moment ?? moments.findIndex(({ lines }) => lines.some((line) => line.linked));
  let address = location.hash;

  function show(index, previous) {
    const moment = moments[index];
    board.show(moment, index === previous + 1 ? moments[previous] : null);
    Object.assign(page.dataset, { moment: index, round: moment.round, phase: moment.phase });
    onShow?.(moments, index);
  }

  function linkTo(index) {
    // After Back, the address changes a little before the page hears of it.
    if (location.hash !== address) return;
    address = `${gameAddress(number)}/${index}`;
    history.replaceState(history.state, "", address);
  }

  const controls = makeControls(moments, seats, { onMove: show, onRest: linkTo }, signal);
  page.append(
    controls.element,
    ...board.elements,
    html(
      "p",
      { class: "note" },
      [KEYS, isStored && LINKS, MARKS, HOW_TO_READ_A_POT].filter(Boolean).join(" "),
      seats.some((seat) => seat.luck) && ` ${data.what_luck_is} It is shown when the game ends.`,
    ),
    bookList(events[0].books),
  );
  controls.open(first);
  return page;
}
