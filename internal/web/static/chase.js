// Is the element <chase-panel>, which shows a chase's move at once and then loads what takes longer: its calls, tried on
// the node, and its figures.

import "./send.js";

/** Calls and figures each come one chase at a time, and neither waits for the other. */
const queues = { calls: Promise.resolve(), figures: Promise.resolve() };

class ChasePanel extends HTMLElement {
  connectedCallback() {
    const address = this.dataset.next;
    if (!address) return;
    const queue = new URL(address, location.href).searchParams.has("figures") ? "figures" : "calls";
    queues[queue] = queues[queue].then(() => this.load(address));
  }

  /** @param {string} address of a view that has only this chase */
  async load(address) {
    if (!this.isConnected) return;
    let trouble = "cattery has stopped, so this chase could not be brought up to date.";
    try {
      const view = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
      const fresh = view.querySelector("chase-panel");
      if (fresh) return this.giveWayTo(fresh);
      trouble = view.querySelector(".problem")?.textContent ?? trouble;
    } catch {
      // The trouble is the one above.
    }
    this.querySelector(".more")?.replaceChildren(trouble);
  }

  /** @param {Element} fresh */
  giveWayTo(fresh) {
    // A wallet that is being asked needs its button to the end.
    if (this.querySelector("[aria-busy=true]")) setTimeout(() => this.giveWayTo(fresh), 500);
    else this.replaceWith(fresh);
  }
}

customElements.define("chase-panel", ChasePanel);
