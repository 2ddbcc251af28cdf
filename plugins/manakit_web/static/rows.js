// One row of the analysis: its own cost, turn, X or "not cast", and a game in which it fails.

import { button, byId, element } from "./dom.js";
import { listed, playSettings } from "./requests.js";
import { Runner } from "./runner.js";
import * as state from "./state.js";
import { setWithUndo } from "./undo.js";

const dialog = byId("row");
const boxes = { cost: byId("row-cost"), turn: byId("row-turn"), x: byId("row-x") };
const WORDS = { cost: (cost) => `costs ${cost}`, turn: (turn) => `on turn ${turn}`, x: (x) => `X = ${x}`, cast: (cast) => (cast ? "cast" : "not cast") };
let row = null;
let lastGame = 0;

const overrides = () => state.getJson("spells", {});
const games = new Runner(byId("failing-game"), "game", { onEvent: ({ game }) => (lastGame = game ?? lastGame) });

function open(chosen) {
  [row, lastGame] = [chosen, 0];
  const own = overrides()[row.name] ?? {};
  byId("row-title").textContent = row.label;
  byId("row-name").textContent = row.name;
  for (const [key, box] of Object.entries(boxes)) [box.value, box.placeholder] = [own[key] ?? "", `${row[key] ?? ""}`.replace(/\{(\w+)\}/g, "$1")];
  boxes.x.closest(".field").hidden = row.x === null;
  byId("row-uncast").checked = !row.cast;
  byId("show-game").textContent = "Show a game where it fails";
  games.want("", "");
  games.clear();
  dialog.showModal();
}

function setOverride(name, own) {
  const { [name]: _, ...others } = overrides();
  const spells = state.asJson(Object.keys(own).length ? { ...others, [name]: own } : others);
  if (spells !== state.get("spells")) setWithUndo({ spells, deck: state.get("deck") }, `Changed how ${name} is cast.`);
}

function save() {
  const own = { ...overrides()[row.name] };
  for (const [key, box] of Object.entries(boxes)) {
    if (box.value.trim()) own[key] = box.type === "number" ? Number(box.value) : box.value.trim();
    else delete own[key];
  }
  if (byId("row-uncast").checked === row.cast) own.cast = !row.cast;
  dialog.close();
  setOverride(row.name, own);
}

function showGame() {
  const settings = playSettings();
  if (row.x !== null) settings.spells[row.name] = { ...settings.spells[row.name], x: row.x };
  games.want({ ...listed("deck"), ...settings, card: row.name, way: row.way, turn: row.turn, game: lastGame + 1 }, "");
  games.run();
  byId("show-game").textContent = "Show another";
}

function showOverrides() {
  const items = Object.entries(overrides()).map(([name, own]) => {
    const how = Object.entries(own ?? {}).map(([key, value]) => WORDS[key]?.(value) ?? key).join(", ");
    const remove = button("×", () => setOverride(name, {}), { className: "link", ariaLabel: `Forget the changes to ${name}` });
    return element("li", {}, element("span", {}, element("b", {}, name), ` ${how}`), remove);
  });
  byId("overrides").replaceChildren(...items);
}

byId("analysis").addEventListener("click", ({ target: { dataset } }) => dataset.row && open(JSON.parse(dataset.row)));
dialog.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
dialog.addEventListener("close", () => games.clear());
byId("row-close").addEventListener("click", () => dialog.close());
byId("show-game").addEventListener("click", showGame);
state.onChange(({ names, isRestored }) => {
  if (isRestored) dialog.close();
  if (names.includes("spells")) showOverrides();
});
