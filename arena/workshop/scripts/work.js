// Keeps the student's code, its earlier versions and their progress in the browser.

import { data } from "../../report/scripts/data.js";
import { raiseAlert } from "./alerts.js";

// Several workshops may share a host.
const PREFIX = `quacks-workshop:${new URL("../..", import.meta.url).pathname}:`;
const THIS_TAB = Math.random().toString(36).slice(2);

// What the browser has refused to store. It lasts until the page is closed.
const unstored = new Map();
let hasWarned = false;

const changes = new EventTarget();
const announce = (key) => changes.dispatchEvent(new Event(key.split(":")[0]));

// Calls `listener` when this key, or one that starts with it and a colon, changes in any tab.
export const whenChanged = (key, listener) => changes.addEventListener(key, listener);

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) announce(key.slice(PREFIX.length));
});
addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());

export function recall(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    // The stored draft may be the only stored copy of a version that found no room.
    const waiting = [...unstored.keys()].filter((it) => it.startsWith("version:"));
    for (const version of key === "draft" ? waiting : []) {
      localStorage.setItem(PREFIX + version, JSON.stringify(unstored.get(version)));
      unstored.delete(version);
    }
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
    if (!hasWarned) raiseAlert("This browser cannot keep your work. Press Save before you leave.");
    hasWarned = true;
  }
  announce(key);
}

function keys() {
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unstored.keys()])];
  } catch {
    return [...unstored.keys()];
  }
}

// Oldest first. Each has a key of its own, so that two tabs never write over each other's.
export function versions() {
  return keys()
    .filter((key) => key.startsWith("version:"))
    .map((key) => ({ ...recall(key), key }))
    .filter((version) => version.code)
    .sort((a, b) => a.number - b.number || a.time - b.time);
}

// Keeps the code as a version, unless one has it already.
export function keepVersion(code) {
  const earlier = versions();
  if (!code.trim() || earlier.some((version) => version.code === code)) return;
  const number = (earlier.at(-1)?.number ?? 0) + 1;
  remember(`version:${number}:${THIS_TAB}`, { number, code, time: Date.now() });
}

export const draft = () => recall("draft")?.code ?? data.starter.code;

export function writeDraft(code) {
  const before = recall("draft");
  // What another tab or an earlier visit left may not have been on this screen at all.
  if (before && before.tab !== THIS_TAB) keepVersion(before.code);
  remember("draft", { code, tab: THIS_TAB });
}

export function replaceDraft(code) {
  if (recall("draft")) keepVersion(draft());
  writeDraft(code);
}

export function forget(key) {
  if (!unstored.delete(key)) localStorage.removeItem(PREFIX + key);
  announce(key);
}

export function forgetAll() {
  unstored.clear();
  keys().forEach(forget);
  location.reload();
}
