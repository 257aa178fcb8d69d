// Shows the page's times in the visitor's own zone.

import { locale } from "./i18n.js";
import { preferences } from "./preferences.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  date: { dateStyle: "medium" },
  full: { dateStyle: "medium", timeStyle: "short" },
  time: { timeStyle: "short" },
  weekday_time: { weekday: "long", hour: "numeric", minute: "2-digit" },
};

export function showTimes() {
  const timeZone = preferences.time_zone || undefined;
  for (const time of document.querySelectorAll("time")) {
    const style = STYLES[time.dataset.style ?? ""];
    if (style)
      time.textContent = new Date(time.dateTime).toLocaleString(locale, { ...style, timeZone });
  }
}
