// Makes the requests of a browser's wallet that sending needs: for its chain and account, and for a transaction or a batch.

/** @typedef {import("./wallet.js").Provider} Provider */
/** @typedef {{from: string, to: string, data: string, value_wei: string, gas: number, access_list: object[]}} Call */

/** @param {number | string} number */
const hex = (number) => "0x" + BigInt(number).toString(16);

/**
 * Asks the wallet to switch to a chain and an account if it is not on them, and throws unless it then is.
 * @param {Provider} provider
 * @param {number} chain
 * @param {string} account
 * @param {(words: string) => void} say
 */
export async function connect(provider, chain, account, say) {
  /** @returns {Promise<string[]>} */
  const accounts = () => provider.request({ method: "eth_requestAccounts" });
  const hasAccount = async () => (await accounts()).some((offered) => offered.toLowerCase() === account.toLowerCase());
  const chainNow = async () => Number(await provider.request({ method: "eth_chainId" }));
  // Whether the wallet refuses a switch or does not know how, the check after it says what the user must do.
  const ask = (/** @type {string} */ method, /** @type {object} */ wanted) =>
    provider.request({ method, params: [wanted] }).catch(() => {});

  if (!(await hasAccount())) {
    say(`In your wallet, choose the account ${account}.`);
    await ask("wallet_requestPermissions", { eth_accounts: {} });
    if (!(await hasAccount())) {
      throw new Error(`your wallet offers ${(await accounts())[0] ?? "no account"}. Switch it to the account ${account}`);
    }
  }
  if ((await chainNow()) !== chain) {
    const wanted = chain === 1 ? "Ethereum mainnet" : `chain ${chain}`;
    say(`In your wallet, allow the switch to ${wanted}.`);
    await ask("wallet_switchEthereumChain", { chainId: hex(chain) });
    const now = await chainNow();
    if (now !== chain) throw new Error(`your wallet is on chain ${now}. Switch its network to ${wanted}`);
  }
}

/**
 * The status "ready" is not enough: with it, a batch would prompt the user to upgrade the account (EIP-7702).
 * @param {Provider} provider
 * @param {number} chain
 * @param {string} account
 */
export async function sendsAtomicBatches(provider, chain, account) {
  try {
    /** @type {Record<string, {atomic?: {status?: string}} | undefined>} */
    const offered = await provider.request({ method: "wallet_getCapabilities", params: [account, [hex(chain)]] });
    return (offered[hex(chain)]?.atomic ?? offered["0x0"]?.atomic)?.status === "supported"; // 0x0 is every chain
  } catch {
    return false; // the wallet does not know EIP-5792
  }
}

/**
 * @param {Provider} provider
 * @param {number} chain
 * @param {Call[]} calls one, or an atomic batch
 * @returns {Promise<{hash?: string, batch?: string}>} what the wallet says that it sent
 */
export async function askToSend(provider, chain, calls) {
  const [{ from, gas, access_list }] = calls;
  const fields = calls.map(({ to, data, value_wei }) => ({ to, data, value: hex(value_wei) }));
  if (calls.length === 1) {
    // Without the type, MetaMask sends a transaction with an access list as type 1, with the fees of type 2.
    const list = access_list.length > 0 ? { type: "0x2", accessList: access_list } : {};
    const params = [{ from, chainId: hex(chain), ...fields[0], gas: hex(gas), ...list }];
    return { hash: await provider.request({ method: "eth_sendTransaction", params }) };
  }
  const params = [{ from, chainId: hex(chain), version: "2.0.0", atomicRequired: true, calls: fields }];
  /** @type {{id: string}} */
  const { id } = await provider.request({ method: "wallet_sendCalls", params });
  return { batch: id };
}

/**
 * A wallet may send through a private relay, and is then alone in knowing the nonce, by which a replacement is told.
 * The sender goes with it, since a sponsored transaction has a relayer's.
 * @param {Provider} provider
 * @param {string} hash
 */
export async function nonceOf(provider, hash) {
  /** @type {Promise<{from: string, nonce: string} | null>} */
  const asked = provider.request({ method: "eth_getTransactionByHash", params: [hash] });
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, 3000, null));
  const transaction = await Promise.race([asked, tooLate]).catch(() => null);
  return transaction && { sender: transaction.from, nonce: Number(transaction.nonce) };
}
