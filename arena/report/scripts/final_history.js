// Keeps the browser's history in the order of the show, and remembers how far each step has got.

const VISITS_KEY = "quacks-final";
const HISTORY_WAIT_MS = 500;

// For each entry of the history, {followsOn, at}: whether the entry before it holds the step
// before, and how far its race or game has got. The address cannot say that while they run:
// see `makeControls`.
const stepVisits = storedVisits();
let nextVisit = {};
let noteProgress = () => {};

function storedVisits() {
  try {
    return JSON.parse(sessionStorage.getItem(VISITS_KEY)) ?? {};
  } catch {
    return {}; // The browser is set to store nothing, so a reload starts the step again.
  }
}

function storeVisits() {
  noteProgress();
  try {
    sessionStorage.setItem(VISITS_KEY, JSON.stringify(stepVisits));
  } catch {
    // See `storedVisits`.
  }
}

// The visit to the entry that the browser is at. The router has given each entry a name.
export function currentVisit() {
  const entry = JSON.stringify(history.state);
  stepVisits[entry] ??= nextVisit;
  nextVisit = {};
  return stepVisits[entry];
}

// Notes `progress()` in the visit when the step or the page is left.
export function rememberProgress(visit, progress, signal) {
  noteProgress = () => Object.assign(visit, { at: progress?.() });
  signal.addEventListener("abort", noteProgress);
}

export function goOnTo(address) {
  nextVisit = { followsOn: true };
  location.hash = address;
}

// Going back adds no entry, or the browser's Back would lead forward from there.
export function goBackTo(address, signal) {
  function replaceEntry() {
    nextVisit = { at: Infinity }; // A step that one comes back to is over.
    location.replace(address);
  }
  if (!currentVisit().followsOn) return replaceEntry();
  history.back();
  // A browser keeps only so many entries, and does nothing at the oldest.
  const timer = setTimeout(replaceEntry, HISTORY_WAIT_MS);
  signal.addEventListener("abort", () => clearTimeout(timer));
}

addEventListener("pagehide", storeVisits);
