// Opens each box that scrolls sideways at its element marked data-start, if that would be out of sight.

/** @type {WeakSet<Element>} */
const placed = new WeakSet();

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

// A box can also appear later, when the user unfolds it or the view is drawn again.
new MutationObserver(place).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
place();
