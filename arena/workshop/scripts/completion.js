// Completes `view.` and what follows from it, and the names of a bot's functions.

import { pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { data } from "../../report/scripts/data.js";

// What these variables hold in nearly every bot.
const USUAL_NAMES = {
  view: "View",
  me: "PlayerView",
  player: "PlayerView",
  opponent: "PlayerView",
  chip: "Chip",
  space: "Space",
};

const MOST_WANTED = ["me", "round", "explosion_chance", "white_total"];

// The members of what a path such as `view.me.pot[-1]` leads to.
function membersOf(path) {
  const [first, ...steps] = path.match(/\[[^\]]*\]|\w+/g);
  let found = { type: USUAL_NAMES[first] };
  for (const step of steps) {
    const members = data.classes[found?.type];
    found = step.startsWith("[") ? { type: found?.item } : members?.find((it) => it.name === step);
  }
  return data.classes[found?.type] ?? [];
}

function completeMember(context) {
  const typed = context.matchBefore(/\b[A-Za-z_]\w*(\.\w+|\[[^[\]]*\])*\.\w*/);
  if (!typed || /String|Comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name))
    return null;
  const dot = typed.text.lastIndexOf(".");
  const options = membersOf(typed.text.slice(0, dot)).map((member) => ({
    label: member.name,
    type: member.arguments === null ? "property" : "method",
    detail: member.arguments === null ? "" : `(${member.arguments})`,
    info: member.meaning,
    boost: MOST_WANTED.includes(member.name) ? 1 : 0,
  }));
  return { from: typed.from + dot + 1, options, validFor: /^\w*$/ };
}

function completeFunction(context) {
  const typed = context.matchBefore(/^def \w*/);
  if (!typed || context.pos < context.state.doc.lineAt(context.pos).to) return null;
  const options = Object.entries(data.functions).map(([name, meaning]) => ({
    label: name,
    type: "function",
    apply: `${name}(view, choices):`,
    info: meaning,
  }));
  return { from: typed.from + "def ".length, options, validFor: /^\w*$/ };
}

export const botCompletion = [completeMember, completeFunction].map((autocomplete) =>
  pythonLanguage.data.of({ autocomplete }),
);
