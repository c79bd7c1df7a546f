export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;
export const counted = (number, one, many = `${one}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
export const rankRange = (bot) =>
  bot.rank_low === bot.rank_high ? `${bot.rank_low}` : `${bot.rank_low}–${bot.rank_high}`;
export const markedName = (bot) => (bot.withdrawn ? `${bot.bot} (withdrawn)` : bot.bot);
export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

export function ordinal(number) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number + ({ one: "st", two: "nd", few: "rd" }[rule] ?? "th");
}
