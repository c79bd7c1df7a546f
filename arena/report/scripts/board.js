// The table at one moment: the round, its card, the score track and every player's side.

import { chipIcon } from "./chips.js";
import { reference } from "./data.js";
import { html } from "./dom.js";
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

export const HOW_TO_READ_A_POT =
  "On a space, the large number is its coins and the small one its points; the ring marks the scoring space.";

export function bookList(ids) {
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

export function fortuneCard(id) {
  if (!id) return "";
  const { color, text } = reference.cards[id];
  return html("p", { class: `card ${color}` }, html("b", {}, id.replaceAll("-", " ")), text);
}

// `start` is the game's first event. The track has room for `highest` points.
export function makeBoard(seats, start, highest) {
  const sides = seats.map((_, index) => makeSide(seats, index, start.test_tubes));
  const track = makeTrack(seats, highest);
  const heading = html("h1");
  const card = html("div", { class: "fortune" });
  const elements = [
    html("div", { class: "top" }, heading, card, track.element),
    html(
      "div",
      { class: "sides", style: `--seats:${seats.length}` },
      sides.map((side) => side.element),
    ),
  ];

  // `previous` is the moment before, if the game has just stepped forward from it.
  function show(moment, previous) {
    heading.replaceChildren(`Round ${moment.round}`, html("small", {}, PHASE_TITLES[moment.phase]));
    card.replaceChildren(fortuneCard(moment.card));
    for (const part of [...sides, track]) part.show(moment, previous);
  }
  return { elements, show };
}
