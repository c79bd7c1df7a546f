// The addresses within a page.

// A bot's address has its name, since a rank changes when a run is resumed.
export const botAddress = (bot) => `#/bot/${encodeURIComponent(bot.bot)}`;
export const gameAddress = (number) => `#/game/${number}`;

// The moment of a fault or a decision. `event` is how many of the game's events came before it.
export const decisionAddress = ({ game, seat, event }) =>
  `${gameAddress(game)}/seat/${seat}/event/${event}`;

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // Typed by hand, with a bare "%".
  }
}

// What an address names: {bot}, {game, start}, or nothing. `start` is {moment} or {seat, event}.
export function readAddress(address) {
  const [, name] = address.match(/^#\/bot\/(.+)/) ?? [];
  if (name) return { bot: decoded(name) };
  const [, game, moment, seat, event] = (
    address.match(/^#\/game\/(\d+)(?:\/(\d+)|\/seat\/(\d+)\/event\/(\d+))?/) ?? []
  ).map(Number);
  if (game === undefined) return {};
  return { game, start: seat >= 0 ? { seat, event } : { moment: moment || 0 } };
}
