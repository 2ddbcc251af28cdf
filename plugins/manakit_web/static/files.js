// Getting the text of a file that is picked or dropped, and saving one.

import { byId, element } from "./dom.js";
import { askOnce } from "./server.js";

/** The server decodes it, as the command line would. It throws an Error whose message is fit to show. */
export async function textOf(file) {
  if (file.size > document.body.dataset.mostBytes) throw new Error(`${file.name} is too large for the page.`);
  // A dropped folder cannot be read.
  const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer());
  const { text } = await askOnce(`text?${new URLSearchParams({ name: file.name })}`, bytes);
  if (!text) throw new Error(`${file.name} holds no text. Export it as text.`);
  return text;
}

export function pickFile(take) {
  const picker = byId("file");
  picker.value = "";
  picker.onchange = () => picker.files[0] && take(picker.files[0]);
  picker.click();
}

export function saveFile(name, kind, text) {
  const href = URL.createObjectURL(new Blob([text], { type: `text/${kind};charset=utf-8` }));
  element("a", { href, download: `${name}.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
