// A classic script in the head, so that the first paint already has the right colours.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  /** @type {Partial<Preferences>} */
  let preferences = JSON.parse(document.getElementById("preferences")?.textContent ?? "{}");
  let inBrowserOnly = false;
  try {
    const stored = localStorage.getItem("preferences");
    if (stored && !Object.keys(preferences).length) {
      preferences = JSON.parse(stored);
      inBrowserOnly = true;
    }
  } catch {
    // Storage is blocked or damaged, so the defaults stand.
  }
  window.chosen = { preferences, inBrowserOnly };

  const show = () => {
    const { theme = "auto", palette = "standard", colors = [] } = preferences;
    root.dataset.theme = theme === "auto" ? (systemIsDark.matches ? "dark" : "light") : theme;
    root.dataset.palette = palette;
    for (const [index, { hex, word, letter }] of colors.entries()) {
      const parts = { "": hex, "-word": word, "-letter": `"${letter}"` };
      for (const [part, value] of Object.entries(parts))
        root.style.setProperty(`--color-${index}${part}`, palette === "own" ? value : "");
    }
    document.dispatchEvent(new Event("palettechange"));
  };

  show();
  systemIsDark.addEventListener("change", show);
  document.addEventListener("preferenceschange", (event) => {
    preferences = /** @type {CustomEvent<Preferences>} */ (event).detail;
    show();
  });
}
