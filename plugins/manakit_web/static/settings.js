// The controls, as the keys of a request.

const byId = (id) => document.getElementById(id);
const controls = byId("inputs").elements;
// One seed for the whole visit, so that a changed list or setting plays the same draws.
const visitSeed = Math.floor(Math.random() * 1e6);

export const numberIn = (id) => (byId(id).value === "" ? undefined : Number(byId(id).value));

export function readSettings() {
  return { format: controls.format.value || undefined };
}

export function playSettings() {
  const objective = { name: controls.objective.value };
  for (const box of document.querySelectorAll("[data-objective]:not([hidden]) input")) {
    if (box.value.trim()) objective[box.dataset.option] = box.value;
  }
  return {
    ...readSettings(),
    allow_unknown: controls.allow_unknown.checked,
    draw: Boolean(controls.draw.value),
    lands_only: controls.lands_only.checked,
    mulligan: controls.mulligan.value,
    strategy: controls.strategy.value,
    objective,
    x: numberIn("x"),
    games: numberIn("games"),
    seed: numberIn("seed") ?? visitSeed,
  };
}

export function buildOptions() {
  const names = (id) => byId(id).value.split(";").map((name) => name.trim()).filter(Boolean);
  const lands = byId("land-count").value.match(/[0-9]+/g)?.map(Number);
  return {
    lands: lands && [lands[0], lands.at(-1)],
    swaps: numberIn("swaps"),
    min_basics: numberIn("min_basics"),
    budget: numberIn("budget"),
    keep: names("keep"),
    include: names("include"),
    exclude: names("exclude"),
    keep_utility: byId("keep-utility").checked,
  };
}

/** Show what goes with each choice: its description, and an objective's own options. */
export function describeChoices() {
  for (const id of ["mulligan", "strategy", "objective"]) {
    byId(`${id}-about`).textContent = controls[id].selectedOptions[0]?.title ?? "";
  }
  for (const field of document.querySelectorAll("[data-objective]")) {
    field.hidden = field.dataset.objective !== controls.objective.value;
  }
  byId("build-format").value = controls.format.value;
}

// The format matters most to a build, so it can be set there too.
byId("build-format").append(...[...controls.format.options].map((option) => option.cloneNode(true)));
byId("build-format").addEventListener("change", ({ target }) => {
  controls.format.value = target.value;
  controls.format.dispatchEvent(new Event("change", { bubbles: true }));
});
byId("seed").placeholder = visitSeed;
describeChoices();
