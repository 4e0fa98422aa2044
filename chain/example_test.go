// This file shows how the package is used.

package chain_test

import (
	"context"
	"fmt"
	"log"

	"cattery/chain"
	"cattery/internal/devnet"
	"cattery/kitty"
)

// A first sync looks at every id. A later one is given the last snapshot, and needs only a few calls.
func ExampleClient_Sync() {
	wallet := kitty.Address{19: 0xa1}
	node, err := devnet.Start(devnet.Config{Supply: 100, Kitties: []kitty.Kitty{{ID: 7, Owner: wallet}}})
	if err != nil {
		log.Panic(err)
	}
	defer node.Close()

	client, err := chain.Dial([]string{node.URL()}, chain.Options{})
	if err != nil {
		log.Panic(err)
	}
	defer client.Close()
	ctx, wallets := context.Background(), []kitty.Wallet{{Address: wallet}}
	first, err := client.Sync(ctx, chain.SyncRequest{Wallets: wallets})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println("block", first.Game.Block.Number, "has", first.Kitties[0].ID)

	if err := node.Transfer(42, wallet); err != nil {
		log.Panic(err)
	}
	second, err := client.Sync(ctx, chain.SyncRequest{Wallets: wallets, Previous: &first})
	if err != nil {
		log.Panic(err)
	}
	fmt.Println("block", second.Game.Block.Number, "has", second.Kitties[0].ID, "and", second.Kitties[1].ID)
	// Output:
	// block 10 has #7
	// block 11 has #7 and #42
}
