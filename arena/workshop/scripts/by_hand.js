// A game against `house`, on the replay's board. Python plays it, and says what is asked.

import { data, eventsOf, reference } from "../../report/scripts/data.js";
import { html, setChildren } from "../../report/scripts/dom.js";
import { momentsOf } from "../../report/scripts/moments.js";
import { CODE_ADDRESS } from "./code_page.js";
import { botName, prose } from "./lessons.js";
import { makeLiveBoard } from "./live_board.js";
import { portrait } from "./portraits.js";
import { runJob } from "./python.js";
import { questionCard } from "./question.js";
import { badEnding, headline } from "./results.js";
import { newSeed } from "./watching.js";
import { recall, remember } from "./work.js";

export const BY_HAND_ADDRESS = "#/play";

const FIRST_SEED = "60"; // Its first cards are easy, and ask nothing.
const RULES = `${reference.rules_version} ${data.options}`;

// What has happened to the person, the newest round first. Draws are left out: the pot shows them.
function diary(moments) {
  const { round } = moments.at(-1);
  const told = moments.filter((moment) => moment.round >= round - 1 && moment.phase !== "brewing");
  return [round, round - 1].map((number) => {
    const lines = told.filter((it) => it.round === number).flatMap((it) => it.lines);
    const own = lines.filter(({ seat }) => seat === 0).map(({ says }) => html("li", {}, says));
    const title = html("h3", {}, `Your round ${number}`);
    return own.length > 0 && [title, html("ul", { class: "says" }, own)];
  });
}

function welcomeCard(onStart) {
  return [
    portrait("house"),
    html("p", {}, "You play against the bot ", botName("house"), ". It never takes a risk."),
    html("button", { type: "button", class: "main", onclick: onStart }, "Start the game"),
  ];
}

function endCard([own, house], onNewGame) {
  const results = { [-1]: ["good", "You win!"], 0: ["unsure", "A tie"], 1: ["bad", "You lose"] };
  return [
    portrait(own.place <= house.place ? "" : "house"),
    headline(...results[Math.sign(own.place - house.place)]),
    html("p", {}, `${own.score} points to ${house.score}. Now teach a bot to play.`),
    html("a", { class: "button main", href: CODE_ADDRESS }, "Write a bot →"),
    html("button", { type: "button", onclick: onNewGame }, "Play again"),
  ];
}

export function byHandPage(signal) {
  const table = html("div", { class: "replay" });
  const card = html("div", { class: "question", tabindex: -1 });
  const notes = html("div", { class: "diary" });
  const restart = html("button", { type: "button", hidden: true, onclick: giveUp }, "New game");
  const page = html("div", { class: "by-hand" }, table, html("aside", {}, card, notes, restart));
  // Under other rules, the same answers would be another game, or none.
  const isBegun = recall("game")?.rules === RULES;
  let game = isBegun ? recall("game") : { seed: FIRST_SEED, answers: [] };
  let board = null;
  let requests = 0;
  let round = 0;
  let roundOnAuto = 0; // The round in which the person said to go on until there is a risk.

  function newGame() {
    [game, board, roundOnAuto] = [{ seed: newSeed(), answers: [] }, null, 0];
    advance();
  }

  function giveUp() {
    if (confirm("End this game, and start a new one?")) newGame();
  }

  function answer(index, goesOnWhileSafe) {
    game = { ...game, answers: [...game.answers, index] };
    if (card.querySelector(".shelf")) scrollTo(0, 0); // A long shop may have hidden the pots.
    if (goesOnWhileSafe) roundOnAuto = round;
    advance();
  }

  async function show({ game: played, question }, isCurrent) {
    const events = await eventsOf(played);
    const moments = momentsOf(events, []);
    if (!isCurrent()) return;
    if (!board) {
      board = makeLiveBoard(played.seats, events[0]);
      setChildren(table, board.elements);
    }
    round = moments.at(-1).round;
    // After every white, the flask would be a beginner's first and most frequent question.
    const mayBeSkipped = roundOnAuto === round || question?.scene.kind === "use_flask";
    const isSkipped = question && mayBeSkipped && question.safe_answer !== null;
    await board.catchUp(moments, played.seats, isSkipped);
    if (!isCurrent()) return;
    if (isSkipped) return answer(question.safe_answer);
    roundOnAuto = 0;
    setChildren(notes, ...diary(moments));
    const parts = question
      ? questionCard(question, events[0].books, answer)
      : endCard(played.seats, newGame);
    setChildren(card, ...parts);
    restart.hidden = !question;
    card.inert = false;
    card.focus({ preventScroll: true });
  }

  async function advance() {
    const request = ++requests;
    const isCurrent = () => request === requests && !signal.aborted;
    card.inert = true;
    remember("game", { ...game, rules: RULES });
    const ending = await runJob(
      "play_by_hand",
      { seed: game.seed, answers: game.answers },
      (step) => show(step, isCurrent),
    );
    const trouble = isCurrent() && badEnding(ending);
    if (!trouble) return;
    setChildren(card, ...trouble);
    restart.hidden = false;
  }

  function begin() {
    setChildren(card, portrait("house"), html("p", {}, "Python is starting…"), html("progress"));
    advance();
  }

  function onKey({ key, ctrlKey, metaKey, altKey }) {
    if (card.inert || ctrlKey || metaKey || altKey || !/^[a-z1-9]$/i.test(key)) return;
    card.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`)?.click();
  }

  document.addEventListener("keydown", onKey, { signal });
  const rules = [html("h1", {}, "The game in a minute"), prose(data.introduction)];
  setChildren(table, html("section", { class: "panel" }, rules));
  if (isBegun) begin();
  else setChildren(card, welcomeCard(begin));
  return page;
}
