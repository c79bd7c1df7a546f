// Hand in: uploads the editor's code to the league, and shows the server's trial of it.

import { html, setChildren } from "../../report/scripts/dom.js";
import { counted } from "../../report/scripts/words.js";
import { showResult } from "./code_page.js";
import { askLeague } from "./league.js";
import { headline } from "./results.js";
import { recall, remember } from "./work.js";

const PAUSE_MS = 1000;

export const signedInAs = html("small", { class: "member" });

const person = (name) => html("bdi", { translate: "no" }, name);
const ownPage = () => html("a", { href: "/me" }, "your page");
const refusal = (...text) => [headline("bad", "Not handed in"), html("p", {}, text)];

async function learnWho() {
  const who = await askLeague();
  if (!who.error) {
    if (who.name && !recall("member")) remember("member", who.name);
    setChildren(signedInAs, who.name && ["as ", person(who.name)]);
  }
  return who;
}

export function startHandIn() {
  addEventListener("focus", learnWho); // Signing in happens in another tab.
  learnWho();
}

function trialVerdict({ is_waiting, plays, problems }) {
  if (is_waiting) return headline("unsure", "It waits for its trial");
  if (plays && !problems) return headline("good", "It plays");
  const advice = ["Press Check, repair it, and hand it in again."];
  if (!plays) return [headline("bad", "It does not play"), problems > 0 && html("p", {}, advice)];
  return [
    headline("bad", `It has ${counted(problems, "problem")}, but it plays for you now`),
    html("p", {}, advice, " Or go back to an earlier version on ", ownPage(), "."),
  ];
}

async function followTrial(version, element) {
  let trial;
  do {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    trial = await askLeague(`/${version}`);
  } while (element.isConnected && (trial.is_waiting || trial.isSilent));
  if (trial.error) return setChildren(element, html("p", {}, trial.error));
  const late = `It is ${counted(trial.days_late, "day")} late.`;
  setChildren(
    element,
    trialVerdict(trial),
    trial.days_late > 0 && html("p", { class: "finding warning" }, late),
    trial.findings && html("pre", { class: "trial", tabindex: 0 }, trial.findings),
  );
}

// Resolves to what the student is to see.
async function send(code) {
  const { name, csrf_token, error } = await learnWho();
  if (error) return refusal(error);
  if (!name) {
    const link = html("a", { href: "/sign-in", target: "_blank" }, "Sign in");
    return refusal(link, " with your token. Then come back, and press Hand in.");
  }
  // On a shared computer, this work may be that of whoever was signed in before.
  if (name !== recall("member")) {
    remember("member", name);
    const advice = "If that is you, and this is your code, press Hand in again.";
    return refusal(person(name), ` is signed in now, and somebody else was before. ${advice}`);
  }
  const body = new FormData();
  body.append("csrf_token", csrf_token);
  body.append("file", new Blob([code]), "bot.py");
  const stored = await askLeague("", { method: "POST", body });
  if (stored.isSilent) {
    const advice = ["It may have arrived. Look at ", ownPage(), ", or hand it in again."];
    return [headline("unsure", "The server did not answer"), html("p", {}, advice)];
  }
  if (stored.error) return refusal(stored.error);
  const trial = html("div", { class: "stack-of" }, html("p", {}, "The server is trying it…"));
  followTrial(stored.version, trial);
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
