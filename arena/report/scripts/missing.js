// The pages for a link to something that this file does not hold.

import { seatingNote } from "./audience.js";
import { data } from "./data.js";
import { html } from "./dom.js";

function missingPage(heading, ...explanation) {
  const table = data.run?.week ? `the results of ${data.run.week}` : "the standings";
  const start = `Go to ${"own" in data ? "your feedback" : table}`;
  const home = data.bots ? start : "Watch the game that it holds";
  return html(
    "div",
    { class: "page" },
    html("h1", {}, heading),
    explanation,
    html("p", {}, html("a", { href: "#/" }, home)),
  );
}

export function missingBotPage(name) {
  return missingPage(
    "No such bot",
    html("p", {}, `No bot named “${name}” has a page in this file.`),
  );
}

export function missingGamePage(number) {
  const heading = `Game ${number} is not in this file`;
  if (!data.run) return missingPage(heading);
  if (data.hides_seating && !("own" in data)) {
    return missingPage(heading, seatingNote("That is why this file has no replays."));
  }
  if (number < 1 || number > data.run.planned_games) {
    return missingPage(heading, html("p", {}, "The run has no game of that number."));
  }
  if ("own" in data) {
    const text = "Your feedback holds only some games. Your teacher can show you the others.";
    return missingPage(heading, html("p", {}, text));
  }
  return missingPage(
    heading,
    html(
      "p",
      {},
      "A report holds only some games. Whoever has the run's folder can make a page of any that was played:",
    ),
    html("pre", {}, `arena replay RUN ${number} --html game.html`),
  );
}
