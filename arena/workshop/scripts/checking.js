// Check: what `arena check` finds, shown as soon as it is found.

import { html, scrollingTable, setChildren } from "../../report/scripts/dom.js";
import { counted, fixed, percent } from "../../report/scripts/words.js";
import { showResult } from "./code_page.js";
import { markLines } from "./editor_box.js";
import { botName } from "./lessons.js";
import { runJob } from "./python.js";
import { badEnding, finding, headline, makeProgress } from "./results.js";

const NO_VERDICT_ON_TIME =
  "A browser is slower than a contest's computer, so this says nothing about the time limit.";

// Also marks them in the editor.
export function problemList({ problems, slips }) {
  markLines(problems, slips);
  return [
    problems.length > 0 && headline("bad", `Your bot has ${counted(problems.length, "problem")}`),
    problems.map((problem) => finding(problem)),
    slips.map((slip) => finding(slip, "warning")),
  ];
}

function figures({ games, win_rate, adjusted_score, answers, against }) {
  const rows = against
    .filter((rival) => rival.games)
    .sort((a, b) => a.adjusted_points / a.games - b.adjusted_points / b.games)
    .map((rival) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, botName(rival.bot)),
        html("td", {}, html("meter", { value: rival.ahead / rival.games, "aria-hidden": "true" })),
        html("td", {}, `${rival.ahead} of ${rival.games}`),
      ),
    );
  const headings = [html("th", {}, "Against"), html("th", { colspan: 2 }, "You finished above it")];
  return [
    html(
      "p",
      {},
      `It won ${percent(win_rate)} of ${counted(games, "game")}, with ${fixed(adjusted_score, 1)} `,
      "points on average. That is only a rough idea. To be sure, press Compare.",
    ),
    scrollingTable({}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows)),
    html("p", { class: "note" }, "It answers: ", html("code", {}, answers.join(", "))),
  ];
}

function conclusion(findings) {
  const { ok, warnings, doubts, games } = findings;
  const good = doubts.length
    ? headline("unsure", "Your bot plays, but may not do what you meant")
    : headline("good", `Your bot is ready: no fault in ${counted(games, "game")}`);
  const notes = warnings.filter((warning) => !doubts.includes(warning));
  return [
    ok && good,
    problemList(findings),
    notes.map((note) => html("p", { class: "note" }, `Note on your bot: ${note}`)),
    ok && figures(findings),
    ok && html("p", { class: "note" }, NO_VERDICT_ON_TIME),
  ];
}

export async function check(code) {
  const progress = makeProgress("Loading your bot…");
  const found = html("div", { class: "stack-of" });
  let findings = null;
  let shown = "";
  showResult(found, progress.element);
  const ending = await runJob("check", { code }, (step) => {
    findings = step.findings;
    progress.show(`${counted(findings.games, "game")} played…`);
    // Drawing it again after each game would close what the reader has unfolded.
    const news = JSON.stringify([...findings.problems, ...findings.slips].map((it) => it.message));
    if (news !== shown) setChildren(found, ...problemList(findings));
    shown = news;
  });
  progress.element.remove();
  const trouble = badEnding(ending);
  if (trouble) found.prepend(...trouble);
  else setChildren(found, ...conclusion(findings));
}
