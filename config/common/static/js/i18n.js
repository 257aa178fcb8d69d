// Text in the page's language. The `module` template tag has loaded its translations.

/** @typedef {Record<string, string | number>} Values */

export const language = globalThis.document?.documentElement.lang || "en";
/** For `Intl`. Tercet's English is British. */
export const locale = language === "en" ? "en-GB" : language;

export const isRightToLeft = globalThis.document?.dir === "rtl";
const HEBREW_OR_ARABIC = /[\u0590-\u08ff]/;
const digits = new Intl.NumberFormat(locale, { useGrouping: false });

/**
 * @param {string} text
 * @param {Values} [values] For its placeholders, which look like %(name)s.
 */
export const gettext = (text, values) => fill(find(text, 1) ?? text, values);

/**
 * @param {string} context Tells messages with the same English apart.
 * @param {string} text
 * @param {Values} [values]
 */
export const pgettext = (context, text, values) =>
  fill(find(`${context}\x04${text}`, 1) ?? text, values);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count Chooses the form, and fills %(count)s.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  const size = Math.abs(count);
  return fill(find(one, size) ?? (size === 1 ? one : many), { count, ...values });
}

/**
 * @param {string} context
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export const npgettext = (context, one, many, count) =>
  fill(find(`${context}\x04${one}`, count) ?? (count === 1 ? one : many), { count });

/**
 * Await this before `import()` of a module whose many strings should not come with the page.
 * @param {string} module
 */
export async function loadStringsOf(module) {
  const loaded = globalThis.catalogues?.map(({ address }) => address);
  const wanted = loaded && new URL(module, loaded[0]).href;
  if (wanted && !loaded.includes(wanted)) await import(wanted);
}

/**
 * @param {string} key
 * @param {number} count
 */
function find(key, count) {
  for (const { messages, plural } of globalThis.catalogues ?? []) {
    const found = messages[key];
    if (found) return Array.isArray(found) ? found[plural(count)] : found;
  }
}

/**
 * @param {string} text
 * @param {Values} [values]
 */
const fill = (text, values = {}) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return isolated(typeof value === "number" ? numeral(value) : value);
  });

/** @param {number} value For people to read, with a true minus sign. */
export const numeral = (value) => digits.format(value).replace("-", "−");

/** @param {string} text Which then keeps its own direction, as in a `bdi` element. */
export const isolated = (text) =>
  text && (isRightToLeft || HEBREW_OR_ARABIC.test(text)) ? `\u2068${text}\u2069` : text;
