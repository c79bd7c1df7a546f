// One student's own page, and the games that it links to.

import { seatingNote } from "./audience.js";
import { botPage, notesPanel } from "./bot.js";
import { data } from "./data.js";
import { html, panel } from "./dom.js";
import { readAddress } from "./links.js";
import { missingGamePage } from "./missing.js";
import { replayPage } from "./replay.js";
import { startRouter } from "./router.js";
import { startThemeButton } from "./theme.js";
import { counted } from "./words.js";

function gradePanel() {
  if (!data.grade) return "";
  const { grade, best, reason } = data.grade;
  const title = grade ? `Your grade: ${grade} of ${best}` : "Your grade";
  return panel(title, "", html("p", {}, reason));
}

function leftOutPage({ bot, reason, notes, late }) {
  return html(
    "div",
    { class: "page" },
    html("h1", {}, bot),
    html("p", { class: "lead" }, "Your bot did not play."),
    gradePanel(),
    panel("Why", "", html("pre", {}, reason)),
    notesPanel(late ? ["It was handed in late.", ...notes] : notes),
    panel(
      "What to do",
      "",
      html("p", {}, "Fix it, and try it on your own computer before you hand it in:"),
      html("pre", {}, "arena check my_bot.py"),
    ),
  );
}

function ownPage() {
  const { bots, run, own } = data;
  const facts = [
    `Your feedback, from a contest of ${counted(bots.length, "bot")}.`,
    run.against.length > 0 && `Each played against ${run.against.join(", ")}.`,
    run.total_games < run.planned_games && "Not all games are played yet.",
    `Other students have made-up names. To them, you are ${data.alias}.`,
  ];
  const page = botPage(bots[own]);
  const lead = html("p", { class: "lead" }, facts.filter(Boolean).join(" "));
  page.querySelector("h1").after(lead, gradePanel());
  page.append(seatingNote("That is why the replays call each of the others “an opponent”."));
  return page;
}

async function feedbackAt(address, signal) {
  const { game, start } = readAddress(address);
  if (data.left_out || !start) {
    const element = data.left_out ? leftOutPage(data.left_out) : ownPage();
    return { title: "Your feedback", crumbs: [], element };
  }
  const title = `Game ${game}`;
  return {
    title,
    crumbs: [html("a", { href: "#/" }, "Your feedback"), html("span", {}, title)],
    element: await (data.games[game] ? replayPage(game, start, signal) : missingGamePage(game)),
  };
}

startThemeButton();
startRouter(feedbackAt);
