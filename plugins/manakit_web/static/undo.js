// Changes that the page makes to a list, and the bar that takes them back.

import { byId } from "./dom.js";
import * as state from "./state.js";

const steps = [];

function showLast() {
  byId("undo").hidden = !steps.length;
  byId("undo-what").textContent = steps.at(-1)?.what ?? "";
}

export function forgetUndo() {
  steps.length = 0;
  showLast();
}

/** As `state.set`. `what` is a sentence that says what was done. */
export function setWithUndo(values, what, control) {
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, state.get(name)]));
  // Filling an empty box loses nothing, and the bar would only be in the way.
  if ((before.deck ?? Object.values(before)[0]).trim()) steps.push({ before, what });
  showLast();
  state.set(values, { isStep: true, control });
}

byId("undo-button").addEventListener("click", () => {
  const { before } = steps.pop();
  showLast();
  state.set(before, { isStep: true });
  if (!steps.length) byId("analyse").focus({ preventScroll: true });
});
byId("undo-close").addEventListener("click", forgetUndo);

// Undo must not take away what has been typed since, or what Back has brought.
state.onChange(({ names, isTyping, isRestored }) => {
  if (isRestored || (isTyping && steps.some(({ before }) => names[0] in before))) forgetUndo();
});
