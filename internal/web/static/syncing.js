// Follows a running sync, on its own view or in the banner of any other.

/**
 * @typedef {object} SyncState
 * @property {boolean} running
 * @property {boolean} stored whether the wallets are, though the rest may go on
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {string} left the time, in words
 * @property {string[]} messages
 */

const running = document.getElementById("running");
const stage = document.getElementById("stage");
const bar = document.getElementById("progress");

/** Only the view of the sync reloads, since any other may hold what the user is typing. */
function end() {
  const ended = document.getElementById("ended");
  if (!ended) return location.replace("/sync");
  running?.remove();
  ended.hidden = false;
}

/** Tells that the wallets are stored, in the same two ways. */
function showStored() {
  const stored = document.querySelector("#sync-banner #stored");
  if (stored instanceof HTMLElement) stored.hidden = false;
  else location.replace("/sync");
}

async function follow() {
  if (!running || !stage || !bar) return;
  /** @type {SyncState} */
  let state;
  try {
    state = await (await fetch("/sync/status")).json();
  } catch {
    stage.textContent = "cattery has stopped";
    return;
  }
  if (!state.running) return end();
  if (state.stored && running.dataset.stored === "false") showStored();
  stage.textContent = state.stage;
  if (state.total > 0) {
    Object.assign(bar, { max: state.total, value: state.done });
    stage.textContent += `: ${state.done.toLocaleString("en")} of ${state.total.toLocaleString("en")}`;
  } else {
    bar.removeAttribute("value");
  }
  if (state.left) stage.textContent += `; ${state.left}`;
  document.getElementById("messages")?.replaceChildren(
    ...state.messages.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  setTimeout(follow, 400);
}
follow();
