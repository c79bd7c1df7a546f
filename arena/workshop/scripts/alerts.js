// What is wrong with the workshop itself, said at the top of every page.

import { data } from "../../report/scripts/data.js";
import { html } from "../../report/scripts/dom.js";

const PATIENCE_MS = 45_000;

// Returns a function that takes the alert away again.
export function raiseAlert(...children) {
  const element = html("p", { class: "alert" }, children);
  document.getElementById("alerts").append(element);
  return () => element.remove();
}

function wayOut() {
  if (!data.cdn) return ["Load this page again. If that does not help, try a newer browser."];
  return [
    `It comes from ${new URL(data.cdn).host}. Is the internet on? Then load this page again. `,
    "If your school blocks that site, ask your teacher for the offline workshop: ",
    html("code", {}, data.hand_in ? "arena serve --offline" : "arena workshop --offline"),
  ];
}

// Resolves to what `loading` gives, or to null. A firewall may never answer, so a long wait is told.
export async function whileLoading(name, loading) {
  let removeAlert = () => {};
  const timer = setTimeout(() => {
    removeAlert = raiseAlert(html("b", {}, `${name} is slow to load. `), wayOut());
  }, PATIENCE_MS);
  try {
    return await loading;
  } catch (error) {
    const cause = html("small", { translate: "no" }, ` (${lastLine(error.message)})`);
    raiseAlert(html("b", {}, `${name} could not be loaded. `), wayOut(), cause);
    return null;
  } finally {
    clearTimeout(timer);
    removeAlert();
  }
}

export const lastLine = (text) => String(text).trim().split("\n").at(-1).slice(0, 300);
