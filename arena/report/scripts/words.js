// Rounds as Python does, so that the page agrees with the terminal: an exact half goes to the even
// digit, where `toFixed` would go up.
export function fixed(value, digits = 0) {
  if (value < 0) return `-${fixed(-value, digits)}`;
  const isExactHalf = (value * 2 ** (digits + 1)) % 2 === 1;
  const scale = 10 ** digits;
  return (isExactHalf ? (2 * Math.round((value * scale) / 2)) / scale : value).toFixed(digits);
}

export const percent = (share, digits = 0) => `${fixed(100 * share, digits)}%`;
export const counted = (number, singular, plural = `${singular}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
export const rankRange = (bot) =>
  bot.rank_low === bot.rank_high ? `${bot.rank_low}` : `${bot.rank_low}–${bot.rank_high}`;
export const markedName = (bot) => (bot.withdrawn ? `${bot.bot} (withdrawn)` : bot.bot);
export const signed = (value, digits) => `${value > 0 ? "+" : ""}${fixed(value, digits)}`;
export const adjustedMargin = (bot) => fixed(bot.adjusted_score_high - bot.adjusted_score, 1);
export const fromTo = (low, high, digits) => `${fixed(low, digits)} to ${fixed(high, digits)}`;
export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

export function ordinal(number) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number + ({ one: "st", two: "nd", few: "rd" }[rule] ?? "th");
}
