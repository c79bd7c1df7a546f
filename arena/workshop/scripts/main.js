// Says which page each address shows.

import { data } from "../../report/scripts/data.js";
import { readAddress } from "../../report/scripts/links.js";
import { startRouter } from "../../report/scripts/router.js";
import { startThemeButton } from "../../report/scripts/theme.js";
import { BY_HAND_ADDRESS, byHandPage } from "./by_hand.js";
import { CODE_ADDRESS, codePage, openLesson } from "./code_page.js";
import { startEditor } from "./editor_box.js";
import { homePage } from "./home.js";
import { pressCheck, startTools } from "./tools.js";
import { gamePage } from "./watching.js";

async function pageAt(address, signal) {
  const { game, start } = readAddress(address);
  const lesson = Number(address.match(/^#\/lesson\/(\d+)$/)?.[1]) - 1;
  if (address === BY_HAND_ADDRESS) return { title: "Play", element: byHandPage(signal) };
  if (data.games[game]) {
    return { title: "A game", element: await gamePage(game, start, signal), hasTools: true };
  }
  if (!(start || lesson in data.lessons || address === CODE_ADDRESS)) {
    return { title: "Workshop", element: homePage() };
  }
  // The editor has one address. A lesson's leads to it, as does that of a game lost by a reload.
  history.replaceState(history.state, "", CODE_ADDRESS);
  if (lesson in data.lessons) openLesson(lesson);
  return { title: "Your bot", element: codePage, hasTools: true };
}

startThemeButton();
startTools();
startEditor(pressCheck);
startRouter(async (address, signal) => {
  const page = await pageAt(address, signal);
  if (!signal.aborted) document.getElementById("tools").hidden = !page.hasTools;
  return { ...page, crumbs: [] };
});
