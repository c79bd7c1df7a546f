// Sizes text to the space that it has. No text in the show is smaller than 1rem.

import { html } from "./dom.js";

// Gives the frame the largest text that fits, up to `largest` rem, and says whether any does.
// A word is broken only if the smallest text does not fit otherwise.
export function fitText(frame, largest) {
  frame.classList.add("measured");
  const fits = tryTextSizes(frame, largest);
  frame.classList.remove("measured");
  return fits;
}

function tryTextSizes(frame, largest) {
  function fitsAt(size, overflowWrap) {
    Object.assign(frame.style, { fontSize: `${size}rem`, overflowWrap });
    return frame.scrollWidth <= frame.clientWidth && frame.scrollHeight <= frame.clientHeight;
  }
  if (!fitsAt(1, "anywhere")) return false;
  for (let tenths = 10 * largest; tenths >= 10; tenths--) {
    if (fitsAt(tenths / 10, "normal")) return true;
  }
  return fitsAt(1, "anywhere");
}

// A frame that takes the space that the screen leaves. `fit(frame)` runs whenever that changes.
export function fittedFrame(fit, ...contents) {
  const frame = html("div", { class: "fitted" }, ...contents);
  new ResizeObserver(() => frame.isConnected && fit(frame)).observe(frame);
  return frame;
}
