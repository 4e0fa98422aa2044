// Is the element <wallet-sending>, which hands the calls of a summary to the browser's wallet. Nothing here touches a
// wallet until a button is pressed, and cattery records each request before the wallet sees it.

import "./copy.js";
import "./follow.js";
import { askToSend, connect, nonceOf, sendsAtomicBatches } from "./requests.js";
import { discoverWallets, post, rememberWallet, wallets, wordsOf } from "./wallet.js";

/** @typedef {import("./wallet.js").Wallet} Wallet */
/** @typedef {import("./requests.js").Call} Call */
/** @typedef {{from: string, needs_access_list: boolean, steps: object[]}} AgreedCall */
/** @typedef {{chain_id: number, lifted: string[] | null, calls: AgreedCall[]}} Agreement The calls that are shown. */
/** @typedef {{payment: number, calls: Call[] | null, warming: Call | null}} Handover */

const USER_REJECTED = 4001;
const BATCH_TOO_LARGE = 5740;
// After these errors of EIP-1193, EIP-1474 and EIP-5792, the wallet has certainly sent nothing.
// -32002 is not among them: a node also gives it for a broadcast that timed out, and may have arrived.
const NOT_SENT = [USER_REJECTED, 4100, 4200, 4900, 4901, -32003, -32601, -32602, 5700, 5710, BATCH_TOO_LARGE, 5750, 5760];

/** The most calls to the game in one transaction, as in package prepare. */
const MOST_STEPS = 50;

/**
 * What wallets do with an access list, by their names in EIP-6963, and what their users should expect of a call that needs one.
 * @type {Record<string, {keeps: boolean, expect: string} | undefined>}
 */
const ACCESS_LISTS = {
  "io.metamask": {
    keeps: true,
    expect: "MetaMask will warn that this is likely to fail. That warning is false: its own trial leaves out the " +
      "access list that the call is sent with, and with that list it has just succeeded on the node.",
  },
  "io.rabby": {
    keeps: false,
    expect: "Rabby drops the access list that this call needs, so the call would fail. Send this line instead, " +
      "or use MetaMask.",
  },
};
const UNKNOWN_WALLET = "This call needs an access list, and it is not known whether your wallet keeps one. It may warn " +
  "that the call will fail. If it drops the list, the call does fail, and that costs only its gas.";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

class WalletSending extends HTMLElement {
  /** @type {Agreement} What has not been handed over yet. */
  agreed = { chain_id: 0, lifted: null, calls: [] };
  /** How many calls to the game the wallet is offered as one batch. */
  batchSize = MOST_STEPS;
  /** Whether nothing more may be sent from this summary. */
  spent = false;
  total = 0;

  connectedCallback() {
    this.agreed = JSON.parse(this.dataset.agreement ?? "");
    this.total = this.agreed.calls.length;
    discoverWallets(() => this.drawButtons());
    this.drawButtons();
    // A button sends what the summary says, so it must not outlive an edit of the terms.
    document.getElementById("terms")?.addEventListener("input", () => {
      this.spent = true;
      this.drawButtons();
      this.say("You have changed the terms. Show the summary again before you send.");
    });
  }

  /**
   * @param {string} text
   * @param {{textContent: string, href: string}} [link]
   */
  say(text, link) {
    this.querySelector(".status")?.replaceChildren(text, ...(link ? [" ", element("a", link)] : []));
  }

  /** Gives each wallet its button, after what to expect of that wallet. */
  drawButtons() {
    const { calls, lifted } = this.agreed;
    const needsList = calls.some((call) => call.needs_access_list);
    const found = wallets();
    const parts = [];
    if (calls.length > 1) {
      const textContent = `These are ${calls.length} transactions. A wallet that can takes them as one batch, and any ` +
        "other asks for each in turn. If you stop part way, load this page again to go on with the rest.";
      parts.push(element("p", { textContent }));
    }
    for (const wallet of found.length > 0 ? found : [undefined]) {
      const known = ACCESS_LISTS[wallet?.id ?? ""];
      if (needsList) parts.push(element("p", { className: "expect", textContent: known?.expect ?? UNKNOWN_WALLET }));
      if (needsList && known?.keeps === false) {
        this.showCastLine();
        continue;
      }
      const textContent = `Send ${lifted ? "anyway " : ""}with ${found.length > 1 ? wallet?.name : "my wallet"}`;
      const button = element("button", { className: "send", textContent, disabled: this.ariaBusy === "true" });
      button.addEventListener("click", () => this.press(wallet ?? wallets()[0]));
      parts.push(button, " ");
    }
    this.querySelector(".wallets")?.replaceChildren(...(this.spent ? [] : parts));
  }

  showCastLine() {
    this.querySelector(".instead")?.removeAttribute("hidden");
  }

