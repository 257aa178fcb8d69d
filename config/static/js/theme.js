// A classic script in the head, so that the first paint already has the right theme.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  /** @param {string} theme "auto", "light" or "dark" */
  const show = (theme) => {
    root.dataset.theme = theme === "auto" ? (systemIsDark.matches ? "dark" : "light") : theme;
  };

  let chosen = "auto";
  try {
    chosen = JSON.parse(localStorage.getItem("preferences") ?? "{}").theme ?? chosen;
  } catch {
    // Storage is blocked.
  }
  show(chosen);
  systemIsDark.addEventListener("change", () => {
    show(chosen);
    document.dispatchEvent(new Event("palettechange"));
  });
  document.addEventListener("themechosen", (event) => {
    chosen = /** @type {CustomEvent<string>} */ (event).detail;
    show(chosen);
    document.dispatchEvent(new Event("palettechange"));
  });
}
