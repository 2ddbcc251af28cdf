// The state, as the keys of each request. A request that is not ready to be sent is instead a sentence that says why.

import { byId } from "./dom.js";
import { get, getJson, isOn } from "./state.js";

const number = (name) => (get(name) === "" ? undefined : Number(get(name)));
const text = (name) => get(name).trim() || undefined;
const names = (name) => get(name).split(";").map((each) => each.trim()).filter(Boolean);

export const handSize = Number(document.body.dataset.handSize);
export const objectiveJudgesSpells = () => "judgesSpells" in byId("objective").selectedOptions[0].dataset;

export const listed = (name) => ({
  deck: get(name),
  name: get(`${name}_name`) || (name === "deck" ? "Your deck" : "The second list"),
});

export const readSettings = () => ({ format: text("format"), sideboard: get("sideboard").trim() });

export function playSettings() {
  const objective = { name: get("objective") };
  for (const box of document.querySelectorAll("[data-option]")) {
    const isItsOwn = box.closest("[data-objective]").dataset.objective === objective.name;
    if (isItsOwn && box.value.trim()) objective[box.dataset.option] = box.value;
  }
  return {
    ...readSettings(),
    spells: getJson("spells", {}),
    allow_unknown: isOn("allow_unknown"),
    draw: get("draw") === "yes",
    lands_only: isOn("lands_only"),
    against: get("against").trim(),
    mulligan: text("mulligan"),
    strategy: get("strategy"),
    objective,
    x: number("x"),
    games: number("games"),
    seed: number("seed") ?? number("usual_seed"),
  };
}

function question() {
  if (!objectiveJudgesSpells()) return {};
  if (!text("cost")) return "Write a cost or a card’s name under “Pay”.";
  return { cost: text("cost"), turn: number("turn"), drawn: isOn("drawn") || undefined };
}

function hand() {
  const cards = getJson("hand", []);
  const missing = handSize - cards.length;
  if (missing > 0) return `Pick ${missing} more card${missing > 1 ? "s" : ""}, or deal a hand.`;
  return { hand: cards.toSorted(), mulligans: number("mulligans") };
}

function build() {
  const lands = get("land_count").match(/[0-9]+/g)?.map(Number);
  return {
    lands: lands && [lands[0], lands.at(-1)],
    swaps: number("swaps"),
    min_basics: number("min_basics"),
    budget: number("budget"),
    keep: names("keep"),
    include: names("include"),
    exclude: names("exclude"),
    keep_utility: isOn("keep_utility"),
    collection: text("collection") && get("collection"),
  };
}

const QUESTIONS = {
  analysis: () => ({ with_sideboard: isOn("with_sideboard") }),
  question,
  hand,
  count: () => (isOn("either_side") ? { draw: undefined } : {}),
  compare: () => (text("other") ? { decks: [listed("deck"), listed("other")] } : "Give a second list."),
  build,
};

export function requestFor(tab) {
  if (!text("deck")) return "There is no deck yet. Paste a list, open a file or pick an example.";
  const own = QUESTIONS[tab]();
  if (typeof own === "string") return own;
  return { ...(own.decks ? {} : listed("deck")), ...playSettings(), ...own };
}
