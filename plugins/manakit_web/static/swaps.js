// The plus and minus buttons on each land, and the tray that says what the change is worth.

import { Runner } from "./runner.js";

// Long enough to press minus and then plus before any game is played.
const PAUSE_MS = 250;

/** The box works without them, so a failure is not shown. */
async function offerNames(list) {
  if (list.options.length) return;
  const { lands = [] } = await fetch("api/lands").then((reply) => reply.json(), () => ({}));
  list.replaceChildren(...lands.map(({ name }) => new Option(name)));
}

export class Swaps {
  #changes = new Map();
  #timer = null;
  #decklist = null;

  /** `request` gives the deck and settings to try changes on; `apply` gets the changed list. */
  constructor(analysis, request, apply) {
    this.lands = analysis.results;
    this.request = request;
    this.runner = new Runner(document.getElementById("swap"), "compare");
    this.applyButton = document.getElementById("swap-apply");
    this.lands.addEventListener("click", ({ target }) => {
      if (!target.dataset.step || !analysis.hasResults || target.ariaDisabled === "true") return;
      this.#change(target.closest("li").dataset.land, Number(target.dataset.step));
    });
    this.lands.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = event.target.elements["new-land"].value.trim();
      const known = this.#rows().map((row) => row.dataset.land);
      if (!typed || !analysis.hasResults) return;
      this.#change(known.find((name) => name.toLowerCase() === typed.toLowerCase()) ?? this.#addRow(typed), 1);
      event.target.reset();
      event.target.scrollIntoView({ block: "nearest" });
    });
    this.lands.addEventListener("focusin", ({ target }) => target.id === "new-land" && offerNames(target.list));
    document.getElementById("swap-reset").addEventListener("click", () => {
      this.reset();
      document.getElementById("new-land")?.focus({ preventScroll: true });
    });
    this.applyButton.addEventListener("click", () => apply(this.#decklist));
  }

  reset() {
    this.#changes.clear();
    for (const row of this.#rows()) if (row.dataset.count === "0") row.remove();
    this.runner.results.replaceChildren();
    this.#update();
  }

  #rows() {
    return [...this.lands.querySelectorAll("[data-land]")];
  }

  /** A land that the deck lacks gets its own buttons, so that it can be taken back. */
  #addRow(name) {
    const last = this.#rows().at(-1);
    const row = last.cloneNode(true);
    Object.assign(row.dataset, { land: name, count: 0 });
    row.lastElementChild.replaceChildren(Object.assign(document.createElement("b"), { textContent: name }));
    for (const button of row.querySelectorAll("[data-step]")) {
      button.ariaLabel = `One ${button.dataset.step > 0 ? "more" : "fewer"} ${name}`;
    }
    last.after(row);
    return name;
  }

  #change(name, step) {
    this.#changes.set(name, (this.#changes.get(name) ?? 0) + step);
    if (!this.#changes.get(name)) this.#changes.delete(name);
    if (!this.#changes.size) this.runner.results.replaceChildren();
    this.#update();
  }

  #update() {
    for (const row of this.#rows()) {
      const change = this.#changes.get(row.dataset.land) ?? 0;
      const count = Number(row.dataset.count) + change;
      row.classList.toggle("changed", change !== 0);
      row.querySelector(".stepper b").textContent = count;
      row.querySelector("[data-step='-1']").ariaDisabled = count === 0;
    }
    const changes = [...this.#changes].sort((a, b) => a[1] - b[1]);
    const text = changes.map(([name, change]) => `${change > 0 ? "+" : "−"}${Math.abs(change)} ${name}`).join(", ");
    document.getElementById("swap-changes").textContent = text;
    this.runner.root.hidden = !text;
    this.runner.expire();
    this.applyButton.disabled = true;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.#try(text), PAUSE_MS);
  }

  #try(swap) {
    this.runner.run({ ...this.request(), swaps: [swap] }, ({ decklist }) => {
      if (decklist) [this.#decklist, this.applyButton.disabled] = [decklist, false];
    });
  }
}
