// The score track, with its rat tails.

import { reference } from "./data.js";
import { html } from "./dom.js";

export function makeTrack(seats, highest) {
  const length = 10 * Math.ceil((highest + 1) / 10);
  const at = (score) => `${100 * Math.min(score / length, 1)}%`;
  const marks = [];
  for (let score = 0; score <= length; score++) {
    if (score % 10 === 0)
      marks.push(html("span", { class: "ten", style: `left:${at(score)}` }, score));
    if (score < length && reference.rat_tails.includes(score % reference.lap)) {
      marks.push(html("i", { class: "tail", style: `left:${at(score + 0.5)}` }));
    }
  }
  const markers = seats.map((seat, number) =>
    html("span", { class: `marker seat-${number}`, style: `--lane:${number}`, title: seat.name }),
  );
  const attributes = { class: "track", style: `--lanes:${seats.length}`, "aria-hidden": "true" };

  function show(moment) {
    moment.players.forEach((player, number) => {
      markers[number].style.left = at(player.score);
    });
  }
  return { element: html("div", attributes, marks, markers), show };
}
