// Getting the text of a file that is picked or dropped, and saving one.

import { byId, element } from "./dom.js";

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

/** It throws an Error whose message is fit to show. */
export async function textOf(file) {
  if (file.size > document.body.dataset.mostBytes) throw new Error(`${file.name} is too large for the page.`);
  const bytes = await file.arrayBuffer().catch(() => null);
  const text = bytes && decode(new Uint8Array(bytes));
  if (!text || text.includes("\0")) throw new Error(`${file.name} holds no text. Export it as text.`);
  return text.replaceAll("\r\r\n", "\n");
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
