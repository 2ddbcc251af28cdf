// Ties the page together: the two lists, the settings and the four tabs.

import { Editor } from "./editor.js";
import { Runner } from "./runner.js";
import { buildOptions, describeChoices, numberIn, playSettings, readSettings } from "./settings.js";
import { Swaps } from "./swaps.js";

const byId = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];
const routes = { analysis: "analyze", question: "simulate", compare: "compare", build: "build" };
const runners = Object.fromEntries(Object.entries(routes).map(([id, route]) => [id, new Runner(byId(id), route)]));
const requests = {
  analysis: () => mine.listed,
  question: () => ({ ...mine.listed, cost: byId("cost").value, turn: numberIn("turn") }),
  compare: () => ({ decks: [mine.listed, other.listed] }),
  build: () => ({ ...mine.listed, ...buildOptions() }),
};
let current = "analysis";

const onRead = () => (byId("unknown-choice").hidden = !mine.hasUnknown && !other.hasUnknown);
const mine = new Editor("deck", "reading", "Your deck", {
  settings: readSettings,
  onRead,
  onEdit: () => expire("The list has changed since this result."),
  onNew: () => current === "analysis" && run("analysis"),
});
const other = new Editor("other", "other-reading", "The second list", {
  settings: readSettings,
  onRead,
  onEdit: () => runners.compare.expire("The list has changed since this result."),
  onNew: () => {},
});
const swaps = new Swaps(runners.analysis, () => ({ decks: [mine.listed], ...playSettings() }), useList);

function run(id) {
  if (id === "analysis") swaps.reset();
  if (mine.isEmpty) return runners[id].fail("There is no deck yet. Paste a list, open a file or pick an example.");
  if (byId("inputs").reportValidity()) runners[id].run({ ...requests[id](), ...playSettings() });
}

function expire(message) {
  swaps.reset();
  for (const runner of Object.values(runners)) runner.expire(message);
}

function choose(id) {
  current = id;
  for (const tab of tabs) {
    const chosen = tab.id === `tab-${id}`;
    tab.ariaSelected = chosen;
    tab.tabIndex = chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = !chosen;
  }
}

/** On a phone the results are below the inputs. */
function reveal() {
  const { top } = tabs[0].getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) tabs[0].parentElement.scrollIntoView();
}

function useList(text) {
  choose("analysis");
  tabs[0].focus({ preventScroll: true });
  mine.set(text);
  reveal();
}

for (const [nth, tab] of tabs.entries()) {
  tab.addEventListener("click", () => choose(tab.getAttribute("aria-controls")));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: nth - 1, ArrowRight: (nth + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to).focus();
    tabs.at(to).click();
  });
}

for (const id of Object.keys(routes)) {
  (id === "analysis" ? byId("inputs") : byId(id).querySelector("form")).addEventListener("submit", (event) => {
    event.preventDefault();
    choose(id);
    run(id);
    if (id === "analysis") reveal();
  });
}

// A setting that is out of range must be in view for the browser to point at it.
byId("inputs").addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
byId("inputs").addEventListener("change", ({ target }) => {
  if (target === mine.box) return;
  const answered = runners[current].hasResults;
  describeChoices();
  expire("The settings have changed since this result.");
  if (target.name === "format") mine.read();
  // A build is slow, so it waits to be asked for.
  if (!mine.isEmpty && (current === "analysis" || (answered && current !== "build"))) run(current);
});

byId("copy-mine").addEventListener("click", () => other.set(mine.box.value, null));
document.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.use) useList(byId(dataset.use).value);
  if (dataset.example) mine.set(JSON.parse(dataset.example).join("\n"), null);
  if (dataset.example) reveal();
});

// A file may be dropped anywhere. It is the second list only if dropped on that tab.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const target = byId("compare").contains(event.target) ? other : mine;
    for (const editor of [mine, other]) {
      editor.box.parentElement.classList.toggle("dropping", type === "dragover" && editor === target);
    }
    if (type === "drop") target.open(event.dataTransfer.files[0]);
  });
}

mine.read();
other.read();
if (!mine.isEmpty) run("analysis");
