// A classic script in the head, so that the first paint already has the right colours.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  /** @type {Partial<Preferences>} */
  let preferences = {};
  try {
    // An account's come with the page. The browser keeps only a guest's.
    const ofAccount = document.getElementById("preferences")?.textContent;
    preferences = JSON.parse(ofAccount ?? localStorage.getItem("preferences") ?? "{}");
    // Whoever has logged in leaves nothing behind for the next person.
    if (ofAccount) localStorage.removeItem("preferences");
  } catch {
    // Storage is blocked or damaged, so the defaults stand.
  }
  window.chosen = { preferences };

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
