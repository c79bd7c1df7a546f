// Hand in: uploads the editor's code to the league, and shows the server's trial of it.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { counted } from "../../report/scripts/words.js";
import { showResult } from "./code_page.js";
import { headline, setChildren } from "./results.js";
import { recall, remember } from "./work.js";

const PAUSE_MS = 1000;
const NO_ANSWER = "The server does not answer. Your code is safe. Try again in a minute.";

export const signedInAs = html("small", { class: "member" });

async function ask(address, options) {
  const answer = await fetch(address, options)
    .then(
      (response) => response.json(),
      () => null,
    )
    .catch(() => null);
  return answer ?? { error: NO_ANSWER, isSilent: true };
}

async function learnWho() {
  const who = await ask(data.hand_in);
  if (!who.error) {
    if (who.name && !recall("member")) remember("member", who.name);
    setChildren(signedInAs, who.name && ["as ", html("bdi", { translate: "no" }, who.name)]);
  }
  return who;
}

export function startHandIn() {
  addEventListener("focus", learnWho); // Signing in happens in another tab.
  learnWho();
}

const refusal = (...text) => [headline("bad", "Not handed in"), html("p", {}, text)];

async function followTrial(version, element) {
  let trial;
  do {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    trial = await ask(`${data.hand_in}/${version}`);
  } while (element.isConnected && (trial.is_waiting || trial.isSilent));
  if (trial.error) return setChildren(element, html("p", {}, trial.error));
  const late = `It is ${counted(trial.days_late, "day")} late.`;
  setChildren(
    element,
    trial.is_waiting
      ? html("p", {}, "Its trial is on your page.")
      : headline(trial.plays ? "good" : "bad", trial.plays ? "It plays" : "It does not play"),
    trial.days_late > 0 && html("p", { class: "finding warning" }, late),
    trial.findings && html("pre", { class: "trial", tabindex: 0 }, trial.findings),
  );
}

export async function handIn(code) {
  const { name, csrf_token, error } = await learnWho();
  if (error) return showResult(...refusal(error));
  if (!name) {
    const link = html("a", { href: "/sign-in", target: "_blank" }, "Sign in");
    return showResult(...refusal(link, " with your token. Then come back, and press Hand in."));
  }
  // On a shared computer, this work may be that of whoever was signed in before.
  if (name !== recall("member")) {
    remember("member", name);
    const now = [
      html("bdi", { translate: "no" }, name),
      " is signed in now, and somebody else was before. ",
    ];
    return showResult(
      ...refusal(now, "If that is you, and this is your code, press Hand in again."),
    );
  }
  const body = new FormData();
  body.append("csrf_token", csrf_token);
  body.append("file", new Blob([code]), "bot.py");
  const stored = await ask(data.hand_in, { method: "POST", body });
  const ownPage = html("a", { href: "/me" }, "your page");
  if (stored.isSilent) {
    const advice = html(
      "p",
      {},
      "It may have arrived. Look at ",
      ownPage,
      ", or hand it in again.",
    );
    return showResult(headline("unsure", "The server did not answer"), advice);
  }
  if (stored.error) return showResult(...refusal(stored.error));
  const trial = html("div", { class: "stack-of" }, html("p", {}, "The server is trying it…"));
  showResult(
    headline("good", "Handed in for ", html("bdi", { translate: "no" }, name)),
    html("p", { class: "note" }, `It is version ${stored.version} on `, ownPage, "."),
    trial,
  );
  followTrial(stored.version, trial);
}
