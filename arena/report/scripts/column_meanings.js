// What each column of the standings means, in plain words.

import { html } from "./dom.js";

const OFF_SCALE = "An arrow means that it is too low to show.";

const COLUMN_MEANINGS = {
  "Could be": "After many more games, its rank would very likely (95%) be one of these.",
  Rank: "Its position in the standings. 1 is best.",
  Rating:
    "A careful guess of its skill (TrueSkill's mu − 3 sigma). Every place counts, not only wins.",
  Skill: `The dot is its skill. Its true skill is very likely (95%) inside the band. ${OFF_SCALE}`,
  Lead: "Its adjusted points above the others at its table, in an average game.",
  "Lead could be": `The dot is its lead. Its true lead is very likely (95%) inside the band. ${OFF_SCALE}`,
  Games: "The games that it has played so far.",
  Wins: "The share of its games that it won.",
  "Wins could be": "Where that share would very likely (95%) end after many more games.",
  Points: "Its points in an average game.",
  Adjusted: "Points with the luck taken out. A forfeit counts as 0. ± is how far it could be off.",
  Place: "Its place in an average game. 1 is best.",
  Faults: "How often it did something wrong, such as an error or a choice that is not allowed.",
  Forfeits: "The games that it lost by a serious fault, such as running out of time.",
  Retries: "The games that a second try saved from a forfeit.",
};

// A meaning takes its column's class, so that a narrow screen can hide both.
export function columnMeanings(columns) {
  const entries = columns
    .filter(([title]) => title in COLUMN_MEANINGS)
    .map(([title, kind]) => [
      html("dt", { class: kind }, title),
      html("dd", { class: kind }, COLUMN_MEANINGS[title]),
    ]);
  return html(
    "details",
    { class: "meanings" },
    html("summary", {}, "What the columns mean"),
    html("dl", {}, entries),
  );
}
