// Asking the server, and showing its answers as they come. All HTML is the server's, escaped there.

// A rough result is shown only if a closer one is slow to follow, so that figures do not flicker.
const ROUGH_MS = 250;
const sources = new WeakMap();

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Yields each event of a route's answer. It throws an Error whose message is fit to show. */
export async function* ask(route, body, signal) {
  const lost = new Error("The server does not answer. Is “manakit serve” still running? Your list is still here.");
  const reply = await post(route, body, signal).catch(() => Promise.reject(lost));
  if (!reply.ok) throw new Error(sentence((await reply.json().catch(() => ({}))).error ?? reply.statusText));
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw lost;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (event.error) throw new Error(sentence(event.error));
      if (event.done) return;
      yield event;
    }
  }
}

function post(route, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`page/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** Put HTML in a box. Parts that have not changed stay as they are, and so does the keyboard's place. */
export function show(box, html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const old = new Map([...box.children].map((part) => [sources.get(part), part]));
  const focused = box.contains(document.activeElement) && document.activeElement.id;
  const parts = [...template.content.children].map((part) => {
    const source = part.outerHTML;
    sources.set(part, source);
    return old.get(source) ?? part;
  });
  for (const part of [...box.children]) if (!parts.includes(part)) part.remove();
  parts.forEach((part, nth) => part.isConnected || box.insertBefore(part, box.children[nth] ?? null));
  document.dispatchEvent(new Event("results"));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** A place where one job at a time shows its progress, its error and its results. */
export class Runner {
  #control = null;
  #job = null;
  #files = null;
  #held = null;

  constructor(root, route) {
    this.root = root;
    this.route = route;
    const find = (selector) => root.querySelector(`:scope > ${selector}, :scope > .run > ${selector}`);
    [this.results, this.error, this.status, this.bar] = [".results", ".error", ".status", "progress"].map(find);
    this.whileBusy = [this.bar, find(".cancel"), find(".hurry")].filter(Boolean);
    this.savers = [...root.querySelectorAll("[data-save]")];
    find(".cancel")?.addEventListener("click", () => this.cancel(this.hasResults ? "Stopped early." : "Cancelled."));
    find(".hurry")?.addEventListener("click", () => this.#job && post("hurry", { job: this.#job }).catch(() => {}));
    for (const button of this.savers) button.addEventListener("click", () => this.#save(button.dataset.save));
  }

  /** Whether what is shown answers the inputs as they are now. */
  hasResults = false;

  async run(body, onEvent = () => {}) {
    this.expire("Starting…");
    const control = (this.#control = new AbortController());
    this.#setBusy(true);
    try {
      for await (const event of ask(this.route, body, control.signal)) {
        this.#take(event);
        onEvent(event);
      }
      this.#release();
      this.cancel("Done.");
    } catch (error) {
      if (!control.signal.aborted) this.fail(error.message);
    }
  }

  cancel(message = "") {
    this.#control?.abort();
    this.#control = this.#job = this.#held = null;
    this.#setBusy(false);
    this.#say(message);
  }

  fail(message) {
    this.cancel();
    // Figures for other inputs must not stand under the error.
    if (!this.hasResults && this.results.querySelector("[data-part]")) show(this.results, "");
    this.error.textContent = message;
    this.error.scrollIntoView({ block: "nearest" });
  }

  /** The inputs have changed, so what is shown no longer answers them. */
  expire(message = "") {
    const shown = Boolean(this.results.querySelector("[data-part]"));
    [this.#files, this.hasResults] = [null, false];
    this.cancel(shown || message.endsWith("…") ? message : "");
    this.error.textContent = "";
    this.results.classList.toggle("stale", shown);
  }

  #take({ job, progress, waiting, status, html, rough, files }) {
    if (job) [this.#job, this.bar.value] = [job, progress];
    if (waiting) this.#say("Waiting for other work to finish…");
    if (status) this.#say(status.endsWith(".") ? status : `${status}…`);
    if (files) this.#files = files;
    if (!html) return;
    this.#held = html;
    if (rough) setTimeout(() => this.#held === html && this.#release(), ROUGH_MS);
    else this.#release();
  }

  #release() {
    if (!this.#held) return;
    show(this.results, this.#held);
    [this.#held, this.hasResults] = [null, true];
    this.results.classList.remove("stale");
  }

  #say(message) {
    if (this.status && this.status.textContent !== message) this.status.textContent = message;
  }

  #setBusy(busy) {
    if (!busy && this.whileBusy.includes(document.activeElement)) {
      document.getElementById(this.root.getAttribute("aria-labelledby"))?.focus({ preventScroll: true });
    }
    for (const element of this.whileBusy) element.hidden = !busy;
    for (const button of this.savers) button.hidden = busy || !this.#files || !this.hasResults;
    this.bar.value = 0;
    this.results.setAttribute("aria-busy", busy);
  }

  #save(kind) {
    const href = URL.createObjectURL(new Blob([this.#files[kind]], { type: `text/${kind};charset=utf-8` }));
    Object.assign(document.createElement("a"), { href, download: `manakit-${this.root.id}.${kind}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
