// Keeps the form of a kitty's nickname, tags and note true through Back, Forward and reloads.
// What is typed and not yet saved is a draft. It lasts as long as the tab, together with the
// texts that it was begun from, so that the server can still tell what the user changed.

/** @param {HTMLFormElement} form */
function keepDrafts(form) {
  const key = `draft ${form.dataset.kitty}`;
  const fields = /** @type {NodeListOf<HTMLInputElement | HTMLTextAreaElement>} */ (form.querySelectorAll("[name]"));
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  const value = (/** @type {string} */ name) => new FormData(form).get(name);

  const keep = () => {
    const changed = ["name", "tags", "note"].some((name) => value(name) !== value(`old-${name}`));
    if (changed) sessionStorage.setItem(key, JSON.stringify([...fields].map((field) => field.value)));
    else sessionStorage.removeItem(key);
    status.textContent = changed ? "Not saved yet" : "";
  };

  const restore = () => {
    /** @type {string[] | null} */
    const draft = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (!draft) return;
    fields.forEach((field, i) => (field.value = draft[i]));
    keep();
  };

  const here = new URL(location.href);
  if (here.searchParams.has("saved")) {
    sessionStorage.removeItem(key);
    here.searchParams.delete("saved");
    history.replaceState(null, "", here);
  } else if ("refused" in form.dataset) keep();
  else restore();

  form.addEventListener("input", keep);
}

const writing = document.getElementById("writing");
if (writing instanceof HTMLFormElement) keepDrafts(writing);
