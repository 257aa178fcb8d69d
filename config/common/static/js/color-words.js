// Every colour that a theme or a player may choose. docs/sentences.md explains the forms.

import { pgettext } from "./i18n.js";

/** @type {Record<string, string>} */
export const COLOR_WORDS = {
  red: pgettext("card adjective", "red"),
  green: pgettext("card adjective", "green"),
  purple: pgettext("card adjective", "purple"),
  brown: pgettext("card adjective", "brown"),
  orange: pgettext("card adjective", "orange"),
  yellow: pgettext("card adjective", "yellow"),
  cyan: pgettext("card adjective", "cyan"),
  blue: pgettext("card adjective", "blue"),
  pink: pgettext("card adjective", "pink"),
  black: pgettext("card adjective", "black"),
  grey: pgettext("card adjective", "grey"),
  white: pgettext("card adjective", "white"),
};
