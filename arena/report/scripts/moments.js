// Folds a game's events into the moments that the replay steps through. It knows no rule.

const whiteValue = (chip) => (chip[0] === "W" ? Number(chip[1]) : 0);
const takeOut = (chips, chip) => chips.splice(chips.indexOf(chip), 1);

export function riskOf(player) {
  if (!player.bag.length || player.pot.length < player.safe_chips) return 0;
  const room = Math.max(player.white_limit - player.whites, 0);
  return player.bag.filter((chip) => whiteValue(chip) > room).length / player.bag.length;
}

function emptyPot(player) {
  player.bag.push(...player.pot.map((laid) => laid.chip));
  Object.assign(player, { pot: [], whites: 0, scoring: null });
}

function newRound(player) {
  emptyPot(player);
  Object.assign(player, { white_limit: player.usual_limit, safe_chips: 0, protection: 0 });
  Object.assign(player, {
    doubled: false,
    stone: null,
    state: "brewing",
    bought: [],
    protected: false,
  });
}

function lift(player, space) {
  player.pot = player.pot.filter((laid) => laid.space !== space);
}

const EFFECTS = {
  place(player, { chip, space, source }) {
    takeOut(source === "aside" ? player.aside : player.bag, chip);
    player.pot.push({ chip, space });
    player.whites += whiteValue(chip);
  },
  move: (player, { space }) => Object.assign(player.pot.at(-1), { space }),
  put_back(player, { chip, space }) {
    lift(player, space);
    player.bag.push(chip);
    player.whites -= whiteValue(chip);
  },
  set_aside: (player, { chip }) => player.aside.push(...takeOut(player.bag, chip)),
  aside_back: (player, { chip }) => player.bag.push(...takeOut(player.aside, chip)),
  restart: emptyPot,
  lasting: (player, { white_limit, safe_chips, protection, doubled }) =>
    Object.assign(player, { white_limit, safe_chips, protection, doubled }),
  flask: (player, { full }) => Object.assign(player, { flask: full }),
  stop: (player) => Object.assign(player, { state: "stopped" }),
  explode: (player, event) =>
    Object.assign(player, { state: "exploded", protected: event.protected }),
  rats: (player, { rats }) => Object.assign(player, { stone: rats ? player.droplet + rats : null }),
  scoring_space: (player, { space }) => Object.assign(player, { scoring: space }),
  points: (player, { amount }) => Object.assign(player, { score: player.score + amount }),
  rubies: (player, { amount }) => Object.assign(player, { rubies: player.rubies + amount }),
  droplet: (player, { space }) => Object.assign(player, { droplet: space }),
  glass: (player, { glass }) => Object.assign(player, { tube: glass }),
  gain: (player, { chip }) => player.bag.push(chip),
  lose: (player, { chip, space }) =>
    space === null ? takeOut(player.bag, chip) : lift(player, space),
  buy(player, { chips }) {
    player.bag.push(...chips);
    player.bought = chips;
  },
};

function fold(table, event) {
  if (event.type === "setup") {
    const { bag, rubies, white_limit } = event;
    const start = { score: 0, droplet: 0, tube: 0, flask: true, pot: [], aside: [] };
    table.players.push({ ...start, bag: [...bag], rubies, usual_limit: white_limit });
  } else if (event.type === "round") {
    // The pots stay on show until now, though `empty_pots` came before the rubies were spent.
    table.players.forEach(newRound);
    Object.assign(table, { round: event.round, card: null });
  } else if (event.type === "card") {
    table.card = event.card;
  } else {
    EFFECTS[event.type]?.(table.players[event.seat], event);
  }
}

function phaseOf(event, table) {
  const { type, kind } = event;
  if (type === "round") return "opening";
  if (type === "end") return "end";
  if (type === "empty_pots") return "rubies";
  if (type === "scoring_space") return "scoring";
  if (kind === "buy") return "buying";
  if (table.phase === "opening" && ["place", "set_aside"].includes(type)) return "brewing";
  const allDone = table.players.every((player) => player.state !== "brewing");
  return table.phase === "brewing" && allDone ? "books" : table.phase;
}

// What undoes or adds to a draw gets its own moment, or the draw would never be seen.
function startsMoment({ type, kind, choice }, next) {
  if (type === "beat") return true;
  const sendsBack = ["use_flask", "return_white"].includes(kind) && choice;
  return type === "choice" && (sendsBack || next?.type === "restart");
}

// The index of the event that a mark is shown with: its choice, or else what the bot last saw.
function shownWith({ seat, event }, events) {
  return events[event]?.type === "choice" && events[event].seat === seat ? event : event - 1;
}

// Each of `marks` (see marks.js) becomes a line of its moment.
export function momentsOf(events, marks) {
  const table = { round: 1, phase: "opening", card: null, players: [] };
  const moments = [];
  let lines = [];
  for (const [index, event] of events.entries()) {
    const phase = phaseOf(event, table);
    const mustShow = lines.length || ["opening", "rubies"].includes(table.phase);
    if (mustShow && (phase !== table.phase || startsMoment(event, events[index + 1]))) {
      moments.push({ ...structuredClone(table), lines });
      lines = [];
    }
    table.phase = phase;
    fold(table, event);
    if (event.says) lines.push({ seat: event.seat, says: event.says });
    lines.push(...marks.filter((mark) => shownWith(mark, events) === index));
  }
  return [...moments, { ...table, lines }];
}
