// The page of one game.

import { chipIcon } from "./chips.js";
import { makeControls } from "./controls.js";
import { data, eventsOf, reference } from "./data.js";
import { html } from "./dom.js";
import { gameAddress } from "./links.js";
import { marksOf } from "./marks.js";
import { momentsOf } from "./moments.js";
import { makeSide } from "./side.js";
import { makeTrack } from "./track.js";

const PHASE_TITLES = {
  opening: "Fortune and rats",
  brewing: "Brewing",
  books: "Die and books",
  scoring: "Scoring",
  buying: "Buying",
  rubies: "Rubies",
  end: "The end",
};

const HELP =
  "Space plays and pauses, ← and → step, 1 to 9 jump to a round, + and − change the speed. " +
  "While paused, the address is a link to this moment. On the slider, ! is a fault and ? a costly " +
  "decision. On a space, the large number is its coins and the small " +
  "one its points; the ring marks the scoring space.";

function bookList(ids) {
  const books = ids.map((id) => {
    const { prices, text } = reference.books[id];
    const name = html("b", {}, id, ` (${Object.values(prices).join("/")} coins) `);
    return html("li", {}, chipIcon(Object.keys(prices)[0]), html("span", {}, name, text));
  });
  return html(
    "details",
    { class: "books" },
    html("summary", {}, "The books in this game"),
    html("ul", {}, books),
  );
}

function fortuneCard(id) {
  if (!id) return "";
  const { color, text } = reference.cards[id];
  return html("p", { class: `card ${color}` }, html("b", {}, id.replaceAll("-", " ")), text);
}

// `start` is {moment}, or the {seat, event} of a mark. `signal` aborts when the reader leaves.
export async function replayPage(number, start, signal) {
  const { seats } = data.games[number];
  const events = await eventsOf(data.games[number]);
  const marks = marksOf(number, events).map((mark) => ({
    ...mark,
    linked: mark.seat === start.seat && mark.event === start.event,
  }));
  const moments = momentsOf(events, marks);
  const sides = seats.map((_, index) => makeSide(seats, index, events[0].test_tubes));
  const track = makeTrack(seats);
  const heading = html("h1");
  const card = html("div", { class: "fortune" });
  const page = html("div", { class: "replay", "data-moments": moments.length });
  const first = start.moment ?? moments.findIndex(({ lines }) => lines.some((line) => line.linked));
  let address = location.hash;

  function show(index, previous) {
    const moment = moments[index];
    heading.replaceChildren(`Round ${moment.round}`, html("small", {}, PHASE_TITLES[moment.phase]));
    card.replaceChildren(fortuneCard(moment.card));
    for (const part of [...sides, track])
      part.show(moment, index === previous + 1 ? moments[previous] : null);
    Object.assign(page.dataset, { moment: index, round: moment.round, phase: moment.phase });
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
    html("div", { class: "top" }, heading, card, track.element),
    html(
      "div",
      { class: "sides", style: `--seats:${seats.length}` },
      sides.map((side) => side.element),
    ),
    html(
      "p",
      { class: "note" },
      HELP,
      seats.some((seat) => seat.luck) && ` ${data.what_luck_is} It is shown when the game ends.`,
    ),
    bookList(events[0].books),
  );
  controls.open(first);
  return page;
}
