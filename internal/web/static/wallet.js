// Finds the browser's wallets (EIP-6963), and has what send.js and follow.js share.

/**
 * An EIP-1193 provider. The caller of request knows what its method returns.
 * @typedef {{request: <T>(call: {method: string, params?: unknown[]}) => Promise<T>}} Provider
 */

/** @typedef {{id: string, name: string, provider: Provider}} Wallet */

/** @type {Map<string, Wallet>} */
const announced = new Map();

/**
 * Asks the wallets to announce themselves, which opens none of them.
 * @param {() => void} [onChange] called whenever one does
 */
export function discoverWallets(onChange) {
  window.addEventListener("eip6963:announceProvider", (event) => {
    const { info, provider } =
      /** @type {CustomEvent<{info: {rdns: string, name: string}, provider: Provider}>} */ (event).detail;
    announced.set(info.rdns, { id: info.rdns, name: info.name, provider });
    onChange?.();
  });
  window.dispatchEvent(new Event("eip6963:requestProvider"));
}

/**
 * Returns the wallets found so far, the one that was used last first. An older
 * wallet announces nothing, and only sets window.ethereum.
 * @returns {Wallet[]}
 */
export function wallets() {
  const provider = /** @type {{ethereum?: Provider}} */ (window).ethereum;
  if (announced.size === 0) return provider ? [{ id: "", name: "Browser wallet", provider }] : [];
  const last = localStorage.getItem("wallet");
  return [...announced.values()].sort((a, b) => Number(b.id === last) - Number(a.id === last));
}

/** @param {Wallet} wallet */
export function rememberWallet(wallet) {
  localStorage.setItem("wallet", wallet.id);
}

/**
 * Posts JSON to cattery. A refusal is thrown, with cattery's own words.
 * @template T
 * @param {string} path
 * @param {object} body
 * @param {boolean} [keepalive] whether it must arrive even if the page is left
 * @returns {Promise<T>}
 */
export async function post(path, body, keepalive = false) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), keepalive }).catch(() => {
    throw new Error("cattery is not answering");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * Returns the words of anything thrown. A wallet's errors need not be Errors.
 * @param {unknown} error
 */
export function wordsOf(error) {
  return String(/** @type {{message?: string} | undefined} */ (error)?.message ?? error).replace(/\.$/, "");
}
