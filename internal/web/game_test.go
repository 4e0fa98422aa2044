// This file has the helper that serves a collection whose node is a devnet.

package web_test

import (
	"testing"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/devnet/proxy"
	"cattery/internal/hint"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var firstWallet, secondWallet = kitty.Address{0: 0xa1, 19: 1}, kitty.Address{0: 0xb2, 19: 2}

// A game has 50 kitties of generation 0: 1 to 45 in the first wallet, 46 to 48
// in the second, and 49 and 50 with a stranger. Nothing has been synced.
type game struct {
	t     *testing.T
	node  *devnet.Node
	proxy *proxy.Proxy
	app   *session.Session
	site  string
}

func serveGame(t *testing.T) game {
	kitties := sample.Family(1, 50, 50, 16)
	for i := range kitties[:48] {
		kitties[i].Owner = firstWallet
		if i >= 45 {
			kitties[i].Owner = secondWallet
		}
	}
	g := game{t: t, node: devnet.ForTest(t, devnet.Config{Kitties: kitties})}
	g.proxy = proxy.Start(t, g.node.URL())
	g.app = testkit.Must(session.Open(t.Context(), emptyConfig(t, g.proxy.URL())))
	g.site = serve(t, g.app)
	return g
}

// sync adds wallets and reads the market, as the command does.
func (g game) sync(wallets string) {
	testkit.Must(session.Do(g.t.Context(), g.app, hint.Input{hint.Wallet: wallets, hint.Market: "1"}, follow.ParseSync, follow.Sync))
}

// play fails the test if a move on the devnet did.
func (g game) play(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}
