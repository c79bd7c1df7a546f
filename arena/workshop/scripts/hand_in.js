// Hand in: uploads the editor's code to the league, and shows the server's trial of it.

import { html, setChildren } from "../../report/scripts/dom.js";
import { counted } from "../../report/scripts/words.js";
import { showResult } from "./code_page.js";
import { askLeague } from "./league.js";
import { headline } from "./results.js";
import { recall, remember } from "./work.js";

const PAUSE_MS = 1000;
const TRYING = "The server is trying it…";
const VERDICT_KINDS = { better: "good", worse: "bad" };

// Whose this page is. Another tab may change the name that the browser remembers.
let owner = null;

export const signedInAs = html("small", { class: "member" });

const person = (name) => html("bdi", { translate: "no" }, name);
const ownPage = () => html("a", { href: "/me" }, "your page");
const refusal = (...text) => [headline("bad", "Not handed in"), html("p", {}, text)];

async function learnWho() {
  const who = await askLeague();
  if (!who.error) {
    if (who.name && !recall("member")) remember("member", who.name);
    owner ??= recall("member");
    setChildren(signedInAs, who.name && ["as ", person(who.name)]);
  }
  return who;
}

export function startHandIn() {
  addEventListener("focus", learnWho); // Signing in happens in another tab.
  learnWho();
}

function trialOutcome({ plays, problems }) {
  if (plays && !problems) return headline("good", "It plays");
  const advice = ["Press Check, repair it, and hand it in again."];
  if (!plays) return [headline("bad", "It does not play"), problems > 0 && html("p", {}, advice)];
  return [
    headline("bad", `It has ${counted(problems, "problem")}, but it plays for you now`),
    html("p", {}, advice, " Or go back to an earlier version on ", ownPage(), "."),
  ];
}

function trialSoFar(trial) {
  if (trial.is_waiting) {
    return [html("p", {}, trial.loads ? "It loads. Now it plays some games…" : TRYING)];
  }
  const late = `It is ${counted(trial.days_late, "day")} late.`;
  const verdict = html("div", { class: "verdict" });
  return [
    trialOutcome(trial),
    trial.days_late > 0 && html("p", { class: "finding warning" }, late),
    verdict,
    trial.plays && html("p", {}, "Its place in the standings is on ", ownPage(), "."),
    trial.findings && html("pre", { class: "trial", tabindex: 0 }, trial.findings),
  ];
}

function showVerdict(element, { verdict, verdict_text }) {
  const text = verdict && headline(VERDICT_KINDS[verdict] ?? "unsure", verdict_text);
  setChildren(element, text || (verdict_text && html("p", {}, verdict_text)));
}

// The token ties the questions to this sign-in, so the page never shows another member's trial.
async function followTrial(version, token, element) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (!element.isConnected) return;
    const trial = await askLeague(`/${version}`, { headers: { "X-CSRFToken": token } });
    if (trial.isSilent) continue;
    if (trial.error) return setChildren(element, html("p", {}, trial.error));
    if (!element.querySelector(".verdict")) setChildren(element, ...trialSoFar(trial));
    if (trial.is_waiting) continue;
    showVerdict(element.querySelector(".verdict"), trial);
    if (!trial.awaits_verdict) return;
  }
}

function howToGetIn(canJoin) {
  const link = (href, label) => html("a", { href, target: "_blank" }, label);
  const ways = canJoin
    ? [link("/join", "Join"), " with the class code, or ", link("/sign-in", "sign in")]
    : [link("/sign-in", "Sign in")];
  return refusal(ways, " with your token. Then come back, and press Hand in.");
}

// On a shared computer, this work may be that of whoever was signed in before.
function askIfTheirs(name, code) {
  function onclick() {
    owner = name;
    remember("member", name);
    handIn(code);
  }
  return [
    ...refusal(person(name), " is signed in now, and somebody else was before. Is this your code?"),
    html("p", {}, html("button", { type: "button", onclick }, "Yes, send it as ", person(name))),
  ];
}

// Resolves to what the student is to see.
async function send(code) {
  const { name, csrf_token, can_join, error } = await learnWho();
  if (error) return refusal(error);
  if (!name) return howToGetIn(can_join);
  if (name !== owner || name !== recall("member")) return askIfTheirs(name, code);
  const body = new FormData();
  body.append("csrf_token", csrf_token);
  body.append("file", new Blob([code]), "bot.py");
  const stored = await askLeague("", { method: "POST", body });
  if (stored.isSilent) {
    const advice = ["It may have arrived. Look at ", ownPage(), ", or hand it in again."];
    return [headline("unsure", "The server did not answer"), html("p", {}, advice)];
  }
  if (stored.error) return refusal(stored.error);
  const trial = html("div", { class: "stack-of" }, html("p", {}, TRYING));
  followTrial(stored.version, csrf_token, trial);
  const where = [`. It is version ${stored.version} on `, ownPage(), "."];
  return [
    html("p", { role: "status" }, html("b", {}, "Handed in for ", person(name)), where),
    trial,
  ];
}

export async function handIn(code) {
  showResult(html("p", {}, "Sending your code…"), html("progress", { "aria-label": "Sending" }));
  showResult(...(await send(code)));
}