  /** @param {Wallet | undefined} wallet */
  async press(wallet) {
    if (this.ariaBusy === "true") return;
    if (!wallet) {
      this.say("No wallet was found in this browser. Install or unlock one and reload, or use the cast line.");
      if (this.total === 1) this.showCastLine();
      return;
    }
    this.ariaBusy = "true";
    this.drawButtons();
    let goesOn = true;
    while (goesOn && !this.spent && this.agreed.calls.length > 0) goesOn = await this.sendNext(wallet);
    // By now the address is the payment's, or this view's with the payments that it has made.
    if (this.agreed.calls.length === 0) return location.reload();
    this.ariaBusy = "false";
    this.drawButtons();
  }

  /**
   * Returns the next calls to send together: as many of one signer as fit in a batch.
   * @param {number} most calls to the game
   */
  nextCalls(most) {
    const [first, ...rest] = this.agreed.calls;
    const calls = [first];
    let steps = first.steps.length;
    for (const call of rest) {
      steps += call.steps.length;
      if (call.from !== first.from || steps > most) break;
      calls.push(call);
    }
    return calls;
  }

  /**
   * Takes one payment from the dry run to the wallet, and says whether to go on to the next.
   * @param {Wallet} wallet
   */
  async sendNext(wallet) {
    const { provider } = wallet;
    const { chain_id: chain, calls: [{ from, needs_access_list: needsList }] } = this.agreed;
    const address = this.dataset.address ?? "";
    const done = this.total - this.agreed.calls.length;
    const nothingSent = done > 0 ? `${done} of ${this.total} went to your wallet, and the rest were not sent` : "Nothing was sent";
    /** @type {Handover} */
    let handover;
    let calls, batches;
    try {
      this.say("Connecting to your wallet…");
      await connect(provider, chain, from, (words) => this.say(words));
      rememberWallet(wallet);
      const wantsBatch = needsList ? !ACCESS_LISTS[wallet.id]?.keeps : this.nextCalls(this.batchSize).length > 1;
      batches = wantsBatch && (await sendsAtomicBatches(provider, chain, from));
      calls = this.nextCalls(batches ? this.batchSize : 1);
      this.say("Trying it on the node again…");
      handover = await post(address.replace("/prepare", "/payments"), { ...this.agreed, calls });
      // Only a page that is still here opens the payment, so one that was left during the dry run holds nothing up.
      if (handover.calls) await post(`/payment/${handover.payment}/report`, { asking: true });
    } catch (error) {
      this.say(`${nothingSent}: ${wordsOf(error)}.`, { textContent: "Refresh the summary", href: location.href });
      return false;
    }

    const before = location.href;
    // A lost report does no harm: the payment stays open, and cattery searches the chain for it.
    const report = (/** @type {object} */ news) => post(`/payment/${handover.payment}/report`, news, true).catch(() => {});
    history.replaceState(null, "", this.addressAfter(handover.payment)); // a reload now shows this payment
    if (!handover.calls) {
      this.agreed.calls = []; // Another tab has asked already.
      return false;
    }
    try {
      const count = calls.length > 1 ? `the batch of ${calls.length}` : `transaction ${done + 1} of ${this.total}`;
      this.say(`Confirm ${this.total > 1 ? count : "the transaction"} in your wallet.`);
      const warming = batches && handover.warming ? [handover.warming] : [];
      const sent = await askToSend(provider, chain, [...warming, ...handover.calls]);
      await report(sent);
      if (sent.hash) await report({ ...sent, ...(await nonceOf(provider, sent.hash)) });
      this.agreed.calls.splice(0, calls.length);
      return true;
    } catch (error) {
      const code = /** @type {{code?: number} | undefined} */ (error)?.code ?? 0;
      if (!NOT_SENT.includes(code)) {
        this.spent = true;
        const link = { textContent: "See whether it was sent", href: location.href };
        this.say(`Your wallet reported an error: ${wordsOf(error)}. It may have sent the transaction all the same.`, link);
        return false;
      }
      await report({ refused: true });
      history.replaceState(null, "", before);
      if (code === BATCH_TOO_LARGE && calls.length > 1) {
        this.batchSize = Math.ceil(calls.length / 2);
        return true;
      }
      this.say(`${nothingSent}: ${code === USER_REJECTED ? "you rejected it in your wallet" : wordsOf(error)}.`);
      return false;
    }
  }

  /**
   * Returns the address that shows a payment: its own, or for a view that stays, that view's with the payment added.
   * @param {number} payment
   */
  addressAfter(payment) {
    if (!("stay" in this.dataset)) return `/payment/${payment}?${new URLSearchParams({ again: this.dataset.address ?? "" })}`;
    const view = new URL(location.href);
    view.searchParams.set("sent", [view.searchParams.get("sent"), payment].filter(Boolean).join(","));
    return view.href;
  }
}

customElements.define("wallet-sending", WalletSending);
