// These tests cover the devnet command.

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cattery/chain"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

const kai = "aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff"

func TestServesTheFile(t *testing.T) {
	owner, path := kitty.Address{0xa1}, filepath.Join(t.TempDir(), "kitties.csv")
	csv := fmt.Sprintf("id,genes,owner,auction,price_wei\n3,%[1]s,%[2]s,,\n4,%[1]s,%[2]s,sale,5000\n5,%[1]s,,sire,70\n6,%[1]s,,,\n", kai, owner)
	if err := os.WriteFile(path, []byte(csv), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	output, stdout := io.Pipe()
	ended := make(chan error)
	dapper := owner.String() + ":" + kitty.Address{0xa2}.String()
	go func() {
		err := run(ctx, []string{"--kitties", path, "--port", "0", "--supply", "500", "--dapper-clone", dapper}, stdout, io.Discard)
		stdout.CloseWithError(err)
		ended <- err
	}()

	client := testkit.Must(chain.Dial([]string{testkit.Must(bufio.NewReader(output).ReadString('\n'))}, chain.Options{}))
	defer client.Close()
	got := testkit.Must(client.Sync(ctx, chain.SyncRequest{Wallets: []kitty.Wallet{{Address: owner}}, Market: true}))
	var lines []string
	for _, k := range append(got.Kitties, got.Market.Value...) {
		line := fmt.Sprint(k.ID, " ", k.State(), " ", k.Genes.Kai() == kai)
		if k.Auction != nil {
			line += " " + k.Auction.PriceAt(got.Game.Block.Time).String()
		}
		lines = append(lines, line)
	}
	if text, want := strings.Join(lines, ", "), "#3 ready true, #4 for-sale true 5000, #5 for-sire true 70"; text != want || got.Game.Supply != 500 {
		t.Errorf("got %s of %d, want %s of 500", text, got.Game.Supply, want)
	}
	err := client.WithState(ctx, nil, func(s *chain.State) error {
		account, err := s.Account(ctx, owner)
		if !account.IsContract {
			t.Errorf("the Dapper wallet is %+v", account)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestWrongUsage(t *testing.T) {
	for _, args := range []string{
		"", "--kitties a b", "--kitties a --supply 5000000000", "--kitties a --gas-cap lots",
		"--kitties a --gas-cap 0", "--kitties a --port 99999", "--kitties a --block-time -1s",
		"--kitties a --dapper " + devnet.Stranger.String(), "--kitties a --dapper-clone 0x1:0x2",
	} {
		var stderr strings.Builder
		if err := run(t.Context(), strings.Fields(args), io.Discard, &stderr); !errors.Is(err, errUsage) || !strings.Contains(stderr.String(), "Usage") {
			t.Errorf("%q: got %v and %q", args, err, stderr.String())
		}
	}
}
