// The largest differences between a bot and the one that it is measured by, in sentences.

import { chipName } from "./chips.js";
import { counted, fixed, percent, total } from "./words.js";

const SOURCES = {
  space: "scoring spaces",
  coins: "coins in round 9",
  rubies: "rubies in round 9",
  die: "the die",
  glass: "test tubes",
  cards: "fortune cards",
};

export const sourceName = (source) => SOURCES[source] ?? `book ${source}`;
export const timesBought = (profile, code) => total(profile.bought[code] ?? []);

function widestGap(keys, gap) {
  return [...keys].sort((a, b) => Math.abs(gap(b)) - Math.abs(gap(a)))[0];
}

export function contrasts(bot, other, name) {
  const own = bot.profile;
  const gap = total(own.points) - total(other.points);
  const sentences = [];
  if (bot.forfeits)
    sentences.push(`It forfeited ${counted(bot.forfeits, "game")}, and was placed last in each.`);
  else if (bot.faults)
    sentences.push(
      `It had ${counted(bot.faults, "fault")}. Each time, the passive choice was played for it.`,
    );
  if (other === own) return sentences;

  const round = widestGap(own.points.keys(), (index) => own.points[index] - other.points[index]);
  sentences.push(
    `It scores ${fixed(Math.abs(gap), 1)} points a game ${gap < 0 ? "fewer" : "more"} than ${name}. They differ ` +
      `most in round ${round + 1}: ${fixed(own.points[round], 1)} against ${fixed(other.points[round], 1)}.`,
  );
  const [ours, theirs] = [own, other].map(
    ({ explosions }) => total(explosions) / explosions.length,
  );
  if (Math.abs(ours - theirs) > 0.05) {
    sentences.push(
      `Its pot explodes in ${percent(ours)} of rounds, against ${percent(theirs)} for ${name}.`,
    );
  }
  const codes = Object.keys({ ...own.bought, ...other.bought });
  const code = widestGap(codes, (chip) => timesBought(own, chip) - timesBought(other, chip));
  if (code && Math.abs(timesBought(own, code) - timesBought(other, code)) > 0.3) {
    const [bought, rival] = [own, other].map((profile) => fixed(timesBought(profile, code), 1));
    sentences.push(
      `Its purchases differ most in ${chipName(code)}: ${bought} a game, against ${rival} for ${name}.`,
    );
  }
  return sentences;
}
