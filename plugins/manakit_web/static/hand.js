// Picking or dealing a hand.

import { button, byId, element } from "./dom.js";
import { mine } from "./lists.js";
import { handSize } from "./requests.js";
import * as state from "./state.js";
import { revealResults } from "./tabs.js";

const held = () => state.getJson("hand", []).map(String);
const cards = () => mine.reading.cards ?? [];

function setHand(hand, more = {}) {
  state.set({ hand: state.asJson(hand), ...more }, { control: byId("held") });
  if (hand.length === handSize) revealResults();
}

function deal(mulligans) {
  const library = cards().flatMap(([name, count]) => Array(count).fill(name));
  const hand = Array.from({ length: handSize }, () => library.splice(Math.random() * library.length, 1)).flat();
  const isLand = new Map(cards().map(([name, , land]) => [name, land]));
  setHand(hand.toSorted((a, b) => isLand.get(b) - isLand.get(a) || a.localeCompare(b)), { mulligans: `${mulligans}` });
}

function chip(name, id, label, onclick) {
  const made = button(name.split(" // ")[0], onclick, { id, ariaLabel: label, className: "chip" });
  made.dataset.card = name;
  return made;
}

function showHand() {
  const [hand, focused] = [held(), document.activeElement];
  const kept = hand.map((name, nth) => chip(name, `held-${nth}`, `Put back ${name}`, () => setHand(hand.toSpliced(nth, 1))));
  byId("held").replaceChildren(...kept, ...Array.from({ length: handSize - hand.length }, () => element("span", { className: "chip gap" })));
  for (const [group, wantsLands] of [["pick-lands", true], ["pick-spells", false]]) {
    const chips = cards().filter(([, , isLand]) => isLand === wantsLands).map(([name, count], nth) => {
      const made = chip(name, `${group}-${nth}`, `Add ${name}`, () => made.ariaDisabled === "true" || setHand([...hand, name]));
      made.ariaDisabled = hand.length >= handSize || hand.filter((each) => each === name).length >= count;
      return made;
    });
    byId(group).replaceChildren(...chips);
  }
  byId("deal").disabled = !cards().length;
  byId("deal-again").disabled = !cards().length || !hand.length || byId("mulligans").selectedIndex === byId("mulligans").length - 1;
  if (focused.matches(".chip") && !focused.isConnected) (byId(focused.id) ?? byId("deal")).focus({ preventScroll: true });
}

byId("deal").addEventListener("click", () => deal(0));
byId("deal-again").addEventListener("click", () => deal(Number(state.get("mulligans")) + 1));
document.addEventListener("deck-read", showHand);
state.onChange(({ names }) => names.some((name) => name === "hand" || name === "mulligans") && showHand());
