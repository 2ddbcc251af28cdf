// Keeping the state in the address, for links and for Back, and in the browser, for the next visit.

import { byId } from "./dom.js";
import * as state from "./state.js";
import { load, store } from "./storage.js";

const VERSION = "1";
// A collection longer than this is kept in the browser alone, as an address cannot hold it.
const LONGEST_IN_LINK = 100_000;
// Browsers limit how often an address may change.
const PAUSE_MS = 400;
let timer = null;

const isTooLong = (values) => values.collection?.length > LONGEST_IN_LINK;

function link() {
  const values = state.snapshot();
  if (isTooLong(values)) values.collection = "";
  return `#${new URLSearchParams({ v: VERSION, ...values })}`;
}

function fromLink() {
  const { v, ...values } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (v !== VERSION) return null;
  // Only one that was left out is there and empty.
  if (values.collection === "") values.collection = load("state")?.collection ?? "";
  return values;
}

function keep(isStep) {
  clearTimeout(timer);
  timer = null;
  store("state", state.snapshot());
  if (link() !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", link());
}

async function copyLink() {
  keep(false);
  const status = byId("link-status");
  const less = isTooLong(state.snapshot()) ? ", all but the collection, which is too long" : "";
  status.textContent = await navigator.clipboard?.writeText(location.href).then(
    () => `Copied, with the lists and settings${less}.`,
    () => null,
  );
  status.textContent ||= `Copy this page’s address: it holds the lists and settings${less}.`;
}

export function startKeeping() {
  state.onChange(({ isStep, isTyping }) => {
    byId("link-status").textContent = "";
    if (!isTyping) return keep(isStep);
    timer ??= setTimeout(() => keep(false), PAUSE_MS);
  });
  // Whatever was typed must be in the address before a click or a key can leave it.
  for (const type of ["pointerdown", "focusout", "beforeunload"]) addEventListener(type, () => timer && keep(false), true);
  addEventListener("popstate", () => state.restore(fromLink() ?? state.snapshot()));
  byId("copy-link").addEventListener("click", copyLink);
  // One seed serves every run, so that a changed list or setting plays the same draws.
  state.restore({ usual_seed: `${Math.floor(Math.random() * 1e6)}`, ...(fromLink() ?? load("state")) });
}
