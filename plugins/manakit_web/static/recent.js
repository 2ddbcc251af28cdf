// The lists that were used lately, a click away.

import { button, byId } from "./dom.js";
import * as state from "./state.js";
import { load, store } from "./storage.js";

const KEPT = 12;
const SHOWN = 5;
// What belongs to a list. Its id outlasts edits, so that they do not each make a new entry.
const OF_A_LIST = ["list_id", "deck", "deck_name", "spells", "sideboard"];

const stored = () => [load("recent")].flat().filter((each) => each?.values?.deck);

/** `cards` are the list's names, counts and whether each is a land. */
export function remember(title, cards) {
  if (!state.get("list_id")) state.set({ list_id: `${Date.now()}` }, { isQuiet: true });
  const values = Object.fromEntries(OF_A_LIST.map((name) => [name, state.get(name)]));
  const spells = cards.filter(([, , isLand]) => !isLand).sort((a, b) => b[1] - a[1]);
  title ||= values.deck_name || spells.slice(0, 2).map(([name]) => name).join(", ") || "Lands";
  const others = stored().filter((each) => each.values.list_id !== values.list_id && each.values.deck !== values.deck);
  store("recent", [{ title, values }, ...others].slice(0, KEPT));
}

export function showRecent(use) {
  const others = stored().filter(({ values }) => values.list_id !== state.get("list_id")).slice(0, SHOWN);
  const links = others.map(({ title, values }) => button(title, () => use(values, title), { className: "link", title }));
  byId("recent").hidden = !links.length;
  byId("recent").replaceChildren(byId("recent").firstElementChild, ...links);
}

// An old link or Back brings a list as it once was, which must not take the place of its later edits.
state.onChange(({ isRestored }) => {
  const saved = isRestored && stored().find(({ values }) => values.list_id === state.get("list_id"));
  if (saved && saved.values.deck !== state.get("deck")) state.set({ list_id: "" }, { isQuiet: true });
});
