// Shows the page that the address names, and brings each page back as the reader left it.

const main = document.querySelector("main");
const viewRestorers = new Map();

// A name for this entry of the browser's history. One address can be in several.
function currentEntry() {
  if (!history.state) history.replaceState(Math.random(), "");
  return history.state;
}

// Notes the scrolling and the focus, and returns a function that restores them.
function rememberView() {
  const focused = document.activeElement;
  const boxes = [document.scrollingElement, ...main.querySelectorAll(".scrolls")];
  const offsets = boxes.map((box) => [box, box.scrollLeft, box.scrollTop]);
  return () => {
    if (main.contains(focused)) focused.focus({ preventScroll: true });
    for (const [box, left, top] of offsets) box.scrollTo(left, top);
  };
}

// `pageAt(address, signal)` gives {title, crumbs, element}. `signal` aborts when the reader leaves.
export function startRouter(pageAt) {
  let visit = new AbortController();
  let shownEntry = null;

  async function route() {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const entry = currentEntry();
    const { title, crumbs, element } = await pageAt(location.hash, signal);
    if (signal.aborted) return;
    viewRestorers.set(shownEntry, rememberView());
    shownEntry = entry;
    document.title = `${title} · Quacks Arena`;
    document.getElementById("crumbs").replaceChildren(...crumbs);
    main.replaceChildren(element);
    // In a notebook's frame, it must not take the keys from the cell that is being typed in.
    if (window === top || document.hasFocus()) main.focus({ preventScroll: true });
    scrollTo(0, 0);
    main.querySelector(".linked")?.scrollIntoView({ block: "nearest" });
    viewRestorers.get(entry)?.();
  }

  // The browser would scroll before the page is drawn.
  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  route();
}
