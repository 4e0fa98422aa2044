// Completes the word at the caret in every input that names a grammar.

/** @typedef {{word: string, help: string}} Completion */

const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[data-grammar]"));
for (const input of inputs) {
  const menu = Object.assign(document.createElement("ul"), { id: `${input.id}-menu`, className: "menu", role: "listbox", hidden: true });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", menu.id);
  input.after(menu);
  let active = -1;
  /** @type {Completion[]} */
  let shown = [];
  let completing = ""; // the word that the menu is for; "" while it is closed

  const caret = () => input.selectionStart ?? input.value.length;
  const wordStart = () => input.value.slice(0, caret()).lastIndexOf(" ") + 1;
  const wordAtCaret = () => input.value.slice(wordStart(), caret());

  /** @param {number} index */
  const highlight = (index) => {
    active = index;
    [...menu.children].forEach((item, i) => (item.ariaSelected = String(i === index)));
    input.setAttribute("aria-activedescendant", menu.children[index]?.id ?? "");
  };

  /** @param {Completion[]} options */
  const show = (options) => {
    shown = options;
    menu.replaceChildren(...options.map(({ word, help }, i) => {
      const item = Object.assign(document.createElement("li"), { id: `${menu.id}-${i}`, role: "option", textContent: word });
      item.dataset.word = word;
      item.append(Object.assign(document.createElement("small"), { textContent: help }));
      return item;
    }));
    menu.hidden = options.length === 0;
    input.ariaExpanded = String(!menu.hidden);
    highlight(-1);
  };

  const close = () => {
    completing = "";
    show([]);
  };

  const ask = async () => {
    const word = wordAtCaret();
    if (!word) return close();
    completing = word;
    // The reply may be slow. Until it comes, the menu keeps only the words that still fit.
    show(shown.filter((option) => option.word.toLowerCase().startsWith(word.toLowerCase())));
    /** @type {Completion[]} */
    const options = await fetch(`/complete?${new URLSearchParams({ grammar: input.dataset.grammar ?? "", word })}`)
      .then((reply) => reply.json())
      .catch(() => []);
    if (word !== completing) return;
    const chosen = shown[active]?.word;
    show(options);
    highlight(options.findIndex((option) => option.word === chosen));
  };

  /** @param {Element} item */
  const accept = (item) => {
    const word = item.getAttribute("data-word") ?? "";
    input.setRangeText(word.endsWith(":") ? word : `${word} `, wordStart(), caret(), "end");
    close();
    ask();
  };

  input.addEventListener("input", ask);
  input.addEventListener("blur", close);
  input.addEventListener("selectionchange", () => {
    if (wordAtCaret() !== completing) close();
  });
  input.addEventListener("keydown", (event) => {
    const count = menu.children.length;
    if (count === 0) return;
    if (event.key === "ArrowDown") highlight((active + 1) % count);
    else if (event.key === "ArrowUp") highlight((Math.max(active, 0) + count - 1) % count);
    else if (event.key === "Escape") close();
    else if (active >= 0 && (event.key === "Enter" || event.key === "Tab")) accept(menu.children[active]);
    else return;
    event.preventDefault();
  });
  menu.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the input keeps the focus
    const item = /** @type {Element} */ (event.target).closest("li");
    if (item) accept(item);
  });
}
