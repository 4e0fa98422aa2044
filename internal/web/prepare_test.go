// These tests cover the summary of an action, and sending it with a browser's wallet.

package web_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"

	"cattery/internal/app/apptest"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func init() { views["prepare"] = "/prepare?action=sell&a=5000021" }

// A checkout is a page with a wallet, on a devnet where the wallets A and B are the user's.
// A holds the kitties 1, 4, 7 and so on, B holds 2, 5, 8, and a stranger 3, 6, 9.
type checkout struct {
	browser
	site   string
	node   *devnet.Node
	wallet *testWallet
}

var accountA, accountB = common.Address(devnet.Players["A"]), common.Address(devnet.Players["B"])

// start opens an action's summary, with a wallet that has the account A unless the settings name another.
func (c checkout) start(query string, settings walletSettings) {
	c.t.Helper()
	settings.account, settings.chainID = cmp.Or(settings.account, accountA), cmp.Or(settings.chainID, "0x539")
	c.wallet.reset(settings)
	c.open(c.site + "/prepare?" + query)
}

func (c checkout) press() { c.t.Helper(); c.tap(".send:enabled") }

// see waits until the page says something. It may load other pages meanwhile.
func (c checkout) see(words string) { c.t.Helper(); c.expect("body", words) }

// awaitPrompt waits until the wallet has been asked to send a transaction for the nth time.
func (c checkout) awaitPrompt(n int) {
	c.t.Helper()
	eventually(c.t, "the prompt", func() bool { return c.wallet.asked("eth_sendTransaction") == n })
}

func (c checkout) wantPrompts(want int) {
	c.t.Helper()
	if got := c.wallet.asked("eth_sendTransaction", "wallet_sendCalls"); got != want {
		c.t.Errorf("the wallet was asked to send %d times, want %d", got, want)
	}
}

func (c checkout) wantState(id kitty.ID, want kitty.State) {
	c.t.Helper()
	if k := testkit.Must(c.node.Kitty(id)); k.State() != want {
		c.t.Errorf("%s is %s, want %s", id, k.State(), want)
	}
}

func (c checkout) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// holdBack has the wallet answer with a hash that is never mined, and gives the transaction to the test.
func holdBack(held chan<- devnet.Transaction) func(devnet.Transaction) (common.Hash, *walletError) {
	return func(tx devnet.Transaction) (common.Hash, *walletError) {
		held <- tx
		return common.BytesToHash(tx.Data), nil
	}
}

// openCheckout serves a game in which A has batches, and returns the site without a wallet, and a way to run steps on
// the site with one. Each step builds on those before it.
func openCheckout(t *testing.T, config devnet.Config) (bare string, _ checkout, step func(string, func(checkout))) {
	config.DelegatedWallets = []kitty.Address{devnet.Players["A"]}
	node := devnet.ForTest(t, config)
	a := testkit.Must(session.Open(t.Context(), emptyConfig(t, node.URL())))
	wallets := []kitty.Wallet{{Address: devnet.Players["A"]}, {Address: devnet.Players["B"]}}
	testkit.Must(follow.Sync(t.Context(), a, follow.SyncRequest{Wallets: wallets, Market: true}))
	wallet := &testWallet{node: node}
	bare = serve(t, a)
	first := checkout{newBrowser(t), wallet.install(t, bare), node, wallet}
	return bare, first, func(name string, run func(c checkout)) {
		if !t.Run(name, func(t *testing.T) { run(checkout{first.in(t), first.site, node, wallet}) }) {
			t.FailNow()
		}
	}
}

