// One question to the person who plays by hand. Python has listed the legal answers.

import { chipIcon, chipName, inColorOrder } from "../../report/scripts/chips.js";
import { reference } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";
import { counted, percent } from "../../report/scripts/words.js";

const DRAW = 1;
const STOP = 0;

function choiceButton(label, onclick, key, kind) {
  const attributes = { type: "button", class: kind, "aria-keyshortcuts": key, onclick };
  const hint = key && html("kbd", { "aria-hidden": "true", translate: "no" }, key);
  return html("button", attributes, html("span", {}, label), hint);
}

function riskMeter({ chance }) {
  const level = chance === 0 ? "safe" : chance < 1 / 3 ? "risky" : "wild";
  return html(
    "div",
    { class: `risk ${level}`, style: `--chance:${Number(chance)}`, role: "status" },
    html("b", {}, percent(chance)),
    html("span", {}, "chance that the next chip explodes your pot"),
    html("i"),
  );
}

function drawOrStop({ scene, safe_answer }, answer) {
  return [
    riskMeter(scene),
    scene.pays && html("p", {}, `If you stop now: ${scene.pays}.`),
    html(
      "div",
      { class: "choices two" },
      choiceButton("Draw", () => answer(DRAW), "D", "main"),
      choiceButton("Stop", () => answer(STOP), "S"),
    ),
    safe_answer !== null &&
      choiceButton("Go on until there is a risk", () => answer(safe_answer, true), "A"),
  ];
}

function shop({ baskets, coins }, books, answer) {
  const picked = new Set();
  const holds = (basket, codes) => codes.every((code) => basket.includes(code));
  const bookOf = (code) => books.map((id) => reference.books[id]).find((it) => code in it.prices);
  const indexOfPicked = () =>
    baskets.findIndex((basket) => basket.length === picked.size && holds(basket, [...picked]));
  const buy = choiceButton("", () => answer(indexOfPicked()), "B", "main");

  function show() {
    for (const [code, button] of shelf) {
      button.setAttribute("aria-pressed", picked.has(code));
      button.disabled = !baskets.some((basket) => holds(basket, [...picked, code]));
    }
    buy.firstChild.textContent = `Buy ${[...picked].map(chipName).join(" and ") || "nothing"}`;
  }

  function chipButton(code) {
    const price = counted(bookOf(code).prices[code], "coin");
    function onclick() {
      if (!picked.delete(code)) picked.add(code);
      show();
    }
    return html("button", { type: "button", onclick }, chipIcon(code), html("small", {}, price));
  }

  const shelf = new Map(inColorOrder(new Set(baskets.flat())).map((it) => [it, chipButton(it)]));
  const rows = [...new Set([...shelf.keys()].map(bookOf))].map((book) => {
    const buttons = Object.keys(book.prices).map((code) => shelf.get(code));
    return html("li", {}, html("span", {}, buttons), html("small", {}, book.text));
  });
  show();
  return [
    html("p", { class: "till" }, html("b", {}, `You have ${counted(coins, "coin")}.`), buy),
    html("ul", { class: "shelf" }, rows),
  ];
}

function choiceList({ scene, choices, source, coins, points }, answer) {
  const buttons = choices.map((words, index) =>
    choiceButton(words, () => answer(index), index < 9 && String(index + 1)),
  );
  const either = `Take ${counted(points, "point")}, or buy chips with ${counted(coins, "coin")}.`;
  const rule = (reference.books[source] ?? reference.cards[source])?.text;
  return [
    scene.kind === "use_flask" && riskMeter(scene),
    scene.kind === "after_explosion" && html("p", {}, either),
    rule && html("p", {}, rule),
    html("div", { class: "choices" }, buttons),
  ];
}

// `answer(index, goesOnWhileSafe)` plays a choice.
export function questionCard(question, books, answer) {
  const { kind, question: text } = question.scene;
  const layouts = {
    should_draw: () => drawOrStop(question, answer),
    buy: () => shop(question, books, answer),
  };
  return [
    html("h2", {}, text),
    layouts[kind]?.() ?? choiceList(question, answer),
    html("p", { class: "note" }, question.meaning),
  ];
}
