// Follows an open payment on /payment/ID, and loads the page again once it is settled.

import { discoverWallets, post, wallets, wordsOf } from "./wallet.js";

/** @typedef {{message: string, batch: string, settled: boolean}} Status */
/** @typedef {{status: number, receipts?: {transactionHash: string}[]}} BatchStatus As in EIP-5792. */

const panel = document.getElementById("payment");
const fate = /** @type {HTMLElement} */ (document.getElementById("fate"));

/**
 * Asks the wallet which transaction carries a batch, and tells cattery. This shows no prompt.
 * @param {string} path the payment's
 * @param {string} batch
 */
async function reportBatch(path, batch) {
  /** @type {BatchStatus} */
  const { status, receipts } = await wallets()[0].provider.request({ method: "wallet_getCallsStatus", params: [batch] });
  const hash = receipts?.at(-1)?.transactionHash;
  const neverSent = status >= 400 && status < 500;
  if (hash || neverSent) await post(`${path}/report`, hash ? { hash } : { refused: true });
}

/**
 * @param {string} path the payment's
 * @param {number} pause before the next look, in milliseconds; it grows to half the time between blocks
 */
async function follow(path, pause) {
  try {
    /** @type {Status} */
    const status = await post(`${path}/follow`, {});
    if (status.settled) return location.reload();
    fate.textContent = status.message;
    // Without the wallet's answer, cattery still finds a batch that the account itself sends.
    if (status.batch) reportBatch(path, status.batch).catch(() => {});
  } catch (error) {
    fate.textContent = `This transaction cannot be followed just now: ${wordsOf(error)}. It may still be mined.`;
  }
  setTimeout(follow, pause, path, Math.min(pause * 1.25, 6000));
}

if (panel?.dataset.state === "open") {
  discoverWallets();
  follow(`/payment/${panel.dataset.id}`, 500);
}