func TestSendingWithAWallet(t *testing.T) {
	t.Parallel()
	config := devnet.RecordedGame()
	price := testkit.Ether("0.02")
	config.Kitties[2].Auction = &kitty.Auction{Kind: kitty.Siring, StartPrice: price, EndPrice: price}
	config.Kitties[5].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: price, EndPrice: price}
	bare, first, step := openCheckout(t, config)
	site, node, wallet := first.site, first.node, first.wallet

	step("from advice to a sync, with a double click", func(c checkout) {
		c.start("", walletSettings{})
		c.open(site + "/pair?a=1&b=4")
		c.click("a.act")
		c.see("breeds the matron #1 with the sire #4, and pays the birth fee of 0.008 ETH")
		c.await(ofElement(".summary .send", "!e.disabled"))
		if wallet.asked() > 0 {
			c.t.Error("a link alone reached the wallet")
		}
		get(c.browser, chromedp.Evaluate[bool](`for (const _ of [1, 2]) document.querySelector(".send").click(); true`))
		c.see("Done: the transaction succeeded")
		c.wantPrompts(1)
		awaitSync(c.t, bare)
		wantOnPage(c.t, send(c.t, bare+"/?q=is:pregnant", nil), http.StatusOK, `href="/kitty/1"`)
		c.click(`#next a[href^="/pair"]`)
		c.see("What the kitten shows")
	})

	step("no wallet, and one that only sets window.ethereum", func(c checkout) {
		c.open(bare + "/prepare?action=breed&a=7&b=10")
		c.press()
		c.see("No wallet was found")
		c.see("cast send")
		get(c.browser, chromedp.Evaluate[bool](`window.ethereum = { request: () => Promise.reject({ message: "locked" }) }; true`))
		c.press()
		c.see("Nothing was sent: locked")
	})

	step("the wrong chain or account, and a rejection", func(c checkout) {
		reject := func(devnet.Transaction) (common.Hash, *walletError) {
			return common.Hash{}, &walletError{4001, "User denied"}
		}
		for words, settings := range map[string]walletSettings{
			"on chain 1. Switch": {chainID: "0x1"}, "Switch it to the account": {account: accountB},
		} {
			c.start("action=breed&a=7&b=10", settings)
			c.press()
			c.see(words)
			c.wantPrompts(0)
		}
		c.start("action=breed&a=7&b=10", walletSettings{send: reject, chainID: "0x1", account: accountB, switches: true})
		for prompts := 1; prompts <= 2; prompts++ {
			c.press()
			c.awaitPrompt(prompts)
			c.see("Nothing was sent: you rejected it")
		}
	})

	step("the game changes after the summary", func(c checkout) {
		c.start("action=breed&a=7&b=10", walletSettings{})
		c.must(node.Govern(testkit.Ether("0.009"), false, devnet.OriginalScience))
		c.press()
		c.see("has changed since this summary")
		c.must(node.Govern(testkit.Ether("0.008"), true, devnet.OriginalScience))
		c.press()
		c.see("the game is paused")
		c.wantPrompts(0)
		c.must(node.Govern(testkit.Ether("0.008"), false, devnet.OriginalScience))
	})

	step("a hire goes as an atomic batch", func(c checkout) {
		c.start("action=breed&a=7&b=3", walletSettings{atomic: "supported"})
		c.press()
		c.see("Done")
		c.expect("#payment", "Sent\n0.028 ETH")
		c.wantState(7, kitty.StatePregnant)
	})

	step("an approval, then the breeding", func(c checkout) {
		c.start("action=breed&a=10&b=2", walletSettings{account: accountB})
		c.press()
		c.see("Go on to the breeding")
		wallet.reset(walletSettings{account: accountA, chainID: "0x539"})
		c.click("#next .button")
		c.press()
		c.see("See what is due")
		c.wantState(10, kitty.StatePregnant)
	})

	step("somebody else is first", func(c checkout) {
		c.start("action=buy&a=6", walletSettings{send: func(tx devnet.Transaction) (common.Hash, *walletError) {
			_ = node.Buy(6, devnet.Stranger)
			return wallet.mine(tx)
		}})
		c.press()
		c.see("#6 is no longer for sale: it has been sold")
		c.click("#next .button")
		c.see("This cannot be done now")
	})

	step("a reload and a second tab while the wallet is open", func(c checkout) {
		const query = "action=breed&a=13&b=16"
		confirm := make(chan struct{})
		defer close(confirm)
		c.start(query, walletSettings{send: func(tx devnet.Transaction) (common.Hash, *walletError) {
			<-confirm
			return wallet.mine(tx)
		}})
		other := checkout{c.secondTab(), site, node, wallet}
		other.open(site + "/prepare?action=sell&a=16&price=1")
		c.press()
		c.awaitPrompt(1)
		other.press()
		other.see("has not said that it sent anything")
		other.open(site + "/prepare?" + query)
		other.see("has not said that it sent anything")
		c.reload()
		c.see("has not said that it sent anything")
		confirm <- struct{}{} // the page that asked is gone, and never hears the hash
		c.see("Done")
		c.wantPrompts(1)
	})

	held := make(chan devnet.Transaction, 1)
	step("sped up", func(c checkout) {
		c.start("action=sell&a=19", walletSettings{send: holdBack(held)})
		c.fill("#f-price", "0.1")
		c.click("#terms button")
		c.see("you get 0.09625 ETH")
		c.press()
		c.see("waiting to be mined")
		hash := testkit.Must(node.Transact(<-held))
		c.see("Done")
		c.see(hash.Hex())
	})

	step("cancelled in the wallet", func(c checkout) {
		nonce := hexutil.Uint64(0)
		client := testkit.Must(rpc.Dial(node.URL()))
		defer client.Close()
		c.must(client.Call(&nonce, "eth_getTransactionCount", accountA, "latest"))
		c.start("action=cancel&a=19", walletSettings{send: holdBack(held), nonce: nonce.String()})
		c.press()
		c.see("waiting to be mined")
		<-held
		testkit.Must(node.Transact(devnet.Transaction{From: &accountA, To: &accountA}))
		c.see("cancelled or replaced the transaction")
		c.wantState(19, kitty.StateForSale)
	})

	step("a transaction that nobody has seen", func(c checkout) {
		c.start("action=cancel&a=19", walletSettings{send: holdBack(held)})
		c.press()
		c.see("waiting to be mined")
		<-held
		testkit.Must(node.Transact(devnet.Transaction{From: &accountA, To: &accountA}))
		c.see("may have replaced it")
		c.click("#dismiss button")
		c.click("#next .button")
		c.see("you may send it twice")
		c.see("Send with my wallet")
	})

	step("a broadcast times out, and may yet arrive", func(c checkout) {
		c.start("action=sell&a=22&price=1", walletSettings{send: func(devnet.Transaction) (common.Hash, *walletError) {
			return common.Hash{}, &walletError{-32002, "request timed out"}
		}})
		c.press()
		c.see("may have sent the transaction")
		c.open(site + "/prepare?action=sell&a=22&price=1")
		c.see("has not said that it sent anything")
		c.wantPrompts(1)
	})

	step("the wallet sends, and then reports an error", func(c checkout) {
		c.start("", walletSettings{send: func(tx devnet.Transaction) (common.Hash, *walletError) {
			_, _ = wallet.mine(tx)
			return common.Hash{}, &walletError{-32603, "timeout"}
		}})
		c.open(site + "/due")
		c.click(`#pregnancies:not(:has(#pending)) a.act[href*="a=1&"]`)
		c.see("The caller is paid")
		c.press()
		c.see("may have sent the transaction")
		c.click(".status a")
		c.see("Done")
		c.wantState(25, kitty.StateReady)
	})
}

