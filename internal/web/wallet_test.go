// This file is a stand-in for a browser's wallet, which forwards to the devnet.

package web_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"cattery/internal/devnet"
	"cattery/internal/testkit"
)

// providerScript announces an EIP-1193 provider, by EIP-6963, whose requests go to a testWallet.
const providerScript = `{
  const provider = { async request(call) {
    const reply = await (await fetch("/test-wallet", { method: "POST", body: JSON.stringify(call) })).json();
    if (reply.error) throw reply.error;
    return reply.result;
  } };
  const detail = { info: { uuid: "1", name: "Test wallet", rdns: %q, icon: "" }, provider };
  addEventListener("eip6963:requestProvider", () => dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail })));
}
`

type walletError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// walletSettings say how a testWallet behaves.
type walletSettings struct {
	name         string // by EIP-6963; only MetaMask keeps an access list
	switches     bool   // the user agrees to switch to the devnet's chain and the account A
	largestBatch int    // 0 for no limit
	dropsBatches bool
	account      common.Address
	chainID      string
	atomic       string // the status of EIP-5792's capability; "" if the wallet does not know it
	// send stands for the user at the wallet's prompt. If it is nil, the transaction is mined at once.
	send func(devnet.Transaction) (common.Hash, *walletError)
	// nonce is what the wallet says of a transaction that it sent; "" for nothing.
	nonce string
}

// A testWallet behaves as wallets are documented and reported to.
type testWallet struct {
	node *devnet.Node

	mu       sync.Mutex
	settings walletSettings
	methods  []string
}

// reset gives the wallet new settings, and forgets what it was asked.
func (w *testWallet) reset(settings walletSettings) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.settings, w.methods = settings, nil
}

// asked returns how often the wallet was asked for any of some methods, or with none, for anything.
func (w *testWallet) asked(methods ...string) (n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, method := range w.methods {
		if len(methods) == 0 || slices.Contains(methods, method) {
			n++
		}
	}
	return n
}

func (w *testWallet) mine(tx devnet.Transaction) (common.Hash, *walletError) {
	hash, err := w.node.Transact(tx)
	if err != nil {
		return hash, &walletError{-32603, err.Error()}
	}
	return hash, nil
}

func (w *testWallet) answer(method string, params []json.RawMessage) (any, *walletError) {
	w.mu.Lock()
	s := w.settings
	w.methods = append(w.methods, method)
	if s.switches && method == "wallet_switchEthereumChain" {
		w.settings.chainID = "0x539"
	} else if s.switches && method == "wallet_requestPermissions" {
		w.settings.account = accountA
	}
	w.mu.Unlock()
	type fields = map[string]any
	switch {
	case method == "eth_requestAccounts":
		return []common.Address{s.account}, nil
	case method == "eth_chainId":
		return s.chainID, nil
	case method == "eth_getTransactionByHash" && s.nonce != "":
		return fields{"from": s.account, "nonce": s.nonce}, nil
	case method == "eth_sendTransaction":
		var tx devnet.Transaction
		if err := json.Unmarshal(params[0], &tx); err != nil {
			return nil, &walletError{-32602, err.Error()}
		}
		if s.name != "io.metamask" || !strings.Contains(string(params[0]), `"type":"0x2"`) {
			tx.AccessList = nil
		}
		if s.send != nil {
			return s.send(tx)
		}
		return w.mine(tx)
	case method == "wallet_getCapabilities" && s.atomic != "":
		return fields{s.chainID: fields{"atomic": fields{"status": s.atomic}}}, nil
	case method == "wallet_sendCalls":
		var batch struct {
			Version, ChainID string
			AtomicRequired   bool
			Calls            []devnet.Transaction
		}
		err := json.Unmarshal(params[0], &batch)
		if err != nil || batch.Version != "2.0.0" || batch.ChainID != s.chainID || !batch.AtomicRequired {
			return nil, &walletError{-32602, fmt.Sprint(batch, err)}
		}
		if s.largestBatch > 0 && len(batch.Calls) > s.largestBatch {
			return nil, &walletError{5740, "the bundle is too large"}
		} else if s.dropsBatches {
			return fields{"id": "dropped"}, nil
		}
		hash, refusal := w.mine(devnet.Batch(s.account, batch.Calls...))
		return fields{"id": hash}, refusal
	case method == "wallet_getCallsStatus" && s.dropsBatches:
		return fields{"status": 500}, nil
	case method == "wallet_getCallsStatus":
		return fields{"status": 200, "receipts": []fields{{"transactionHash": params[0]}}}, nil
	}
	return nil, &walletError{4200, "unsupported method"}
}

func (w *testWallet) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	var call struct {
		Method string
		Params []json.RawMessage
	}
	_ = json.NewDecoder(r.Body).Decode(&call)
	result, refusal := w.answer(call.Method, call.Params)
	_ = json.NewEncoder(out).Encode(map[string]any{"result": result, "error": refusal})
}

// install returns the URL of a copy of a site in which the wallet is present.
func (w *testWallet) install(t *testing.T, site string) string {
	proxy := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(site)))
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {} // the browser has moved on
	mux := http.NewServeMux()
	mux.Handle("/", proxy)
	mux.Handle("/test-wallet", w)
	mux.HandleFunc("/static/wallet.js", func(out http.ResponseWriter, r *http.Request) {
		out.Header().Set("Content-Type", "text/javascript")
		w.mu.Lock()
		name := cmp.Or(w.settings.name, "test.wallet")
		w.mu.Unlock()
		_, _ = io.WriteString(out, fmt.Sprintf(providerScript, name)+send(t, site+r.URL.Path, nil).body)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}
