// Follows a running sync, and loads its result when it ends.
async function follow() {
  const stage = document.getElementById("stage");
  let state;
  try {
    state = await (await fetch("/sync/status")).json();
  } catch {
    stage.textContent = "cattery serve has stopped";
    return;
  }
  if (!state.running) return location.replace("/sync");
  const bar = document.getElementById("progress");
  stage.textContent = state.stage;
  if (state.total > 0) {
    Object.assign(bar, { max: state.total, value: state.done });
    stage.textContent += `: ${state.done.toLocaleString("en")} of ${state.total.toLocaleString("en")}`;
  }
  document.getElementById("messages").replaceChildren(
    ...state.messages.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  setTimeout(follow, 400);
}
if (document.getElementById("running")) follow();
