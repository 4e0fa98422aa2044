package main

import (
	"os"
	"os/exec"
	"testing"

	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// Each line goes to a shell as it is printed, with a node and a signer added.
func TestFoundryRunsTheCastLines(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("cast"); err != nil {
		testkit.Missing(t, "Foundry's cast")
	}
	config := devnet.RecordedGame()
	price := testkit.Ether("0.02")
	config.Kitties[2].Auction = &kitty.Auction{Kind: kitty.Siring, StartPrice: price, EndPrice: price.Times(2)}
	config.Kitties[5].Auction = &kitty.Auction{Kind: kitty.Sale, StartPrice: price}
	node := devnet.ForTest(t, config)
	u := newUser(t)
	u.connect(node)
	u.run("sync", devnet.Players["A"].String(), devnet.Players["B"].String())

	for _, tt := range []struct {
		args  []string
		kitty kitty.ID
		want  kitty.State
	}{
		{[]string{"breed", "1", "3"}, 1, kitty.StatePregnant},
		{[]string{"breed", "4", "2"}, 4, kitty.StatePregnant},
		{[]string{"buy", "6", "--from", devnet.Players["A"].String()}, 6, kitty.StateReady},
		{[]string{"sell", "6", "0.1", "--to", "0.05", "--over", "2d"}, 6, kitty.StateForSale},
		{[]string{"cancel", "6"}, 6, kitty.StateReady},
		{[]string{"birth", "1"}, 25, kitty.StateReady},
		{[]string{"offer", "25", "0.01"}, 25, kitty.StateForSire},
	} {
		prepared := ask[struct{ Calls []struct{ Cast string } }](u, append([]string{"prepare"}, tt.args...)...)
		for _, call := range prepared.Calls {
			cast := exec.CommandContext(t.Context(), "sh", "-c", call.Cast+" --unlocked --async")
			cast.Env = append(os.Environ(), "ETH_RPC_URL="+node.URL())
			if out, err := cast.CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", call.Cast, err, out)
			}
		}
		if k := testkit.Must(node.Kitty(tt.kitty)); k.State() != tt.want {
			t.Fatalf("after %v, %s is %s", tt.args, tt.kitty, k.State())
		}
	}
}
