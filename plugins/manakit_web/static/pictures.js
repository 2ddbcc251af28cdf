// A card's picture, from Scryfall, while the pointer rests on its name. If none comes, nothing shows.

import { element } from "./dom.js";

// Scryfall asks for at most two requests a second.
const PAUSE_MS = 500;
const [WIDTH, HEIGHT, GAP] = [244, 340, 16];
const address = document.body.dataset.pictures;
const missing = new Set();
let timer = null;
let picture = null;
// The latest `pointerover` event.
let pointer = null;

function hide() {
  clearTimeout(timer);
  picture?.remove();
  picture = null;
}

function showBeside(target, x) {
  const name = target.dataset.card;
  const query = new URLSearchParams({ exact: name, format: "image", version: "normal" });
  const own = element("img", { className: "picture", alt: name, width: WIDTH, height: HEIGHT, src: `${address}/cards/named?${query}` });
  const { top, right } = target.getBoundingClientRect();
  const left = Math.max(right, x) + GAP;
  own.style.left = `${left + WIDTH < innerWidth ? left : Math.max(x - GAP - WIDTH, 0)}px`;
  own.style.top = `${Math.max(Math.min(top - HEIGHT / 3, innerHeight - HEIGHT - GAP), GAP)}px`;
  own.addEventListener("load", () => picture === own && (target.closest("dialog") ?? document.body).append(own));
  own.addEventListener("error", () => missing.add(name));
  picture = own;
}

function beginPause() {
  hide();
  const name = pointer?.target.dataset?.card;
  if (address && name && pointer.pointerType === "mouse" && !missing.has(name)) {
    timer = setTimeout(() => pointer.target.matches(":hover") && showBeside(pointer.target, pointer.clientX), PAUSE_MS);
  }
}

document.addEventListener("pointerover", (event) => {
  pointer = event;
  beginPause();
});
// A scroll's last event can come after the pointer is already over a name, so it only starts the pause again.
addEventListener("scroll", beginPause, true);
for (const type of ["pointerdown", "keydown"]) addEventListener(type, hide, true);
