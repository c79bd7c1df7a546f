// Watch: one game in the report's replay viewer.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { decisionAddress, gameAddress } from "../../report/scripts/links.js";
import { replayPage } from "../../report/scripts/replay.js";
import { problemList } from "./checking.js";
import { CODE_ADDRESS, showResult } from "./code_page.js";
import { codeToTry, markLines } from "./editor_box.js";
import { runJob } from "./python.js";
import { badEnding, finding, headline, makeProgress } from "./results.js";

const SPEED = 2;

export const newSeed = () => String(1 + Math.floor(Math.random() * 99_999));

function addGame(game) {
  const number = Object.keys(data.games).length + 1;
  data.games[number] = game;
  return number;
}

// The address of a costly decision in its game.
export function addressOfDecision({ game, event, says }) {
  const number = addGame({ ...game, costliest: [{ seat: 0, event, says }] });
  return decisionAddress({ game: number, seat: 0, event: Number(event) });
}

export async function watch(code, rival, seed = newSeed()) {
  const progress = makeProgress("Playing a game…");
  let last = null;
  showResult(progress.element);
  const ending = await runJob("watch", { code, rival, seed }, (step) => {
    last = step;
  });
  const trouble = badEnding(ending) ?? (last.findings && problemList(last.findings));
  if (trouble) return progress.element.replaceWith(html("div", { class: "stack-of" }, ...trouble));
  const { game, faults, command } = last;
  const address = gameAddress(addGame({ ...game, rival, seed, command, faults: faults.length }));
  markLines(faults);
  progress.element.replaceWith(
    html(
      "div",
      { class: "stack-of" },
      faults.length > 0 && headline("bad", "Your bot had a fault in this game"),
      faults.map((fault) => finding(fault)),
      html("p", {}, html("a", { class: "watch", href: address }, "See the game again")),
    ),
  );
  location.hash = address;
}

function seedForm({ rival, seed, command }) {
  const input = html("input", { value: seed, size: 8, maxlength: 200, required: true });
  function onsubmit(event) {
    event.preventDefault();
    watch(codeToTry(), rival, input.value);
  }
  // The viewer takes digits and Space as its own keys.
  const keepKeys = (event) => event.stopPropagation();
  return html(
    "form",
    { class: "seed", onsubmit, onkeydown: keepKeys, onkeyup: keepKeys },
    html("label", {}, "Seed ", input),
    html("button", {}, "Play this seed"),
    html("small", {}, "The same game in a terminal: ", html("code", {}, command)),
  );
}

// A print is on its side for one moment only. This keeps those so far in sight.
function makePrintLog() {
  const text = html("pre", { tabindex: 0 });
  const element = html("div", { class: "print-log" }, html("small", {}, "Printed so far"), text);

  function show(moments, index) {
    const isOwnPrint = ({ kind, seat }) => kind === "printed" && seat === 0;
    const printsIn = ({ lines }) => lines.filter(isOwnPrint).map(({ says }) => says);
    const told = moments.slice(0, index + 1).flatMap((moment, at) => {
      const heading = moment.round === moments[at - 1]?.round ? [] : [`--- round ${moment.round}`];
      return [...heading, ...printsIn(moment)];
    });
    element.hidden = !moments.some(({ lines }) => lines.some(isOwnPrint));
    text.textContent = told.join("\n");
    text.scrollTop = text.scrollHeight;
  }
  return { element, show };
}

export async function gamePage(number, start, signal) {
  const game = data.games[number];
  const log = makePrintLog();
  const page = await replayPage(number, start, signal, { onShow: log.show, isStored: false });
  page.querySelector(".side.seat-0").append(log.element);
  const back = html("a", { class: "button", href: CODE_ADDRESS }, "← Your code");
  page.querySelector(".controls").prepend(back);
  if (game.faults) {
    const text = "Your bot had a fault in this game. Each ! on the slider shows one.";
    page.querySelector(".top").before(html("p", { class: "finding error" }, text));
  }
  if (game.seed) page.querySelector(".sides").after(seedForm(game));
  if (start.moment === 0 && !signal.aborted) {
    page.querySelector(".controls select").value = log.element.hidden ? SPEED : 1;
    page.querySelector(".controls .play").click();
  }
  return page;
}
