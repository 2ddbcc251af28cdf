// A box for a decklist: it takes files, numbers its lines, and shows how the list was read.

import { ask, show } from "./runner.js";

const PAUSE_MS = 600;
const NUMBERED_LINES = 999;
const LINE_REM = 1.25;
const filePicker = document.getElementById("file");

/** As the command line reads a file: UTF-16 or UTF-32 by its mark or its zeros, then UTF-8, then Windows-1252. */
function decode(bytes) {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe && !third && !fourth) || (!first && !second && third === 0xfe)) {
    const view = new DataView(bytes.buffer);
    const letter = (_, nth) => String.fromCodePoint(Math.min(view.getUint32(4 * nth + 4, first === 0xff), 0x10ffff));
    return Array.from({ length: Math.floor(bytes.length / 4) - 1 }, letter).join("");
  }
  const head = bytes.subarray(0, 400);
  const zeros = (side) => head.filter((byte, nth) => !byte && nth % 2 === side).length > head.length / 4;
  if ((first === 0xff && second === 0xfe) || zeros(1)) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || zeros(0)) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export class Editor {
  #control = null;
  #timer = null;
  #flagged = [];
  #fileName = null;
  #title = null;
  hasUnknown = false;

  /** `onEdit` is told of every change, and `onNew` when a whole list has come in. */
  constructor(id, panel, name, { settings, onEdit, onNew, onRead }) {
    Object.assign(this, { name, settings, onEdit, onNew, onRead });
    this.box = document.getElementById(id);
    this.panel = document.getElementById(panel);
    this.gutter = this.box.previousElementSibling;
    this.box.addEventListener("input", () => this.#edited());
    this.box.addEventListener("scroll", () => (this.gutter.style.translate = `0 ${-this.box.scrollTop}px`));
    this.box.addEventListener("paste", () => {
      const whole = this.box.selectionEnd - this.box.selectionStart >= this.box.value.trim().length;
      if (whole) setTimeout(() => this.#renewed(null));
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.box.form.requestSubmit();
    });
    this.panel.addEventListener("click", ({ target }) => this.#act(target));
    document.querySelector(`[data-open="${id}"]`).addEventListener("click", () => {
      filePicker.value = "";
      filePicker.onchange = () => this.open(filePicker.files[0]);
      filePicker.click();
    });
    // A reload keeps the list. Where storage is refused or full, it just does not.
    try {
      this.box.value ||= sessionStorage.getItem(`manakit-1-${id}`) ?? "";
      addEventListener("pagehide", () => sessionStorage.setItem(`manakit-1-${id}`, this.box.value));
    } catch {}
    this.#number();
  }

  get listed() {
    return { deck: this.box.value, name: this.#fileName ?? this.name };
  }

  get isEmpty() {
    return !this.box.value.trim();
  }

  /** Replace the whole list. Unless given a name, it is a new version of the old one. */
  set(text, fileName = this.#title?.slice(0, 200)) {
    this.#type(0, this.box.value.length, text);
    this.#renewed(fileName);
  }

  async open(file) {
    if (!file) return;
    if (file.size > document.body.dataset.mostBytes) return this.#complain(`${file.name} is too large for a decklist.`);
    const bytes = await file.arrayBuffer().catch(() => null);
    const text = bytes && decode(new Uint8Array(bytes));
    if (!text || text.includes("\0")) return this.#complain(`${file.name} holds no text. Export the deck as text.`);
    this.set(text.replaceAll("\r\r\n", "\n"), file.name.slice(0, 200));
  }

  async read() {
    clearTimeout(this.#timer);
    this.#control?.abort();
    const { signal } = (this.#control = new AbortController());
    if (this.isEmpty) return this.#took({ html: "", lines: [], unknown: false });
    try {
      for await (const event of ask("read", { ...this.listed, ...this.settings() }, signal)) {
        if (event.html) this.#took(event);
      }
    } catch (error) {
      if (!signal.aborted) this.#complain(error.message);
    }
  }

  #took({ html, lines, unknown, title }) {
    show(this.panel, html);
    [this.#flagged, this.hasUnknown, this.#title] = [lines, unknown, title];
    this.#number();
    this.onRead();
  }

  #complain(message) {
    this.panel.replaceChildren(Object.assign(document.createElement("p"), { className: "error", textContent: message }));
  }

  #edited() {
    this.#control?.abort();
    this.#flagged = [];
    this.#number();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.read(), PAUSE_MS);
    this.onEdit();
  }

  #renewed(fileName) {
    this.#fileName = fileName;
    this.box.setSelectionRange(0, 0);
    this.box.scrollTo(0, 0);
    this.read();
    if (!this.isEmpty) this.onNew();
  }

  /** Edit as typing would, so that Undo brings the old text back. That is too slow for a long export. */
  #type(start, end, text) {
    const [focused, before] = [document.activeElement, this.box.value];
    // With no input mode, a phone does not bring up its keyboard.
    this.box.inputMode = "none";
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(start, end);
    if (text.length < 10_000 && document.activeElement === this.box) document.execCommand("insertText", false, text);
    if (this.box.value === before) this.box.setRangeText(text, start, end);
    if (focused !== this.box) this.box.blur();
    focused?.focus({ preventScroll: true });
    this.box.inputMode = "";
    this.#edited();
  }

  #number() {
    const count = Math.min(this.box.value.split("\n").length, NUMBERED_LINES);
    this.gutter.textContent = Array.from({ length: count }, (_, nth) => `${nth + 1}`.padStart(4)).join("\n");
    for (const line of new Set(this.#flagged.slice(0, NUMBERED_LINES))) {
      const flag = Object.assign(document.createElement("i"), { textContent: "!" });
      flag.style.top = `${(line - 1) * LINE_REM}rem`;
      this.gutter.append(flag);
    }
  }

  /** Go to a problem's line, or put a suggestion in place of the name. */
  #act(button) {
    if (!button.matches("[data-goto], [data-mend]")) return;
    const { line, text } = button.closest("li").dataset;
    const lines = this.box.value.split("\n");
    const start = line ? lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0) : 0;
    const within = line ? (lines[line - 1] ?? "") : this.box.value;
    const at = within.indexOf(text);
    if (button.matches("[data-mend]") && at >= 0) {
      this.#type(start + at, start + at + text.length, button.textContent);
      this.box.form.querySelector(".primary").focus({ preventScroll: true });
      this.read();
      return this.onNew();
    }
    this.box.focus();
    this.box.setSelectionRange(start, start + within.length);
    this.box.scrollTop = (line - 3) * parseFloat(getComputedStyle(this.box).lineHeight);
  }
}
