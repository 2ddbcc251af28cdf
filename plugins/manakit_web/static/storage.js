// What the browser keeps between visits. Where it refuses or is full, the address still holds the state.

// The number is the version of what is stored.
const PREFIX = "manakit-1-";

export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function store(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // There is nothing to be done, and nothing is lost yet.
  }
}
