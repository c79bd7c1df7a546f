// What each column of the standings means, in plain words.

import { html } from "./dom.js";

const COLUMN_MEANINGS = {
  "Could be": "The ranks that it would very likely (95%) end among after many more games.",
  Rating:
    "A careful guess of its skill (TrueSkill's mu − 3 sigma). Every place counts, not only wins.",
  Skill: "The dot is its skill. Its true skill is very likely (95%) inside the band.",
  Lead: "Its adjusted points above the others at its table, in an average game.",
  "Lead could be": "The dot is its lead. Its true lead is very likely (95%) inside the band.",
  Wins: "The share of its games that it won.",
  "Wins could be": "Where that share would very likely (95%) end after many more games.",
  Points: "Its points in an average game.",
  Adjusted: "Points with the luck taken out. A forfeit counts as 0. ± is how far it could be off.",
  Place: "Its place in an average game. 1 is best.",
  Faults: "How often it did something wrong, such as an error or a choice that is not allowed.",
  Forfeits: "The games that it lost by a serious fault, such as running out of time.",
  Retries: "The games that a second try saved from a forfeit.",
};

export function columnMeanings(titles) {
  const entries = titles
    .filter((title) => title in COLUMN_MEANINGS)
    .map((title) => [html("dt", {}, title), html("dd", {}, COLUMN_MEANINGS[title])]);
  return html(
    "details",
    { class: "meanings" },
    html("summary", {}, "What the columns mean"),
    html("dl", {}, entries),
  );
}
