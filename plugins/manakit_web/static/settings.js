// Showing what goes with each setting.

import { byId } from "./dom.js";
import { objectiveJudgesSpells } from "./requests.js";
import * as state from "./state.js";

// The format matters most to a build, so it can be set there too.
const format = byId("build-format");
format.append(...[...byId("format").options].map((option) => option.cloneNode(true)));
format.addEventListener("change", () => state.set({ format: format.value }, { control: format }));

state.onChange(({ isRestored }) => {
  for (const id of ["mulligan", "strategy", "objective"]) {
    byId(`${id}-about`).textContent = byId(id).selectedOptions[0]?.title ?? "";
  }
  for (const field of document.querySelectorAll("[data-objective]")) {
    field.hidden = field.dataset.objective !== state.get("objective");
  }
  format.value = state.get("format");
  byId("seed").placeholder = state.get("usual_seed");
  byId("own-question").hidden = objectiveJudgesSpells();
  byId("own-objective").textContent = state.get("objective");
  byId("cost-question").hidden = !objectiveJudgesSpells();
  // A setting that is in force must not come back folded away.
  const changed = isRestored ? state.snapshot() : {};
  for (const fold of document.querySelectorAll("form details")) {
    if ([...fold.querySelectorAll("[name]")].some(({ name }) => name in changed)) fold.open = true;
  }
});

byId("ask-about-cost").addEventListener("click", () => {
  state.set({ objective: byId("objective").querySelector("[data-judges-spells]").value });
  byId("cost").focus();
});
