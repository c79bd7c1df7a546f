// Keeps a page up to date, and shows times in the reader's own zone. Forms work without it.

import { startThemeButton } from "./theme.js";

const [USUAL_PAUSE, PAUSE_WHILE_WAITING] = [3000, 1000];

function showLocalTimes() {
  const style = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time")) {
    const more = time.closest(".deadline") && { year: "numeric", timeZoneName: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString("en", { ...style, ...more });
  }
}

// The server has escaped all text in `markup`. What the reader has unfolded stays so.
function replaceContents(part, markup) {
  const open = [...part.querySelectorAll("details[open]")].map((details) => details.id);
  part.innerHTML = markup;
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  showLocalTimes();
}

async function keepUpToDate(part) {
  let lastMarkup;
  for (;;) {
    const pause = part.querySelector(".waiting") ? PAUSE_WHILE_WAITING : USUAL_PAUSE;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    const answer = await fetch(part.dataset.live).catch(() => null);
    if (answer?.redirected) return location.assign(answer.url); // The sign-in has ended.
    const markup = answer?.ok && (await answer.text().catch(() => null));
    document.getElementById("offline").hidden = Boolean(markup);
    if (markup && markup !== lastMarkup) replaceContents(part, markup);
    lastMarkup = markup;
  }
}

function refuseLargeFile({ target }) {
  const isTooLarge = target.files[0]?.size > Number(target.dataset.most);
  target.setCustomValidity(isTooLarge ? target.dataset.refusal : "");
  target.reportValidity();
}

startThemeButton();
showLocalTimes();
document.querySelectorAll("[data-live]").forEach(keepUpToDate);
// Unlike a Refresh header, this keeps what follows # in the address.
if (document.getElementById("being-made")) setTimeout(() => location.reload(), 1500);
document.getElementById("file")?.addEventListener("change", refuseLargeFile);
