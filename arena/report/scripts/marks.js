// A game's prints, faults and costly decisions. A mark is {kind, seat, event, says}, where `event`
// is how many events came before it.

import { data } from "./data.js";
import { html } from "./dom.js";

export const MARK_TITLES = { fault: "Fault", costly: "Costly decision" };

export function marksOf(number, events) {
  const listed = (key, kind) =>
    events.flatMap((event, index) =>
      (event[key] ?? []).map((mark) => ({ ...mark, kind, event: index + 1 })),
    );
  const costly = (data.bots ?? [])
    .flatMap((bot) => bot.review?.costliest ?? [])
    .filter((decision) => decision.game === number)
    .concat(data.games[number].costliest ?? [])
    .map((decision) => ({ ...decision, kind: "costly" }));
  return [...listed("prints", "printed"), ...listed("faults", "fault"), ...costly];
}

// Buttons to lay along the slider, one for each fault and costly decision.
export function markButtons(moments, seats, onPick) {
  return moments.flatMap(({ round, lines }, index) =>
    lines
      .filter((line) => line.kind in MARK_TITLES)
      .map(({ kind, seat }) => {
        const title = `${MARK_TITLES[kind]} of ${seats[seat].name} in round ${round}`;
        const style = `left:${(100 * index) / (moments.length - 1)}%`;
        const attributes = {
          type: "button",
          class: `mark mark-${kind}`,
          style,
          title,
          "aria-label": title,
        };
        return html(
          "button",
          { ...attributes, onclick: () => onPick(index) },
          kind === "fault" ? "!" : "?",
        );
      }),
  );
}
