// This file says which nodes a command may ask: those that the user named, or else the public ones.

package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"cattery/internal/hint"
)

// defaultNodes are the mainnet endpoints that need no key and are listed as not tracking their users. The first has only
// recent blocks, and the others are archives. It is a string so that tests can replace it when they link the program.
var defaultNodes = "https://ethereum-rpc.publicnode.com https://rpc.mevblocker.io " +
	"https://eth.api.pocket.network https://eth.drpc.org"

// An empty value mostly comes from a shell variable that was meant to hold a private node's URL. Taking it for "no node
// named" would tell the user's wallets to the public ones, so neither the flag nor ETH_RPC_URL is ever read that way.

var emptyNodeFlag = regexp.MustCompile(`^--?(r|rpc-url)=[\s,]*$`)

// checkNodeFlags refuses an empty --rpc-url on a command line that [arrange] has rewritten.
func checkNodeFlags(args []string) error {
	if end := slices.Index(args, "--"); end >= 0 && slices.ContainsFunc(args[:end], emptyNodeFlag.MatchString) {
		return hint.With(hint.Usage.Errorf("%s is empty", hint.RPCURL), "give a node's URL, or leave the flag out")
	}
	return nil
}

// namedNodes returns the URLs that the user gave. For an empty ETH_RPC_URL it returns one that is empty, which is an
// error only for a command that goes on to ask a node.
func namedNodes(ctx *cli.Context) []string {
	urls := slices.DeleteFunc(ctx.StringSlice("rpc-url"), func(url string) bool { return strings.TrimSpace(url) == "" })
	if len(urls) == 0 && ctx.IsSet("rpc-url") {
		return []string{""}
	}
	return urls
}
