// The button for light and dark.

function switchTheme() {
  const { style } = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : systemIsDark;
  style.colorScheme = isDark ? "light" : "dark";
}

export function startThemeButton() {
  document.getElementById("theme").addEventListener("click", switchTheme);
}
