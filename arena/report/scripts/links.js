// The addresses within a page.

// By name, since a rank changes when a run is resumed.
export const botAddress = (bot) => `#/bot/${encodeURIComponent(bot.bot)}`;
export const gameAddress = (number) => `#/game/${number}`;

// The moment of a fault or a decision. `event` is how many of the game's events came before it.
export const decisionAddress = ({ game, seat, event }) =>
  `${gameAddress(game)}/seat/${seat}/event/${event}`;
