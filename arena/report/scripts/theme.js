// The button for light and dark. The choice is kept for the next visit, where the browser allows.

const THEME_KEY = "quacks-arena-theme";

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // A sandboxed frame has no storage, and a browser may deny it to any page.
  }
}

function switchTheme() {
  const { style } = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : systemIsDark;
  style.colorScheme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, style.colorScheme));
}

function showKeptTheme() {
  const kept = withStorage((storage) => storage.getItem(THEME_KEY));
  if (kept) document.documentElement.style.colorScheme = kept;
}

export function startThemeButton() {
  showKeptTheme();
  // It may be switched in another tab, or on a later page from which Back returns to this one.
  for (const event of ["storage", "pageshow"]) addEventListener(event, showKeptTheme);
  document.getElementById("theme").addEventListener("click", switchTheme);
}
