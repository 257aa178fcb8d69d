// Keeps a projected season's table up to date, without moving the place that it has scrolled to.

import { byId } from "./dom.js";

const REFRESH_MS = 15_000;

async function refresh() {
  // While the server is away, the last table stays on show.
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("season-table");
  const shown = byId("season-table");
  if (fresh && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
}

setInterval(() => document.hidden || refresh(), REFRESH_MS);
