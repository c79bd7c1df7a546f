// Shows the page that the address names: #/, #/bot/NAME or #/game/NUMBER/MOMENT.

import { botPage } from "./bot.js";
import { data } from "./data.js";
import { html } from "./dom.js";
import { botAddress } from "./links.js";
import { overviewPage } from "./overview.js";
import { replayPage } from "./replay.js";

let visit = new AbortController();

function pageAt(address, signal) {
  const [, kind, ...rest] = address.split("/");
  const [number, moment] = rest.map((part) => Number.parseInt(part, 10) || 0);
  const onlyGame = !data.bots && Object.keys(data.games)[0];
  if (onlyGame || (kind === "game" && data.games[number])) {
    return [`Game ${onlyGame || number}`, replayPage(onlyGame || number, moment ?? 0, signal)];
  }
  const bot = kind === "bot" && data.bots.find((one) => botAddress(one) === address);
  return bot ? [bot.bot, botPage(bot)] : ["", overviewPage()];
}

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [title, pending] = pageAt(location.hash, signal);
  const page = await pending;
  if (signal.aborted) return;
  const home = data.bots && title ? html("a", { href: "#/" }, "Standings") : "";
  document.title = `${title || "Standings"} · Quacks Arena`;
  document.getElementById("crumbs").replaceChildren(home, html("span", {}, title));
  const main = document.querySelector("main");
  main.replaceChildren(page);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function switchTheme() {
  const { style } = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : systemIsDark;
  style.colorScheme = isDark ? "light" : "dark";
}

document.getElementById("theme").addEventListener("click", switchTheme);
addEventListener("hashchange", route);
route();
