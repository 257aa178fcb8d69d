// The site serves every app's scripts from one folder, and they import each other accordingly.

import { existsSync } from "node:fs";

const FOLDERS = ["games", "tournaments", "accounts", "config/common"].map(
  (app) => new URL(`../../../${app}/static/js/`, import.meta.url),
);

/** Node's hook. Tests import a script of the site as "static/board.js". */
export function resolve(specifier, context, next) {
  const fromSite = FOLDERS.some((folder) => context.parentURL?.startsWith(folder.href));
  if (!fromSite && !specifier.startsWith("static/")) return next(specifier, context);
  const name = specifier.replace(/^static\//, "");
  const file = FOLDERS.map((folder) => new URL(name, folder)).find(existsSync);
  return next(file?.href ?? specifier, context);
}
