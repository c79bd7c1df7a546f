// Compare: the games of `arena compare`, with its range drawn as it narrows.

import { data } from "../../report/scripts/data.js";
import { html, setChildren } from "../../report/scripts/dom.js";
import { counted, fixed, signed } from "../../report/scripts/words.js";
import { problemList } from "./checking.js";
import { setAdvice, showResult, showTab } from "./code_page.js";
import { reviewList } from "./costliest.js";
import { markLines } from "./editor_box.js";
import { botName, lessonAddress, noteBeaten } from "./lessons.js";
import { portrait } from "./portraits.js";
import { runJob } from "./python.js";
import { badEnding, finding, headline, makeProgress } from "./results.js";

const CONFETTI = 28;

// Where a lead is drawn, in percent. Small leads matter most, so large ones are squeezed.
const placeOf = (points) => 50 + 46 * Math.tanh(points / 6);

function makeDuel(rival) {
  const [own, theirs] = [html("span", {}, "–"), html("span", {}, "–")];
  const range = html("i", { class: "range", hidden: true });
  const element = html(
    "div",
    { class: "duel" },
    html("div", { class: "fighter theirs" }, portrait(rival.name), botName(rival.name), theirs),
    html(
      "div",
      { class: "scale", "aria-hidden": "true" },
      html("div", {}, range),
      html("small", {}, html("span", {}, "worse"), html("span", {}, "better")),
    ),
    html("div", { class: "fighter own" }, portrait(), html("b", {}, "Your bot"), own),
  );

  function show({ new: ours, old, points_difference: { low, high } }) {
    own.textContent = `${fixed(ours.adjusted_score, 1)} points`;
    theirs.textContent = `${fixed(old.adjusted_score, 1)} points`;
    range.hidden = false;
    Object.assign(range.style, { left: `${placeOf(low)}%`, right: `${100 - placeOf(high)}%` });
  }
  return { element, show };
}

function confetti() {
  const piece = (_, number) => html("i", { style: `--n:${number};--chance:${Math.random()}` });
  const pieces = Array.from({ length: CONFETTI }, piece);
  return html("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}

function verdictOn({ verdict }, name) {
  const headlines = {
    better: ["good", "You beat ", botName(name), "!"],
    worse: ["bad", botName(name), " is better. Try again!"],
    same: ["unsure", "No difference: your bot is as good as ", botName(name)],
  };
  return headline(...(headlines[verdict] ?? ["unsure", "Too close to tell"]));
}

function inFigures({ games, points_difference: { value, low, high } }) {
  return html(
    "p",
    { class: "note" },
    `The difference is ${signed(value, 2)} points a game (from ${signed(low, 2)} to ${signed(high, 2)}). `,
    `Both bots played the same ${counted(games, "game")}, and the luck is taken out.`,
  );
}

function nextLessonLink(boss) {
  const index = 1 + data.lessons.findIndex((lesson) => lesson.boss === boss);
  if (index === data.lessons.length) return html("p", {}, "That was the last boss. Well done!");
  const label = `Next lesson: ${data.lessons[index].title} →`;
  return html("p", {}, html("a", { class: "button main", href: lessonAddress(index) }, label));
}

function adviceButton({ costliest }) {
  const label = `See its ${counted(costliest.length, "costliest decision")} →`;
  const button = html("button", { type: "button", onclick: () => showTab("Advice", true) }, label);
  return costliest.length > 0 && html("p", {}, button);
}

export async function compare(code, rival) {
  const duel = makeDuel(rival);
  const progress = makeProgress("Loading the bots…");
  const [verdict, below] = [0, 1].map(() => html("div", { class: "stack-of" }));
  let soFar = null;
  showResult(duel.element, verdict, progress.element, below);

  function conclude(comparison, fault) {
    const beatsABoss = comparison.verdict === "better" && !("code" in rival);
    if (beatsABoss) {
      noteBeaten(rival.name, code);
      duel.element.append(confetti());
    }
    duel.show(comparison);
    duel.element.dataset.verdict = comparison.verdict;
    markLines(fault ? [fault] : []);
    setChildren(
      verdict,
      verdictOn(comparison, rival.name),
      inFigures(comparison),
      fault && finding(fault),
      beatsABoss && nextLessonLink(rival.name),
    );
  }

  const ending = await runJob("compare", { code, rival }, (step) => {
    if (step.findings) {
      duel.element.remove();
      setChildren(verdict, ...problemList(step.findings));
    }
    if (step.so_far) {
      soFar = step.so_far;
      duel.show(soFar);
      progress.show(`${counted(soFar.games, "game")} each. A small difference needs many…`);
    }
    if (step.comparison) conclude(step.comparison, step.fault);
    if (step.reviewed) progress.show("The expert looks for lost points…", step.reviewed);
    if (step.review) {
      setAdvice(...reviewList(step.review));
      setChildren(below, adviceButton(step.review));
    }
  });
  progress.element.remove();
  below.append(...(badEnding(ending) ?? []));
  if (soFar && !duel.element.dataset.verdict) below.append(inFigures(soFar));
  duel.element.dataset.verdict ??= "none";
}
