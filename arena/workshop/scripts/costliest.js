// Where a bot loses points. Each costly decision opens as `arena why` shows it, and can be asked again.

import { html, setChildren } from "../../report/scripts/dom.js";
import { adviceList } from "../../report/scripts/review.js";
import { sceneCard } from "../../report/scripts/scene.js";
import { counted } from "../../report/scripts/words.js";
import { problemList } from "./checking.js";
import { codeToTry, markLines } from "./editor_box.js";
import { runJob } from "./python.js";
import { badEnding, finding, makeProgress } from "./results.js";
import { addressOfDecision } from "./watching.js";

function answerLines({ printed, fault, says, is_good, differences }) {
  markLines(fault ? [fault] : []);
  const onTheWay = `It answered ${counted(differences, "earlier decision")} differently, but that game stays as it was.`;
  return [
    printed && [html("small", {}, "It prints:"), html("pre", { tabindex: 0 }, printed)],
    fault ? finding(fault) : html("p", { class: `finding ${is_good ? "good" : "warning"}` }, says),
    differences > 0 && html("p", { class: "note" }, onTheWay),
  ];
}

function costlyDecision(decision) {
  const answer = html("div", { class: "stack-of answer", role: "status" });

  async function ask() {
    setChildren(answer, makeProgress("Asking your bot…").element);
    const ending = await runJob("ask", { ...decision.moment, code: codeToTry() }, (step) => {
      const lines = step.findings ? problemList(step.findings) : answerLines(step.answer);
      setChildren(answer, ...lines);
      actions.scrollIntoView({ block: "nearest" });
    });
    const trouble = badEnding(ending);
    if (trouble) setChildren(answer, ...trouble);
  }

  const actions = html(
    "p",
    { class: "actions" },
    html("button", { type: "button", onclick: ask }, "Ask again"),
    html("small", {}, "after you change your code."),
    html("a", { class: "watch", href: addressOfDecision(decision) }, "See it in the game"),
  );
  const ontoggle = ({ target }) => target.open && !answer.hasChildNodes() && ask();
  return html(
    "details",
    { class: "decision", ontoggle },
    html("summary", {}, `In ${decision.says}.`),
    sceneCard(decision.scene),
    answer,
    actions,
  );
}

export function reviewList({ games, habits, costliest }) {
  const basis = `By the expert's estimate, in ${counted(games, "game")}. It judges the decision, not the luck.`;
  return [
    html("h2", {}, "Where your bot loses points"),
    html("p", { class: "note" }, basis),
    habits.length > 0 ? adviceList(habits) : html("p", {}, "No habit costs it much."),
    costliest.length > 0 && html("h3", {}, "Its costliest decisions"),
    costliest.map(costlyDecision),
  ];
}
