/** Dark or light: the system's choice until the user makes one. */

const STORED = "vttbridge:theme";

export function restoreTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(STORED) ?? "";
}

export function switchTheme() {
  const chosen = localStorage.getItem(STORED);
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem(STORED, isDark ? "light" : "dark");
  restoreTheme();
}
