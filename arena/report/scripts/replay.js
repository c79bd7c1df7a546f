// The page of one game.

import { chipIcon } from "./chips.js";
import { makeControls } from "./controls.js";
import { data, eventsOf, reference } from "./data.js";
import { html } from "./dom.js";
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
  "The address is a link to this moment. On a space, the large number is its coins and the small " +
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

export async function replayPage(number, start, signal) {
  const { seats } = data.games[number];
  const events = await eventsOf(data.games[number]);
  const moments = momentsOf(events);
  const sides = seats.map((seat, index) => makeSide(seat, index, events[0].test_tubes));
  const track = makeTrack(seats);
  const heading = html("h1");
  const card = html("div", { class: "fortune" });
  const page = html("div", { class: "replay", "data-moments": moments.length });
  let linkTimer = null;

  function show(index, previous) {
    const moment = moments[index];
    heading.replaceChildren(`Round ${moment.round}`, html("small", {}, PHASE_TITLES[moment.phase]));
    card.replaceChildren(fortuneCard(moment.card));
    for (const part of [...sides, track])
      part.show(moment, index === previous + 1 ? moments[previous] : null);
    Object.assign(page.dataset, { moment: index, round: moment.round, phase: moment.phase });
    // Browsers limit how often the address may change.
    clearTimeout(linkTimer);
    linkTimer = setTimeout(
      () => signal.aborted || history.replaceState(null, "", `#/game/${number}/${index}`),
      150,
    );
  }

  const controls = makeControls(moments, show, signal);
  page.append(
    html("div", { class: "top" }, heading, card, track.element),
    html(
      "div",
      { class: "sides", style: `--seats:${seats.length}` },
      sides.map((side) => side.element),
    ),
    controls.element,
    html("p", { class: "note" }, HELP),
    bookList(events[0].books),
  );
  controls.goTo(start);
  return page;
}
