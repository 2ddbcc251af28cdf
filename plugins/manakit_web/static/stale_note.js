// Says beside the control in use that the result in view no longer holds. On a phone that result is out of sight.

import { run, runners } from "./answers.js";
import { byId } from "./dom.js";
import * as state from "./state.js";
import { currentTab } from "./tabs.js";

const note = byId("stale-note");
let control = null;
let isPressing = false;

function update() {
  // Moving the page under a finger would make the press miss.
  if (isPressing) return;
  const runner = runners[currentTab()];
  const place = control?.closest(".fields, .inline, .editor, .either, .check") ?? control?.closest(".field");
  note.hidden = !(place && runner.staleness);
  if (note.hidden) return;
  if (place.nextElementSibling !== note) place.after(note);
  if (note.firstElementChild.textContent !== runner.staleness) note.firstElementChild.textContent = runner.staleness;
  note.lastElementChild.hidden = runner.again.hidden;
}

state.onChange((change) => {
  if (!change.isQuiet) control = change.control;
  update();
});
document.addEventListener("painted", update);
addEventListener("pointerdown", ({ target }) => (isPressing = !target.matches("select")), true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => setTimeout(() => ((isPressing = false), update())), true);
}
note.lastElementChild.addEventListener("click", () => run(currentTab()));
