// Hands the call on /prepare to the browser's wallet. Nothing here touches a wallet
// until the button is pressed, and cattery records the request before the wallet sees it.

import { discoverWallets, post, rememberWallet, wallets, wordsOf } from "./wallet.js";

/** @typedef {import("./wallet.js").Provider} Provider */
/** @typedef {{chain_id: number, from: string, needs_access_list: boolean}} Agreement The call that is shown. */
/** @typedef {{from: string, to: string, data: string, value_wei: string, gas: number}} Call */
/** @typedef {{payment: number, calls: Call[] | null}} Handover */
/** @typedef {{hash?: string, nonce?: number, batch?: string}} Report What the wallet says that it sent. */

// After these errors of EIP-1193, EIP-1474 and EIP-5792, the wallet has certainly sent nothing.
// -32002 is not among them: a node also gives it for a broadcast that timed out, and may have arrived.
const USER_REJECTED = 4001;
const NOT_SENT = [USER_REJECTED, 4100, 4200, 4900, 4901, -32003, -32601, -32602, 5700, 5710, 5740, 5750, 5760];

const panel = document.getElementById("sending");
const button = /** @type {HTMLButtonElement} */ (document.getElementById("send"));
const menu = /** @type {HTMLSelectElement} */ (document.getElementById("wallets"));

/** @param {number | string} number */
const hex = (number) => "0x" + BigInt(number).toString(16);

/**
 * @param {string} text
 * @param {{textContent: string, href: string}} [link]
 */
function say(text, link) {
  const anchor = link ? [" ", Object.assign(document.createElement("a"), link)] : [];
  document.getElementById("progress-of-sending")?.replaceChildren(text, ...anchor);
}

function showCastLine() {
  document.getElementById("by-hand")?.setAttribute("open", "");
}

function listWallets() {
  menu.replaceChildren(...wallets().map((wallet) => new Option(wallet.name, wallet.id)));
  document.getElementById("choice")?.toggleAttribute("hidden", menu.length < 2);
}

/**
 * Throws unless the wallet is on the node's chain, has the sender's account, and can send the call whole.
 * @param {Provider} provider
 * @param {Agreement} agreed
 */
async function checkWallet(provider, agreed) {
  /** @type {string[]} */
  const accounts = await provider.request({ method: "eth_requestAccounts" });
  const chain = Number(await provider.request({ method: "eth_chainId" }));
  if (chain !== agreed.chain_id) {
    const wanted = agreed.chain_id === 1 ? "Ethereum mainnet" : `chain ${agreed.chain_id}`;
    throw new Error(`your wallet is on chain ${chain}. Switch its network to ${wanted}`);
  }
  if (!accounts.some((account) => account.toLowerCase() === agreed.from.toLowerCase())) {
    throw new Error(`your wallet offers ${accounts[0] ?? "no account"}. Switch it to the account ${agreed.from}`);
  }
  if (agreed.needs_access_list && !(await sendsAtomicBatches(provider, agreed))) {
    showCastLine();
    throw new Error(
      "this call reverts without its access list, which a browser wallet may drop, and yours does not send " +
        "atomic batches from this account. Use the cast line below, which keeps the access list",
    );
  }
}

/**
 * The status "ready" is not enough: with it, a batch would prompt the user to upgrade the account (EIP-7702).
 * @param {Provider} provider
 * @param {Agreement} agreed
 */
async function sendsAtomicBatches(provider, agreed) {
  const chain = hex(agreed.chain_id);
  try {
    /** @type {Record<string, {atomic?: {status?: string}} | undefined>} */
    const offered = await provider.request({ method: "wallet_getCapabilities", params: [agreed.from, [chain]] });
    return (offered[chain]?.atomic ?? offered["0x0"]?.atomic)?.status === "supported"; // 0x0 is every chain
  } catch {
    return false; // the wallet does not know EIP-5792
  }
}

