// Opens each box that scrolls sideways at its element marked data-start, if that would be out of sight.
for (const start of document.querySelectorAll(".scroll [data-start]")) {
  const box = /** @type {Element} */ (start.closest(".scroll"));
  const inner = start.getBoundingClientRect();
  const outer = box.getBoundingClientRect();
  if (inner.right > outer.right) box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
}
