// The page's one state: the value of every control that has a name, hidden ones included.

const controls = [...document.querySelectorAll("input[name], select[name], textarea[name]")];
const listeners = [];
const defaults = all();

function all() {
  const values = {};
  for (const control of controls) {
    if (control.type === "checkbox") values[control.name] = control.checked ? "yes" : "no";
    else if (control.type !== "radio" || control.checked) values[control.name] = control.value;
  }
  return values;
}

function put(control, value) {
  if (control.type === "checkbox") control.checked = value === "yes";
  else if (control.type === "radio") control.checked = value === control.value;
  else if (control.value !== value) control.value = value;
  // A menu may have lost the choice, with a plugin.
  if (control.selectedIndex === -1) control.value = defaults[control.name];
}

function announce(change) {
  for (const listener of listeners) listener(change);
}

export const get = (name) => all()[name];
export const isOn = (name) => get(name) === "yes";

/** For a hidden control that holds JSON. A link may have been damaged. */
export function getJson(name, empty) {
  try {
    const value = JSON.parse(get(name));
    return value?.constructor === empty.constructor ? value : empty;
  } catch {
    return empty;
  }
}

export const asJson = (value) => (Object.keys(value).length ? JSON.stringify(value) : "");

/** What differs from the way that the page starts. */
export const snapshot = () => Object.fromEntries(Object.entries(all()).filter(([name, value]) => value !== defaults[name]));

/**
 * Change some values. `change` tells the listeners more: `control`, the element in use; `isStep`, that Back should
 * undo it; and `isTyping`, that more is likely to follow.
 */
export function set(values, change = {}) {
  for (const control of controls) if (Object.hasOwn(values, control.name)) put(control, values[control.name]);
  announce({ names: Object.keys(values), ...change });
}

export const restore = (values) => set({ ...defaults, ...values }, { isRestored: true });

export const onChange = (listener) => listeners.push(listener);

for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => {
    if (!controls.includes(target)) return;
    const isTyped = target.matches("textarea, input:not([type=checkbox], [type=radio])");
    // A list is run when it is asked for, and not on leaving its box.
    if (type === "input" ? !isTyped : target.matches("textarea")) return;
    announce({ names: [target.name], control: target, isTyping: type === "input" });
  });
}
