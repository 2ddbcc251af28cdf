// Asking the server, and noticing when it is lost and when it is back.

const RETRY_MS = 1500;
let watching = false;

const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export class Lost extends Error {
  message = "The server does not answer. Is “manakit serve” still running? Your work is kept, and this page goes on when it is back.";
}

/** Yields each event of a route's answer. It throws an Error whose message is fit to show. */
export async function* ask(route, body, signal) {
  const reply = await post(route, body, signal).catch(() => Promise.reject(lost(signal)));
  if (!reply.ok) throw new Error(sentence((await reply.json().catch(() => ({}))).error ?? reply.statusText));
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw lost(signal);
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal?.throwIfAborted();
      if (event.error) throw new Error(sentence(event.error));
      if (event.done) return;
      yield event;
    }
  }
}

/** All the events of an answer as one object. */
export async function askOnce(route, body, signal) {
  const answer = {};
  for await (const event of ask(route, body, signal)) Object.assign(answer, event);
  return answer;
}

/** A file's bytes go as they are, and any other body as JSON. */
export function post(route, body, signal) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return fetch(`page/${route}`, { method: "POST", signal, ...(body instanceof ArrayBuffer ? { body } : json) });
}

export const onServerBack = (listener) => document.addEventListener("server-back", listener);

function lost(signal) {
  if (!signal?.aborted && !watching) watch();
  return new Lost();
}

async function watch() {
  watching = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await fetch("page/alive").then((reply) => reply.ok, () => false)));
  watching = false;
  document.dispatchEvent(new Event("server-back"));
}
