// Makes each "Copy" button copy the command line before it.

document.addEventListener("click", async ({ target }) => {
  const line = target instanceof Element && target.matches("button.copy") && target.previousElementSibling;
  if (!line) return;
  getSelection()?.selectAllChildren(line);
  try {
    await navigator.clipboard.writeText(line.textContent ?? "");
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected: copy it with your keyboard";
  }
});
