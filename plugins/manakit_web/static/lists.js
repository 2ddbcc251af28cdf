// The two lists and the collection, and the ways that a new one comes in.

import { runners } from "./answers.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { pickFile, textOf } from "./files.js";
import { remember, showRecent } from "./recent.js";
import * as state from "./state.js";
import { currentTab, revealResults } from "./tabs.js";
import { setWithUndo } from "./undo.js";

const examples = new Map([...document.querySelectorAll("[data-example]")].map((each) => [each, JSON.parse(each.dataset.example).join("\n")]));
const isExample = (text) => [...examples.values()].includes(text);

export const mine = new Editor("deck", "reading", {
  ofANewList: { list_id: "", spells: "", sideboard: "", hand: "", mulligans: "0", changes: "" },
  isReplaceable: isExample,
  onNew: () => currentTab() === "analysis" && revealResults(),
  onRead: ({ title, cards }) => {
    if (cards && !isExample(mine.box.value)) remember(title, cards);
    showChoices();
    document.dispatchEvent(new Event("deck-read"));
  },
});
const other = new Editor("other", "other-reading", { onRead: showChoices });

function showChoices() {
  // A box that is ticked stays in sight, as it has its effect.
  byId("unknown-choice").hidden = !(mine.reading.unknown || other.reading.unknown || state.isOn("allow_unknown"));
  showRecent((values, title) => mine.replace(values.deck, values.deck_name, `Opened ${title}.`, values));
}

/** Change only the lines concerned. `request` has `swaps`, or the list that mine `becomes`. */
export async function applyToMine(request, what, runner) {
  try {
    await mine.edit("change", request, what, { changes: "", hand: "", tab: "analysis" });
    byId("tab-analysis").focus({ preventScroll: true });
    revealResults();
  } catch (error) {
    runner.fail(error.message);
  }
}

async function openCollection(file) {
  try {
    setWithUndo({ collection: await textOf(file) }, `Opened ${file.name}.`, byId("collection"));
  } catch (error) {
    runners.build.fail(error.message);
  }
}

state.onChange(({ names }) => {
  if (names.includes("allow_unknown")) showChoices();
  if (names.some((name) => ["spells", "sideboard"].includes(name)) && !names.includes("deck") && mine.reading.cards) {
    remember(mine.reading.title, mine.reading.cards);
  }
});
for (const [link, text] of examples) {
  link.addEventListener("click", () => mine.replace(text, "", `Opened the example ${link.textContent}.`));
}
byId("copy-mine").addEventListener("click", () => other.replace(mine.box.value, "", "Copied your list into the second."));
byId("open-collection").addEventListener("click", () => pickFile(openCollection));
byId("build").addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.use) applyToMine({ becomes: byId(dataset.use).value }, "Applied the built lands.", runners.build);
});

// A file may be dropped anywhere. It is my list, unless it is dropped on the second list's tab or on the collection.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const isCollection = byId("owned").contains(event.target);
    const target = byId("compare").contains(event.target) ? other : mine;
    for (const editor of [mine, other]) {
      editor.box.parentElement.classList.toggle("dropping", type === "dragover" && editor === target && !isCollection);
    }
    const [file] = event.dataTransfer.files;
    if (type !== "drop" || !file) return;
    if (isCollection) openCollection(file);
    else target.open(file);
  });
}
