// The lessons, and the ladder of their bosses.

import { data } from "../../report/scripts/data.js";
import { folded, html } from "../../report/scripts/dom.js";
import { portrait } from "./portraits.js";
import { recall, remember, whenChanged } from "./work.js";

const OTHER_RULES =
  "Your class has its own starter or rules. So your code, or what a chip does, may not be as in " +
  "this lesson. The tab Reference is always right.";

export const lessonAddress = (index) => `#/lesson/${index + 1}`;
export const botName = (name) => html("b", { translate: "no" }, name);

const winnerOver = (boss) => recall(`beaten:${boss}`);
const isBeaten = (boss) => winnerOver(boss) !== null;
export const noteBeaten = (boss, code) => remember(`beaten:${boss}`, code);

// The highest boss that this code has beaten. Each boss remembers only its latest winner.
export const bossBeatenBy = (code) =>
  data.lessons.findLast(({ boss }) => winnerOver(boss) === code)?.boss;

// Only the lessons' own texts come here, which the arena has made from Markdown.
export function prose(markup) {
  const element = html("div", { class: "prose" });
  element.innerHTML = markup;
  return element;
}

// `shown()` gives the index of the lesson that is open, if any is.
export function makeLadder(shown = () => null) {
  const element = html("ol", { class: "ladder", "aria-label": "Lessons" });

  function rung({ boss, title }, index) {
    const label = `Lesson ${index + 1}: ${title}. Boss: ${boss}${isBeaten(boss) ? ", beaten" : ""}`;
    const attributes = {
      href: lessonAddress(index),
      class: isBeaten(boss) && "beaten",
      title: label,
      "aria-label": label,
      "aria-current": index === shown() && "step",
    };
    return html("li", {}, html("a", attributes, portrait(boss), botName(boss)));
  }

  const show = () => element.replaceChildren(...data.lessons.map(rung));
  whenChanged("beaten", show);
  show();
  return { element, show };
}

export function lessonPane(index) {
  const { title, boss, about_boss, text, task, hints, solution } = data.lessons[index];
  return [
    html("h1", {}, html("small", {}, `Lesson ${index + 1}`), " ", title),
    prose(text),
    html(
      "section",
      { class: "task" },
      portrait(boss),
      html("h2", {}, "Beat ", botName(boss)),
      html("p", { class: "note" }, about_boss),
      prose(task),
    ),
    !data.fits_the_lessons && html("p", { class: "note" }, OTHER_RULES),
    hints.map((hint, number) => folded(`Hint ${number + 1}`, prose(hint))),
    solution && folded("A solution", html("pre", { tabindex: 0 }, solution)),
  ];
}