func TestHiringWithEachKindOfWallet(t *testing.T) {
	t.Parallel()
	config := devnet.RecordedGame()
	price := testkit.Ether("0.02")
	config.Kitties[2].Auction = &kitty.Auction{Kind: kitty.Siring, StartPrice: price, EndPrice: price.Times(2)}
	_, _, step := openCheckout(t, config)
	const hire = "action=breed&a=7&b=3"

	step("Rabby gets the cast line", func(c checkout) {
		c.start(hire, walletSettings{name: "io.rabby"})
		c.see("Rabby drops the access list")
		c.expect(".instead", "--access-list")
		c.tap(".instead .copy")
		c.await(`getSelection().toString().startsWith("cast send")`)
		if c.count(".send") > 0 {
			c.t.Error("there is a button that would fail")
		}
	})

	step("an unknown wallet drops the list", func(c checkout) {
		c.start(hire, walletSettings{atomic: "ready"})
		c.see("that costs only its gas")
		c.press()
		c.see("your wallet dropped the access list")
	})

	step("a batch is dropped", func(c checkout) {
		c.start(hire, walletSettings{atomic: "supported", dropsBatches: true})
		c.press()
		c.see("has dropped this request")
		c.click("#next .button")
	})

	step("MetaMask keeps the list, with a margin that was chosen", func(c checkout) {
		c.start(hire, walletSettings{name: "io.metamask"})
		c.fill("#f-margin", "5min")
		c.click("#terms button")
		c.see("enough for about 5m")
		c.see("That warning is false")
		c.press()
		c.see("Done")
		c.wantState(7, kitty.StatePregnant)
		c.must(c.node.Reorg(1))
		c.see("as after a reorganisation")
	})
}

