// Who leads, and the reasons for what would look like a mistake in the replay.

import { counted } from "./words.js";

// Whether the seat has the most points. Nobody leads while all are level.
export function isLeading({ players }, number) {
  const scores = players.map((player) => player.score);
  return scores[number] === Math.max(...scores) && scores[number] > Math.min(...scores);
}

function tieBreaks({ players }, seats, number) {
  const { score, scoring } = players[number];
  return seats.flatMap((rival, other) => {
    if (other === number || rival.forfeit || rival.score !== score) return [];
    const tie = `Tied with ${rival.name} on ${counted(score, "point")}`;
    if (rival.place === seats[number].place) {
      return `${tie} and on the last scoring space, so they share the place.`;
    }
    const [result, side] =
      rival.place > seats[number].place ? ["Wins", "ahead"] : ["Loses", "behind"];
    const gap = counted(Math.abs(scoring - players[other].scoring), "space");
    return `${tie}. ${result} the tie-break: its last round's scoring space is ${gap} ${side}.`;
  });
}

export function explanations(moment, seats, number) {
  if (moment.phase === "end") {
    if (seats[number].forfeit) return ["It forfeited, so it is placed last whatever its points."];
    return tieBreaks(moment, seats, number);
  }
  return moment.players[number].protected
    ? [
        "A blue chip protects this pot: it gets both its points and its coins, but no roll of the die.",
      ]
    : [];
}