/**
 * @param {Provider} provider
 * @param {Agreement} agreed
 * @param {Call[]} calls one, or an atomic batch
 * @returns {Promise<Report>}
 */
async function askWallet(provider, agreed, calls) {
  const sender = { from: agreed.from, chainId: hex(agreed.chain_id) };
  const fields = calls.map(({ to, data, value_wei }) => ({ to, data, value: hex(value_wei) }));
  if (calls.length === 1) {
    const params = [{ ...sender, ...fields[0], gas: hex(calls[0].gas) }];
    return { hash: await provider.request({ method: "eth_sendTransaction", params }) };
  }
  const params = [{ ...sender, version: "2.0.0", atomicRequired: true, calls: fields }];
  /** @type {{id: string}} */
  const { id } = await provider.request({ method: "wallet_sendCalls", params });
  return { batch: id };
}

/**
 * A wallet may send through a private relay, and is then alone in knowing the nonce, by which a replacement is told.
 * @param {Provider} provider
 * @param {string} hash
 */
async function nonceOf(provider, hash) {
  /** @type {Promise<{nonce: string} | null>} */
  const asked = provider.request({ method: "eth_getTransactionByHash", params: [hash] });
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, 3000, null));
  const transaction = await Promise.race([asked, tooLate]).catch(() => null);
  return transaction ? Number(transaction.nonce) : undefined;
}

/**
 * Takes the call from the button to the wallet, and says whether the button may be pressed again.
 * @param {Agreement} agreed
 * @param {string} here the summary's address
 */
async function send(agreed, here) {
  const wallet = wallets().find(({ id }) => id === menu.value) ?? wallets()[0];
  if (!wallet) {
    say("No wallet was found in this browser. Install or unlock one and reload, or use the cast line below.");
    showCastLine();
    return true;
  }
  /** @type {Handover} */
  let handover;
  try {
    say("Connecting to your wallet…");
    await checkWallet(wallet.provider, agreed);
    rememberWallet(wallet);
    say("Trying the call on the node again…");
    handover = await post(here.replace("/prepare", "/payments"), agreed);
  } catch (error) {
    say(`Nothing was sent: ${wordsOf(error)}.`, { textContent: "Refresh the summary", href: here });
    return true;
  }

  const payment = `/payment/${handover.payment}`;
  const following = `${payment}?${new URLSearchParams({ again: here })}`;
  // A lost report does no harm: the payment stays open, and cattery searches the chain for it.
  const report = (/** @type {object} */ news) => post(`${payment}/report`, news).catch(() => {});
  history.replaceState(null, "", following); // a reload now shows this payment, and no button
  if (handover.calls) {
    say("Confirm the transaction in your wallet.");
    try {
      const sent = await askWallet(wallet.provider, agreed, handover.calls);
      await report(sent);
      if (sent.hash) await report({ hash: sent.hash, nonce: await nonceOf(wallet.provider, sent.hash) });
    } catch (error) {
      const code = /** @type {{code?: number} | undefined} */ (error)?.code ?? 0;
      if (!NOT_SENT.includes(code)) {
        const link = { textContent: "See whether it was sent", href: following };
        say(`Your wallet reported an error: ${wordsOf(error)}. It may have sent the transaction all the same.`, link);
        return false;
      }
      await report({ refused: true });
      history.replaceState(null, "", here);
      say(`Nothing was sent: ${code === USER_REJECTED ? "you rejected it in your wallet" : wordsOf(error)}.`);
      return true;
    }
  }
  location.replace(following);
  return false;
}

if (panel) {
  const { agreement = "", here = "" } = panel.dataset;
  discoverWallets(listWallets);
  button.disabled = false;
  button.addEventListener("click", async () => {
    button.disabled = true;
    button.disabled = !(await send(JSON.parse(agreement), here));
  });
  // The button sends what the summary says, so it must not outlive an edit of the terms.
  document.getElementById("terms")?.addEventListener("input", () => {
    button.hidden = true;
    say("You have changed the terms. Show the summary again before you send.");
  });
}
