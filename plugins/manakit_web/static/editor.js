// A box for a decklist: it takes files, numbers its lines, and shows how the list was read.

import { byId, element, show } from "./dom.js";
import { pickFile, textOf } from "./files.js";
import { listed, readSettings } from "./requests.js";
import { askOnce, onServerBack } from "./server.js";
import * as state from "./state.js";
import { setWithUndo } from "./undo.js";

const PAUSE_MS = 600;
const NUMBERED_LINES = 999;
const LINE_REM = 1.25;
const XML_OR_JSON = /^\s*(<[?!a-z]|\{\s*"|\[\s*[{"])/i;

export class Editor {
  #control = null;
  #timer = null;
  #asked = null;
  #flagged = [];
  /** How the server read the list: `unknown`, `title` and `cards`. */
  reading = {};

  /**
   * `name` is the box's, and `ofANewList` has the other values that start again with a whole new list.
   * `isReplaceable` says whether a text is one that a paste should replace.
   */
  constructor(name, panel, { ofANewList = {}, isReplaceable = () => false, onNew = () => {}, onRead }) {
    Object.assign(this, { name, ofANewList, isReplaceable, onNew, onRead });
    [this.box, this.panel] = [byId(name), byId(panel)];
    this.gutter = this.box.previousElementSibling;
    this.box.addEventListener("scroll", () => (this.gutter.style.translate = `0 ${-this.box.scrollTop}px`));
    this.box.addEventListener("paste", (event) => this.#pasted(event));
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.box.form.querySelector(".primary").click();
    });
    this.panel.addEventListener("click", (event) => this.#act(event));
    const tool = (kind) => document.querySelector(`[data-${kind}="${name}"]`);
    this.clearButton = tool("clear");
    this.clearButton.addEventListener("click", () => {
      this.replace("", "", "Cleared the list.");
      this.box.focus();
    });
    tool("open").addEventListener("click", () => pickFile((file) => this.open(file)));
    state.onChange((change) => this.#follow(change));
    onServerBack(() => this.#read());
  }

  /** Put a whole new list in the box. `what` says so, beside Undo. */
  replace(text, fileName, what, more = {}) {
    setWithUndo({ [this.name]: text, [`${this.name}_name`]: fileName, ...this.ofANewList, ...more }, what, this.box);
    this.box.setSelectionRange(0, 0);
    this.box.scrollTo(0, 0);
    if (text) this.onNew();
  }

  /** Have the server edit the list. It is left alone if it has changed in the meantime. */
  async edit(route, request, what, more = {}) {
    const before = listed(this.name);
    const answer = await askOnce(route, { ...before, ...readSettings(), ...request });
    if (this.box.value !== before.deck) return;
    const how = answer.kept_layout === false ? " Its layout could not be kept, so it is now a plain list." : "";
    setWithUndo({ [this.name]: answer.text, ...more }, what + how, this.box);
  }

  async open(file) {
    try {
      await this.#take(await textOf(file), file.name.slice(0, 200), `Opened ${file.name}.`);
    } catch (error) {
      this.#complain(error.message);
    }
  }

  async #take(text, fileName, what) {
    if (!XML_OR_JSON.test(text)) return this.replace(text, fileName, what);
    const plain = await askOnce("plain", { deck: text, name: fileName || "What was pasted" });
    this.replace(plain.text, fileName, `${what} It is shown as a plain list.`);
  }

  #pasted(event) {
    const text = event.clipboardData.getData("text/plain");
    const { value, selectionStart, selectionEnd } = this.box;
    const isOverAll = selectionEnd - selectionStart >= value.trim().length;
    const isAList = text.trim().includes("\n");
    if (!text.trim() || !(isOverAll || XML_OR_JSON.test(text) || (isAList && this.isReplaceable(value)))) return;
    event.preventDefault();
    this.#take(text, "", "Pasted a new list.").catch((error) => this.#complain(error.message));
  }

  #follow({ isTyping }) {
    this.clearButton.hidden = !this.box.value;
    const asked = JSON.stringify([this.box.value, readSettings()]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#control?.abort();
    this.#flagged = [];
    this.#number();
    // Its lines and suggestions are for the text as it was.
    this.panel.inert = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(), isTyping ? PAUSE_MS : 0);
  }

  async #read() {
    this.#control?.abort();
    const { signal } = (this.#control = new AbortController());
    let reading = {};
    try {
      if (this.box.value.trim()) reading = await askOnce("read", { ...listed(this.name), ...readSettings() }, signal);
      show(this.panel, reading.html ?? "");
    } catch (error) {
      if (signal.aborted) return;
      this.#complain(error.message, false);
    }
    [this.reading, this.#flagged, this.panel.inert] = [reading, reading.lines ?? [], false];
    this.#number();
    this.onRead(reading);
  }

  #complain(message, isAskedFor = true) {
    const error = element("p", { className: "error", role: "alert" }, message);
    this.panel.querySelector(":scope > .error")?.remove();
    if (isAskedFor) this.panel.prepend(error);
    else this.panel.replaceChildren(error);
    if (isAskedFor) error.scrollIntoView({ block: "nearest" });
  }

  #number() {
    const count = Math.min(this.box.value.split("\n").length, NUMBERED_LINES);
    this.gutter.textContent = Array.from({ length: count }, (_, nth) => `${nth + 1}`.padStart(4)).join("\n");
    for (const line of new Set(this.#flagged.slice(0, NUMBERED_LINES))) {
      const flag = element("i", {}, "!");
      flag.style.top = `${(line - 1) * LINE_REM}rem`;
      this.gutter.append(flag);
    }
  }

  /** Go to a problem's line, or put a suggestion in place of the name. */
  #act({ target, detail }) {
    // The second click of a double click may land on another problem's suggestion.
    if (!target.matches("[data-goto], [data-mend]") || detail > 1) return;
    const { line, text } = target.closest("li").dataset;
    if (target.matches("[data-mend]")) {
      const right = target.textContent;
      this.box.form.querySelector(".primary").focus({ preventScroll: true });
      this.edit("mend", { line: Number(line) || null, wrong: text, right }, `Mended ${text} to ${right}.`).catch((error) =>
        this.#complain(error.message),
      );
      return;
    }
    const lines = this.box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.box.focus();
    this.box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.box.scrollTop = (line - 3) * parseFloat(getComputedStyle(this.box).lineHeight);
  }
}
