// A classic script in the head, so that the first paint already has the right colours.
{
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  /** @type {Partial<Preferences>} */
  let preferences = {};
  let [storageKey, otherKey] = ["preferences", "account-preferences"];
  try {
    // An account's come with the page. The offline page is the same for all, and reads a copy.
    const ofAccount = document.getElementById("preferences")?.textContent;
    if (ofAccount || ("forEverybody" in root.dataset && localStorage.getItem(otherKey)))
      [storageKey, otherKey] = [otherKey, storageKey];
    preferences = JSON.parse(ofAccount ?? localStorage.getItem(storageKey) ?? "{}");
    // Neither a guest nor an account leaves anything behind for the next person.
    localStorage.removeItem(otherKey);
    if (ofAccount) localStorage.setItem(storageKey, ofAccount);
  } catch {
    // Storage is blocked or damaged, so the defaults stand.
  }
  window.chosen = { preferences, storageKey };

  const show = () => {
    const { theme = "auto", palette = "standard", colors = [] } = preferences;
    root.dataset.theme = theme === "auto" ? (systemIsDark.matches ? "dark" : "light") : theme;
    root.dataset.palette = palette;
    for (const [index, { hex, word, letter }] of colors.entries()) {
      const parts = { "": hex, "-word": word, "-letter": `"${letter}"` };
      for (const [part, value] of Object.entries(parts))
        root.style.setProperty(`--color-${index}${part}`, palette === "own" ? value : "");
    }
    const page = getComputedStyle(root).getPropertyValue("--page");
    document.querySelector("[name=theme-color]")?.setAttribute("content", page);
    document.dispatchEvent(new Event("palettechange"));
  };

  show();
  systemIsDark.addEventListener("change", show);
  document.addEventListener("preferenceschange", (event) => {
    preferences = /** @type {CustomEvent<Preferences>} */ (event).detail;
    show();
  });
}
