// Keeps a page up to date, and shows times in the reader's own zone. Forms work without it.

import { startThemeButton } from "./theme.js";

const [USUAL_PAUSE, PAUSE_WHILE_WAITING] = [3000, 1000];
const MS_BEFORE_SENDING_AGAIN = 10_000;

function showLocalTimes() {
  const style = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time")) {
    const more = time.closest(".deadline") && { year: "numeric", timeZoneName: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString("en", { ...style, ...more });
  }
}

// An element's id, or else a link's address, finds it again in the next markup.
function selectorOf(element) {
  if (element.id) return `#${CSS.escape(element.id)}`;
  return `a[href="${CSS.escape(element.getAttribute("href"))}"]`;
}

// The server has escaped all text in `markup`. The reader's focus, scrolling and folds stay.
function replaceContents(part, markup) {
  const noted = (selector, key) =>
    [...part.querySelectorAll(selector)].map((it) => [selectorOf(it), { [key]: it[key] }]);
  const states = [...noted("details", "open"), ...noted(".scrolls", "scrollLeft")];
  const focused = part.querySelector(":focus");
  part.innerHTML = markup;
  showLocalTimes();
  for (const [selector, state] of states) Object.assign(part.querySelector(selector) ?? {}, state);
  if (focused) (part.querySelector(selectorOf(focused)) ?? part).focus({ preventScroll: true });
}

function normalized(markup) {
  return Object.assign(document.createElement("template"), { innerHTML: markup }).innerHTML.trim();
}

// Somebody else has signed in. This page must not go on with their data.
function closePage() {
  const notice = document.getElementById("signed-out");
  notice.hidden = false;
  notice.parentElement.replaceChildren(notice);
}

async function keepUpToDate(part) {
  const { live, token } = part.dataset;
  const headers = token ? { "X-CSRFToken": token } : {};
  let shown = part.innerHTML.trim();
  for (;;) {
    const pause = part.querySelector(".tag.waiting") ? PAUSE_WHILE_WAITING : USUAL_PAUSE;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    const answer = await fetch(live, { headers }).catch(() => null);
    if (answer?.redirected) return location.assign(answer.url); // The token has ended.
    if (token && answer?.status === 400) return closePage();
    const text = answer?.ok && (await answer.text().catch(() => null));
    document.getElementById("offline").hidden = Boolean(text);
    const markup = text ? normalized(text) : shown;
    if (markup !== shown) replaceContents(part, markup);
    shown = markup;
  }
}

// A second click would send the form again, and hide the answer to the first.
function sendOnce(form) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < MS_BEFORE_SENDING_AGAIN) event.preventDefault();
    else sentAt = event.timeStamp;
  });
  addEventListener("pageshow", () => {
    sentAt = -Infinity;
  });
}

function refuseLargeFile({ target }) {
  const isTooLarge = target.files[0]?.size > Number(target.dataset.most);
  target.setCustomValidity(isTooLarge ? target.dataset.refusal : "");
  target.reportValidity();
}

// A browser has a clipboard for pages only over TLS, or on its own computer.
function offerCopy(button) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById("own-token").textContent);
    button.textContent = "Copied";
  });
}

startThemeButton();
document.querySelectorAll("#copy-token").forEach(offerCopy);
// The page with a new token answers a form, which a reload or the Back button must not send again.
if (document.getElementById("own-token")) history.replaceState(null, "", "/join");
document.querySelectorAll("[data-live]").forEach(keepUpToDate); // It notes the markup as it came.
showLocalTimes();
document.querySelectorAll("form[method=post]").forEach(sendOnce);
// Unlike a Refresh header, this keeps what follows # in the address.
if (document.getElementById("being-made")) setTimeout(() => location.reload(), 1500);
document.getElementById("file")?.addEventListener("change", refuseLargeFile);
