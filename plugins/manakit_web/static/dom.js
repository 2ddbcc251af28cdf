// Small helpers for the document. All HTML is the server's, escaped there; all else is set as text.

const sources = new WeakMap();

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick, properties) => element("button", { type: "button", onclick, ...properties }, text);

/** Put HTML in a box. Parts that have not changed stay as they are, and so does the keyboard's place. */
export function show(box, html) {
  const template = element("template", { innerHTML: html });
  const old = new Map([...box.children].map((part) => [sources.get(part), part]));
  const focused = box.contains(document.activeElement) && document.activeElement.id;
  const parts = [...template.content.children].map((part) => {
    const source = part.outerHTML;
    sources.set(part, source);
    return old.get(source) ?? part;
  });
  for (const part of Array.from(box.children)) if (!parts.includes(part)) part.remove();
  parts.forEach((part, nth) => part.isConnected || box.insertBefore(part, box.children[nth] ?? null));
  document.dispatchEvent(new Event("results"));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
