// Deals with boxes that are too narrow for what they hold: it stacks a table, and scrolls anything else to its start.

/** @type {WeakSet<Element>} */
const placed = new WeakSet();

/** Scrolls each box to its element marked data-start, if that would be out of sight. */
function place() {
  for (const start of document.querySelectorAll(".scroll [data-start]")) {
    if (placed.has(start) || start.closest("details:not([open])")) continue;
    placed.add(start);
    const box = /** @type {Element} */ (start.closest(".scroll"));
    const inner = start.getBoundingClientRect();
    const outer = box.getBoundingClientRect();
    if (inner.right > outer.right) box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

const phone = matchMedia("(max-width: 36rem)");

/** On a phone the edge of a box would cut a figure in two, so each row of a wide table wraps, with its cells labelled. */
function stack() {
  for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (document.querySelectorAll(".scroll > table"))) {
    const box = /** @type {Element} */ (table.parentElement);
    if (!phone.matches) table.classList.remove("stacked");
    if (!phone.matches || box.scrollWidth <= box.clientWidth) continue;
    const headings = table.tHead?.rows[0].cells;
    for (const cell of /** @type {NodeListOf<HTMLTableCellElement>} */ (table.querySelectorAll("tbody td:not([colspan])"))) {
      const heading = headings?.[cell.cellIndex]?.textContent;
      if (!cell.textContent?.trim()) cell.dataset.blank = "";
      else if (heading) cell.dataset.label = heading;
    }
    table.classList.add("stacked");
  }
}

function fit() {
  stack();
  place();
}

// A box can also appear later, when the user unfolds it or the view is drawn again.
new MutationObserver(fit).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
addEventListener("resize", fit);
fit();
