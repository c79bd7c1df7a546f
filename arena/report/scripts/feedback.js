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

const ownVersion = data.occasion.version > 0 && `Version ${data.occasion.version}`;
const occasion = [...data.occasion.names, data.occasion.date, ownVersion].filter(Boolean);
const isUnfinished = data.occasion.games < data.occasion.planned_games;

function gradePanel() {
  if (!data.grade) return "";
  const { grade, best, reason } = data.grade;
  const title = grade ? `Your grade: ${grade} of ${best}` : "Your grade";
  return panel(title, "", html("p", {}, reason));
}

// What is wrong with the reader's work, and what they can do.
function explanationPanel() {
  if (!data.explanation) return "";
  const { heading, details, older_version, steps } = data.explanation;
  const items = steps.map(({ text, command }) =>
    html("li", {}, text, command && html("pre", {}, command)),
  );
  return html(
    "section",
    { class: "panel explanation" },
    html("h2", {}, heading),
    details && html("pre", {}, details),
    older_version > 0 &&
      html(
        "p",
        {},
        `Your older bot played: version ${older_version}. This page is about that bot.`,
      ),
    html("h3", {}, "What to do"),
    html("ol", {}, items),
  );
}

function unfinishedPanel() {
  if (!isUnfinished) return "";
  const { games, planned_games } = data.occasion;
  const counts = `${games.toLocaleString("en")} of its ${counted(planned_games, "game")}`;
  const text = `This contest is not finished. This page counts ${counts}, so results can change.`;
  return html("p", { class: "panel unfinished" }, text);
}

function leftOutPage({ bot, notes, late }) {
  const lateness = late ? ["It was handed in late."] : [];
  return html("div", { class: "page" }, html("h1", {}, bot), notesPanel([...lateness, ...notes]));
}

function playedPage() {
  const page = botPage(data.bots[data.own]);
  page.append(seatingNote("That is why the replays call each of the others “an opponent”."));
  return page;
}

function introduction() {
  if (data.left_out) return "You did not play in this contest.";
  const { bots, run, alias } = data;
  const facts = [
    `Your feedback, from a contest of ${counted(bots.length, "bot")}.`,
    run.against.length > 0 && `Each played against ${run.against.join(", ")}.`,
    `Other students have made-up names. In this contest, yours is ${alias}.`,
  ];
  return facts.filter(Boolean).join(" ");
}

function ownPage() {
  const page = data.left_out ? leftOutPage(data.left_out) : playedPage();
  const heading = page.querySelector("h1");
  const lead = html("p", { class: "lead" }, introduction());
  const parts = occasion.map((part) => html("span", {}, part));
  heading.before(html("p", { class: "occasion" }, parts));
  heading.after(lead, unfinishedPanel(), gradePanel(), explanationPanel());
  return page;
}

// A narrow tab shows only the start of its title, so the occasion comes first.
const titled = (part) =>
  [...occasion, isUnfinished && "not finished", part].filter(Boolean).join(" · ");

async function feedbackAt(address, signal) {
  const { game, start } = readAddress(address);
  if (data.left_out || !start) {
    return { title: titled("Your feedback"), crumbs: [], element: ownPage() };
  }
  const name = `Game ${game}`;
  return {
    title: titled(name),
    crumbs: [html("a", { href: "#/" }, "Your feedback"), html("span", {}, name)],
    element: await (data.games[game] ? replayPage(game, start, signal) : missingGamePage(game)),
  };
}

startThemeButton();
startRouter(feedbackAt);
