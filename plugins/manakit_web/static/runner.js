// A place where one job at a time shows its progress, its error and its results, each tied to the request that made it.

import { byId, show } from "./dom.js";
import { saveFile } from "./files.js";
import { ask, Lost, post } from "./server.js";

// A rough result is shown only if a closer one is slow to follow, so that figures do not flicker.
const ROUGH_MS = 250;
// So many finished answers are kept, for Undo and Back.
const REMEMBERED = 8;

export class Runner {
  #control = null;
  #job = null;
  #files = null;
  #held = null;
  #finished = new Map();
  // Requests, as JSON: the one that the controls now make, the latest that was sent, and the one whose result is shown.
  #wanted = null;
  #sent = null;
  #shown = null;
  #why = "";
  #status = "";
  #wasLost = false;

  /** With `outlastsChanges`, a job goes on though its request is no longer the one wanted. */
  constructor(root, route, { outlastsChanges = false, onEvent = () => {} } = {}) {
    Object.assign(this, { root, route, outlastsChanges, onEvent });
    const find = (selector) => root.querySelector(`:scope > ${selector}, :scope > .run > ${selector}`);
    [this.results, this.error, this.status, this.bar, this.again] = [".results", ".error", ".status", "progress", ".again"].map(find);
    this.whileBusy = [this.bar, find(".cancel"), find(".hurry")].filter(Boolean);
    this.savers = [...root.querySelectorAll("[data-save]")];
    this.welcome = this.results.innerHTML;
    find(".cancel")?.addEventListener("click", () => this.#end(this.isFresh ? "Stopped early." : "Cancelled."));
    find(".hurry")?.addEventListener("click", () => this.#job && post("hurry", { job: this.#job }).catch(() => {}));
    for (const saver of this.savers) {
      saver.addEventListener("click", () => saveFile(`manakit-${root.id}`, saver.dataset.save, this.#files[saver.dataset.save]));
    }
  }

  /** Whether what is shown answers the controls as they are now. */
  get isFresh() {
    return this.#shown !== null && this.#shown === this.#wanted;
  }

  /** Why what is shown, or being worked out, does not; or nothing. */
  get staleness() {
    if (this.#control) return this.#sent === this.#wanted ? "" : `${this.#why} This run goes on as it was started.`;
    return this.#shown === null || this.isFresh ? "" : this.#why;
  }

  get isUnasked() {
    return this.#sent !== this.#wanted;
  }

  /** Take note of the request that the controls now make. `why` says what has changed. */
  want(request, why) {
    const key = JSON.stringify(request);
    if (key === this.#wanted) return;
    [this.#wanted, this.#why] = [key, why];
    this.error.textContent = "";
    if (this.#control && this.outlastsChanges) return this.#paint();
    // What was cut short or failed is asked again if it is wanted again.
    this.#sent = null;
    const known = this.#finished.get(key);
    if (known) {
      [this.#sent, this.#files] = [key, known.files];
      this.#display(known.html, key);
    }
    this.#end(known ? "Done." : "");
  }

  async run() {
    this.#end("Starting…");
    const [control, key] = [new AbortController(), this.#wanted];
    [this.#control, this.#sent, this.#wasLost, this.error.textContent] = [control, key, false, ""];
    this.#paint();
    const answer = {};
    try {
      for await (const event of ask(this.route, JSON.parse(key), control.signal)) {
        Object.assign(answer, event);
        this.#take(event, key);
      }
      this.#release(key);
      this.#finished.set(key, answer);
      if (this.#finished.size > REMEMBERED) this.#finished.delete(this.#finished.keys().next().value);
      this.#end("Done.");
    } catch (error) {
      if (control.signal.aborted) return;
      this.#wasLost = error instanceof Lost;
      this.fail(error.message);
    }
  }

  fail(message) {
    // Figures for other inputs must not stand under the error.
    if (!this.isFresh && this.#shown !== null) this.#display("", null);
    this.#end("");
    this.error.textContent = message;
    this.error.scrollIntoView({ block: "nearest" });
  }

  /** Go back to how the page starts. */
  clear() {
    if (this.#shown !== null || !this.results.children.length) this.#display(this.welcome, null);
    this.#sent = null;
    this.#end("");
  }

  /** Returns whether its last job ended for want of a server, which is now forgotten. */
  forgetLoss() {
    if (!this.#wasLost) return false;
    [this.#wasLost, this.#sent, this.error.textContent] = [false, null, ""];
    return true;
  }

  #take(event, key) {
    const { job, progress, waiting, status, html, rough, files } = event;
    if (job) [this.#job, this.bar.value] = [job, progress];
    if (waiting) this.#status = "Waiting for other work to finish…";
    if (status) this.#status = status.endsWith(".") ? status : `${status}…`;
    if (files) this.#files = files;
    if (html) this.#held = html;
    if (html && rough) setTimeout(() => this.#held === html && this.#release(key), ROUGH_MS);
    else if (html) this.#release(key);
    this.onEvent(event);
    this.#paint();
  }

  #release(key) {
    if (this.#held) this.#display(this.#held, key);
    this.#held = null;
  }

  #display(html, key) {
    this.#shown = key;
    show(this.results, html);
    this.#paint();
  }

  #end(status) {
    this.#control?.abort();
    [this.#control, this.#job, this.#held, this.#status, this.bar.value] = [null, null, null, status, 0];
    if (this.whileBusy.includes(document.activeElement)) {
      byId(this.root.getAttribute("aria-labelledby"))?.focus({ preventScroll: true });
    }
    this.#paint();
  }

  #paint() {
    const [isBusy, isStale] = [Boolean(this.#control), this.#shown !== null && !this.isFresh];
    const message = this.staleness || this.#status;
    if (this.status && this.status.textContent !== message) this.status.textContent = message;
    this.status?.classList.toggle("reason", Boolean(this.staleness));
    for (const each of this.whileBusy) each.hidden = !isBusy;
    for (const saver of this.savers) saver.hidden = isBusy || !this.#files || !this.isFresh;
    if (this.again) this.again.hidden = !this.staleness || !this.#wanted.startsWith("{");
    this.results.classList.toggle("stale", isStale);
    // Nothing can be copied or applied from a result that no longer holds.
    this.results.inert = isStale;
    this.results.ariaBusy = isBusy;
    this.root.dispatchEvent(new Event("painted", { bubbles: true }));
  }
}
