// Is the element <followed-payment>, which keeps a payment's message true until nothing can change it any more. When a
// payment's state has changed and none is still open, the view is loaded again.

import { discoverWallets, post, wallets, wordsOf } from "./wallet.js";

/** @typedef {{message: string, batch: string, state: string, final: boolean}} Status */
/** @typedef {{status: number, receipts?: {transactionHash: string}[]}} BatchStatus As in EIP-5792. */

/** The time between two blocks, in milliseconds. */
const BLOCK_TIME = 12000;

/**
 * Asks the wallet which transaction carries a batch, and tells cattery. This shows no prompt.
 * @param {string} path the payment's
 * @param {string} batch
 */
async function reportBatch(path, batch) {
  /** @type {BatchStatus} */
  const { status, receipts } = await wallets()[0].provider.request({ method: "wallet_getCallsStatus", params: [batch] });
  const hash = receipts?.at(-1)?.transactionHash;
  // 400 is a batch that was never sent. MetaMask gives 500, with no receipt, for one that it has dropped.
  if (hash || status >= 400) await post(`${path}/report`, hash ? { hash } : { dropped: true });
}

class FollowedPayment extends HTMLElement {
  connectedCallback() {
    if ("final" in this.dataset) return;
    discoverWallets();
    const place = [...document.querySelectorAll("followed-payment")].indexOf(this);
    setTimeout(() => this.follow(500), 500 + 200 * place);
  }

  /** @param {number} pause before the next look, in milliseconds; it grows to half the time between blocks */
  async follow(pause) {
    if (!this.isConnected) return;
    const path = `/payment/${this.dataset.id}`;
    try {
      /** @type {Status} */
      const status = await post(`${path}/follow`, {});
      if (this.textContent !== status.message) this.textContent = status.message;
      if (status.state && status.state !== this.dataset.state) {
        const othersOpen = [...document.querySelectorAll("followed-payment[data-state=open]")].some((other) => other !== this);
        this.dataset.state = status.state;
        if (!othersOpen && !document.querySelector("[aria-busy=true]")) return location.reload();
      }
      if (this.toggleAttribute("data-final", status.final)) return;
      // Without the wallet's answer, cattery still finds a batch that the account itself sends.
      if (status.batch) reportBatch(path, status.batch).catch(() => {});
    } catch (error) {
      this.textContent = `What has become of this request is not known just now: ${wordsOf(error)}.`;
    }
    // However many payments a view shows, the node is asked about no more than a few in each pause.
    const crowding = Math.max(1, document.querySelectorAll("followed-payment:not([data-final])").length / 4);
    setTimeout(() => this.follow(Math.min(pause * 1.25, BLOCK_TIME / 2)), pause * crowding);
  }
}

customElements.define("followed-payment", FollowedPayment);
