// A view has titles and bots' names as they are stored. The page brings the reader's words for them.

/**
 * @param {Record<string, string> | undefined} words
 * @param {string} key
 */
const lookUp = (words, key) => (words && Object.hasOwn(words, key) ? words[key] : undefined);

/**
 * @param {View} view
 * @param {PageNames} page
 * @returns {View}
 */
export const withShownNames = (view, { titles, names }) => ({
  ...view,
  ruleset_name: lookUp(titles, view.ruleset) ?? view.ruleset_name,
  players: view.players.map((player) => withShownName(player, names)),
});

/**
 * @template {{name?: string, user_id?: number | null}} Named A player, or an event about one.
 * @param {Named} named
 * @param {PageNames["names"]} names
 * @returns {Named}
 */
export function withShownName(named, names) {
  const name = named.user_id ? undefined : lookUp(names, named.name ?? "");
  return name ? { ...named, name } : named;
}
