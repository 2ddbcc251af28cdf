// The plus and minus buttons on each land, and the tray that says what the change is worth.

import { runners } from "./answers.js";
import { byId, element } from "./dom.js";
import { applyToMine } from "./lists.js";
import { listed, playSettings, readSettings } from "./requests.js";
import { Runner } from "./runner.js";
import { askOnce, onServerBack } from "./server.js";
import * as state from "./state.js";

// Long enough to press minus and then plus before any game is played.
const PAUSE_MS = 250;
const tray = new Runner(byId("swap"), "compare");
const lands = runners.analysis.results;
let timer = null;

const rows = () => [...lands.querySelectorAll("[data-land]")];
const changes = () => new Map(Object.entries(state.getJson("changes", {})).filter(([, change]) => Number.isInteger(change)));
const asText = () =>
  [...changes()].sort((a, b) => a[1] - b[1]).map(([name, change]) => `${change > 0 ? "+" : "−"}${Math.abs(change)} ${name}`).join(", ");

function change(name, step) {
  const next = changes().set(name, (changes().get(name) ?? 0) + step);
  if (!next.get(name)) next.delete(name);
  state.set({ changes: state.asJson(Object.fromEntries(next)) });
}

/** A land that the deck lacks gets its own buttons, so that it can be taken back. */
function addRow(name) {
  const last = rows().at(-1);
  const row = last.cloneNode(true);
  Object.assign(row.dataset, { land: name, count: 0 });
  row.lastElementChild.replaceChildren(element("b", {}, name));
  for (const stepper of row.querySelectorAll("[data-step]")) {
    stepper.ariaLabel = `One ${stepper.dataset.step > 0 ? "more" : "fewer"} ${name}`;
  }
  last.after(row);
}

function showCounts() {
  const now = changes();
  for (const name of now.keys()) if (rows().length && !rows().some((row) => row.dataset.land === name)) addRow(name);
  for (const row of rows()) {
    const count = Number(row.dataset.count) + (now.get(row.dataset.land) ?? 0);
    if (!now.size && !count) row.remove();
    row.classList.toggle("changed", now.has(row.dataset.land));
    row.querySelector(".stepper b").textContent = count;
    row.querySelector("[data-step='-1']").ariaDisabled = count === 0;
  }
}

function follow() {
  const text = asText();
  // The changes are to the list that was analysed, so they wait while it is out of date.
  const isShown = Boolean(text) && runners.analysis.isFresh;
  byId("swap-changes").textContent = text;
  tray.root.hidden = !isShown;
  tray.want(isShown ? { decks: [listed("deck")], swaps: [text], ...playSettings() } : "", "");
  if (!text) tray.clear();
  if (isShown && tray.isUnasked) timer ??= setTimeout(ask, PAUSE_MS);
}

function ask() {
  timer = null;
  if (!tray.root.hidden && tray.isUnasked) tray.run();
}

async function addLand(form) {
  const error = byId("new-land-error");
  try {
    const { land } = await askOnce("land", { ...listed("deck"), ...readSettings(), land: form.elements["new-land"].value.trim() });
    error.textContent = "";
    form.reset();
    change(land, 1);
  } catch ({ message }) {
    error.textContent = message;
  }
  keepInSight(form);
}

/** The box works without them, so a failure is not shown. */
async function offerNames() {
  if (byId("known-lands").options.length) return;
  const { names = [] } = await askOnce("land-names", {}).catch(() => ({}));
  byId("known-lands").replaceChildren(...names.map((name) => new Option(name)));
}

function keepInSight(control) {
  const covered = control.getBoundingClientRect().bottom + 12 - (tray.root.hidden ? innerHeight : tray.root.getBoundingClientRect().top);
  if (covered > 0 && control.getBoundingClientRect().top < innerHeight) scrollBy(0, covered);
}

lands.addEventListener("click", ({ target }) => {
  if (!target.dataset.step || target.ariaDisabled === "true") return;
  target.focus({ preventScroll: true });
  change(target.closest("li").dataset.land, Number(target.dataset.step));
});
lands.addEventListener("submit", (event) => {
  event.preventDefault();
  addLand(event.target);
});
byId("swap-reset").addEventListener("click", () => {
  state.set({ changes: "" });
  byId("new-land")?.focus({ preventScroll: true });
});
byId("swap-apply").addEventListener("click", () => applyToMine({ swaps: asText() }, `Applied ${asText()}.`, tray));
// The tray grows as its answer comes, and must not come to cover the control in use.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--tray", `${tray.root.offsetHeight}px`);
  if (lands.contains(document.activeElement)) keepInSight(document.activeElement);
}).observe(tray.root);
document.addEventListener("results", () => {
  showCounts();
  if (rows().length) offerNames();
});
runners.analysis.root.addEventListener("painted", ({ target }) => target === runners.analysis.root && follow());
state.onChange(() => {
  showCounts();
  follow();
});
onServerBack(() => tray.forgetLoss() && follow());