func TestSendingForManyKitties(t *testing.T) {
	t.Parallel()
	config := devnet.RecordedGame()
	dapper := kitty.Address{0xda}
	config.DapperWallets = []devnet.DapperWallet{{Address: dapper, Key: devnet.Players["A"]}}
	config.Kitties[2].Owner = dapper
	_, _, step := openCheckout(t, config)
	settled := func(c checkout, payments int) {
		c.await(fmt.Sprintf(`document.querySelectorAll(".payments [data-state=succeeded]").length === %d`, payments))
		c.await(`!document.querySelector("wallet-sending")`)
	}

	step("a guard takes a second step", func(c checkout) {
		c.start("action=sell&each=id:1-10+owner:"+accountA.Hex()+"&price=0.00001", walletSettings{atomic: "supported"})
		c.see("less than the gas")
		if c.count(".send") > 0 {
			c.t.Error("a guarded call has a button")
		}
		c.click(".anyway")
		c.see("in spite of this")
		c.press()
		settled(c, 1)
		c.wantPrompts(1)
		c.wantState(10, kitty.StateForSale)
	})

	step("a batch that is too large is halved", func(c checkout) {
		c.start("", walletSettings{atomic: "supported", largestBatch: 2})
		awaitSync(c.t, c.site)
		c.open(c.site + "/collection")
		c.click(`#each a[href*="cancel"]`)
		c.press()
		settled(c, 2)
		c.wantState(10, kitty.StateReady)
	})

	step("one by one, with a reload between", func(c checkout) {
		awaitSync(c.t, c.site)
		held := make(chan devnet.Transaction, 1)
		c.start("action=transfer&each=id:1/4/7&recipient="+accountB.Hex(), walletSettings{
			send: func(tx devnet.Transaction) (common.Hash, *walletError) {
				if c.wallet.asked("eth_sendTransaction") == 1 {
					return holdBack(held)(tx)
				}
				return common.Hash{}, &walletError{4001, "User denied"}
			},
		})
		c.press()
		c.see("1 of 3 went to your wallet")
		c.wallet.reset(walletSettings{account: accountA, chainID: "0x539"})
		c.reload()
		c.see("moves 2 kitties")
		c.follow(c.press)
		testkit.Must(c.node.Transact(<-held))
		settled(c, 3)
		c.wantPrompts(2)
	})

	step("a Dapper wallet goes through its key", func(c checkout) {
		c.start("action=transfer&a=3&from="+dapper.String(), walletSettings{})
		c.fill("#f-recipient", accountB.Hex())
		c.click("#terms button")
		c.see("is a Dapper wallet")
		c.press()
		c.see("Done")
	})
}

func TestThePriceBoxOffersTheEstimate(t *testing.T) {
	t.Parallel()
	a, site := serveSample(t)
	k := apptest.Look(t, a, func(r *session.Reading) (*kitty.Kitty, error) {
		spare := testkit.Must(value.SpareIDs(t.Context(), r))[0]
		return testkit.Must(r.Find(t.Context(), session.OnRecord, spare)).Kitties[spare], nil
	})
	worth := apptest.Look(t, a, func(r *session.Reading) (value.Worth, error) {
		return testkit.Must(value.NewAppraiser(t.Context(), r)).Estimate(k)
	})
	box := fmt.Sprintf(`name="price" value="%v"`, worth.Estimate.Value.Ether())
	wantOnPage(t, send(t, fmt.Sprint(site, "/prepare?action=sell&a=", uint32(k.ID)), nil), http.StatusOK, box, worth.Range(), " floor")
}

func TestASummaryLinksOnlyWithinTheSite(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	for back, want := range map[string]bool{"/due": true, "//other.test": false, `/\other.test`: false, "https://other.test": false} {
		body := send(t, site+"/prepare?action=sell&a=5000021&back="+url.QueryEscape(back), nil).body
		if got := strings.Contains(body, ">Back<"); got != want {
			t.Errorf("%q: a link is %t", back, got)
		}
	}
}
