// Shows the news of `serve --watch`, and draws the view again after each sync. A form that the user can type in is
// left where it is, so its text, its focus and its listeners all survive.

/** @typedef {{syncs: number, news: string[] | null, trouble: string}} WatchState */

const banner = document.getElementById("watching");
const editable = "textarea, select, input:not([type=hidden])";

/** @param {Node} node @returns {node is Element} */
const hasFields = (node) => node instanceof Element && (node.matches(editable) || node.querySelector(editable) !== null);

/**
 * Names a part by its first form, to find the same part in another drawing of the view.
 * @param {Element} part
 */
function nameOf(part) {
  const form = part.closest("form") ?? part.querySelector("form");
  return [part.tagName, form?.getAttribute("action"), part.querySelector(editable)?.getAttribute("name")].join(" ");
}

/**
 * Gives an element the children of another, but keeps each that has a field in it.
 * @param {Element} shown @param {Element} fresh
 */
function redraw(shown, fresh) {
  if (shown.matches(`form, ${editable}`)) return;
  const kept = [...shown.children].filter(hasFields);
  for (const node of [...shown.childNodes]) {
    if (!hasFields(node)) node.remove();
  }
  for (const node of [...fresh.childNodes]) {
    const at = hasFields(node) ? kept.findIndex((part) => nameOf(part) === nameOf(node)) : -1;
    if (at < 0) {
      shown.insertBefore(node, kept[0] ?? null);
      continue;
    }
    const passed = kept.splice(0, at + 1);
    redraw(passed[at], /** @type {Element} */ (node));
  }
}

/** @param {string} address */
async function load(address) {
  return new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
}

/**
 * Returns a function that gives the focus back to the same link, button or box in another drawing of the view. If that
 * is gone, the focus goes to the view itself and never to a neighbour, which Enter would set off by mistake.
 * @param {HTMLElement} view
 */
function rememberFocus(view) {
  const focused = document.activeElement;
  if (!focused || !view.contains(focused)) return () => {};
  const identity = (/** @type {Element} */ e) =>
    e.getAttribute("href") ?? e.ariaLabel ?? e.closest("#age")?.id ?? e.textContent;
  const alike = () => [...view.querySelectorAll(focused.localName)].filter((e) => identity(e) === name);
  const name = identity(focused);
  const place = alike().indexOf(focused);
  return () => {
    if (!focused.isConnected) /** @type {HTMLElement} */ (alike()[place] ?? view).focus({ preventScroll: true });
  };
}

async function refresh() {
  let page = await load(location.href);
  // The view of pregnancies comes in two steps.
  const second = page.querySelector("#pending a")?.getAttribute("href");
  if (second) page = await load(second);
  const [shown, fresh] = [document, page].map((root) => root.getElementById("view"));
  if (!shown || !fresh || shown.querySelector("[aria-busy=true]")) return; // a wallet is being asked
  const summaries = () => [...shown.querySelectorAll("details > summary")];
  const open = summaries().filter((summary) => summary.matches("[open] > *")).map((summary) => summary.textContent);
  const { scrollX, scrollY } = window;
  const refocus = rememberFocus(shown);
  redraw(shown, fresh);
  for (const summary of summaries()) {
    if (open.includes(summary.textContent)) summary.parentElement?.setAttribute("open", "");
  }
  await Promise.resolve(); // so that boxes.js has fitted the new tables
  refocus();
  scrollTo(scrollX, scrollY);
}

/** @param {HTMLElement} banner */
async function follow(banner) {
  const [status, list] = [banner.querySelector("p"), banner.querySelector("ul")];
  if (!status || !list) return;
  let words;
  try {
    /** @type {WatchState} */
    const state = await (await fetch("/watch/status")).json();
    words = state.trouble;
    if (String(state.syncs) !== banner.dataset.syncs && !document.hidden) {
      list.replaceChildren(
        ...(state.news ?? []).map((textContent) => Object.assign(document.createElement("li"), { textContent })),
      );
      if (banner.dataset.live === "true") await refresh();
      banner.dataset.syncs = String(state.syncs);
    }
  } catch {
    words = "cattery has stopped, so this view is no longer kept up to date.";
  }
  banner.toggleAttribute("data-trouble", words !== "");
  words ||= "Following the chain.";
  if (status.textContent !== words) status.textContent = words;
  setTimeout(follow, 1000, banner);
}
if (banner) follow(banner);
