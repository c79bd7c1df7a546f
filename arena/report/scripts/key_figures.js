// The figures at the top of a bot's page, each with its range in words.

import { data } from "./data.js";
import { html } from "./dom.js";
import { isPartial, isRankedByLead } from "./standings.js";
import { counted, fixed, fromTo, ordinal, percent, rankRange, signed } from "./words.js";

function adjustedFigure(bot) {
  const range = bot.profile.has_finished
    ? `could be ${fromTo(bot.adjusted_score_low, bot.adjusted_score_high, 1)}`
    : "it forfeited every game";
  return [fixed(bot.adjusted_score, 1), "adjusted points", range];
}

function rankingFigure({ rating, adjusted_lead: lead, lead_margin: margin }) {
  if (!isRankedByLead()) return [fixed(rating, 2), "rating", "from its places"];
  return [signed(lead, 2), "adjusted lead", `could be ${fromTo(lead - margin, lead + margin, 2)}`];
}

export function keyFigures(bot) {
  const isAdjusted = bot.adjusted_score !== null;
  // A figure is its value, its name, and a remark.
  const figures = [
    data.bots.length > 1 && [
      ordinal(bot.rank),
      `of ${counted(data.bots.length, "bot")}${isPartial() ? " so far" : ""}`,
      `could be ${rankRange(bot)}`,
    ],
    [
      percent(bot.win_rate, 1),
      `wins in ${counted(bot.games, "game")}`,
      `could be ${percent(bot.win_rate_low)} to ${percent(bot.win_rate_high)}`,
    ],
    [fixed(bot.mean_score, 1), "points a game", "with its luck"],
    isAdjusted && adjustedFigure(bot),
    rankingFigure(bot),
  ];
  const tiles = figures
    .filter(Boolean)
    .map(([value, name, remark]) =>
      html("p", {}, html("b", {}, value), name, html("small", {}, remark)),
    );
  const meanings = [
    isAdjusted && "Adjusted points are points with the luck taken out.",
    isRankedByLead() && "The lead is how many more of them it has than the others at its table.",
    "“Could be” is where a figure would very likely (95%) end after many more games.",
  ];
  return [
    html("div", { class: "key-figures" }, tiles),
    html("p", { class: "note" }, meanings.filter(Boolean).join(" ")),
  ];
}
