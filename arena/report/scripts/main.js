// Says which page each address shows. links.js has the addresses.

import { markTeachersCopy, seatingNote } from "./audience.js";
import { botPage } from "./bot.js";
import { data } from "./data.js";
import { html } from "./dom.js";
import { readAddress } from "./links.js";
import { missingBotPage, missingGamePage } from "./missing.js";
import { overviewPage, overviewTitle } from "./overview.js";
import { replayPage } from "./replay.js";
import { startRouter } from "./router.js";
import { startThemeButton } from "./theme.js";

// Built once, so that its sorting and its windows last.
let overview = null;

function subpage(title, element) {
  const home = data.bots ? html("a", { href: "#/" }, overviewTitle()) : "";
  return { title, crumbs: [home, html("span", {}, title)], element };
}

async function gamePage(number, start, signal) {
  if (!data.games[number]) return subpage(`Game ${number}`, missingGamePage(number));
  const page = await replayPage(number, start, signal);
  page.append(seatingNote("That is why this page has no aliases, and not the game's number."));
  return subpage(data.hides_seating ? "A game" : `Game ${number}`, page);
}

function pageAt(address, signal) {
  const { bot: name, game, start } = readAddress(address);
  if (start) return gamePage(game, start, signal);
  if (!data.bots) return gamePage(Number(Object.keys(data.games)[0]), { moment: 0 }, signal);
  if (name) {
    const bot = data.bots.find((row) => row.bot === name);
    return subpage(name, bot ? botPage(bot) : missingBotPage(name));
  }
  overview ??= overviewPage();
  return { title: overviewTitle(), crumbs: [], element: overview };
}

markTeachersCopy();
startThemeButton();
startRouter(pageAt);
