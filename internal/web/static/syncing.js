// Follows a running sync, on its own view or in the banner of any other.

/** @typedef {{running: boolean, stage: string, done: number, total: number, messages: string[]}} SyncState */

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
  stage.textContent = state.stage;
  if (state.total > 0) {
    Object.assign(bar, { max: state.total, value: state.done });
    stage.textContent += `: ${state.done.toLocaleString("en")} of ${state.total.toLocaleString("en")}`;
  }
  document.getElementById("messages")?.replaceChildren(
    ...state.messages.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  setTimeout(follow, 400);
}
follow();
