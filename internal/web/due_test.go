package web_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"cattery/internal/devnet/proxy"
)

func TestDueShowsWhatIsKnownWhateverTheNodeDoes(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	g.play(g.node.Breed(1, 2))
	g.sync(firstWallet.String())
	g.play(g.node.Mine(10))

	answer := make(chan struct{})
	g.proxy.Set(func(*proxy.Call) {
		select {
		case <-answer:
		case <-t.Context().Done():
		}
	})
	b := newBrowser(t)
	b.open(g.site + "/due")
	b.expect("#pending", "on record")
	b.expect(".pregnancy", "Likeliest")
	b.expect(".due", "about 20")
	close(answer)
	b.expect(".kitten:has(.mini)", "if born by about 20")

	// The last call is the one for the block that decides the kitten.
	g.proxy.Set()
	send(t, g.site+"/due?wait=1", nil)
	g.proxy.Set(proxy.From(g.proxy.Counts().Calls, proxy.Error(http.StatusPaymentRequired, -32000, "quota spent")))
	r := send(t, g.site+"/due?wait=1", nil)
	if r.status != http.StatusOK || !strings.Contains(r.body, "Likeliest") || !strings.Contains(r.body, "not foretold") {
		t.Errorf("a node that fails part-way gave %d:\n%s", r.status, r.body)
	}
}

func TestAKittyIsShownFromTheFileIfTheNodeHangs(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	g.sync(firstWallet.String())
	var asked atomic.Int32
	g.proxy.Set(func(*proxy.Call) {
		asked.Add(1)
		<-t.Context().Done()
	})
	b := newBrowser(t)
	b.open(g.site + "/kitty/1")
	b.expect(".profile .notes", "this is from the file")
	b.expect(".pairs", "#1")
	if n := asked.Load(); n != 1 {
		t.Errorf("the view waited for %d calls, want one", n)
	}
}
