// What a result does by itself, in the page or in a saved report: sort, fold long tables and copy.
(() => {
  const FOLD_ABOVE = 22;
  // By the id of a table, so that a choice outlasts a closer estimate.
  const orders = new Map();
  const unfolded = new Set();

  function sort(table) {
    const { id, descending } = orders.get(table.id);
    const button = table.querySelector(`#${id}`);
    if (!button) return;
    const heading = button.closest("th");
    const value = (row) => row.cells[heading.cellIndex].dataset.value;
    const compare = button.dataset.sort === "text" ? (a, b) => a.localeCompare(b) : (a, b) => a - b;
    const rows = [...table.tBodies[0].rows].sort((a, b) => compare(value(a), value(b)) * (descending ? -1 : 1));
    table.tBodies[0].append(...rows);
    for (const other of table.querySelectorAll("[aria-sort]")) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  }

  function fold(table) {
    const count = table.tBodies[0].rows.length;
    if (!table.id || count <= FOLD_ABOVE || table.nextElementSibling?.matches(".show-all")) return;
    const button = Object.assign(document.createElement("button"), { id: `all-${table.id}`, className: "show-all" });
    const show = () => {
      const folded = table.classList.toggle("folded", !unfolded.has(table.id));
      button.textContent = folded ? `Show all ${count} spells` : "Show fewer";
      button.setAttribute("aria-expanded", !folded);
    };
    button.addEventListener("click", () => {
      if (!unfolded.delete(table.id)) unfolded.add(table.id);
      show();
      if (!unfolded.has(table.id)) button.scrollIntoView({ block: "nearest" });
    });
    table.after(button);
    show();
  }

  async function copy(button) {
    const box = document.getElementById(button.dataset.copy);
    const status = button.parentElement.querySelector("[role=status]");
    try {
      await navigator.clipboard.writeText(box.value);
      status.textContent = "Copied. In Arena, choose Decks, then Import.";
    } catch {
      box.focus();
      box.select();
      status.textContent = "The list is selected: copy it from there.";
    }
  }

  function prepare() {
    for (const table of document.querySelectorAll("table")) {
      if (orders.has(table.id)) sort(table);
      fold(table);
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.copy) copy(button);
    if (!button?.dataset.sort) return;
    const table = button.closest("table");
    const last = orders.get(table.id);
    // A cause of failure is wanted largest first, and a chance smallest first.
    const descending = last?.id === button.id ? !last.descending : Boolean(button.querySelector(".key"));
    orders.set(table.id, { id: button.id, descending });
    sort(table);
  });
  document.addEventListener("results", prepare);
  prepare();
})();
