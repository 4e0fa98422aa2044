// This file reads the wallets that a user names, and refuses what looks like a secret.

package session

import (
	"errors"
	"regexp"
	"strings"

	"cattery/internal/hint"
	"cattery/kitty"
)

// secretPattern matches a private key, even one that has lost a few digits, and a recovery phrase.
var secretPattern = regexp.MustCompile(`(?i)[0-9a-f]{56,}|^[\s\d.,)]*([a-z]{3,8}[\s,][\s\d.,)]*){11}[a-z]{3}`)

// MayBeSecret reports whether text that was given as a wallet must be neither kept nor shown.
func MayBeSecret(text string) bool { return secretPattern.MatchString(text) }

var errSecret = hint.With(
	errors.New("that looks like a private key or a recovery phrase, so cattery has not kept it or sent it anywhere"),
	"whoever has it can take all that the wallet holds, so never paste it into a program or a site; "+
		"give the wallet's public address, which is 0x and 40 hex digits")

// Wallets reads addresses and ENS names. A name is left to be resolved.
func (p *Parser) Wallets(f hint.Field) (wallets []kitty.Wallet) {
	if MayBeSecret(p.in[f]) {
		p.Check(f, errSecret)
		return nil
	}
	for _, word := range strings.Fields(strings.ReplaceAll(p.in[f], ",", " ")) {
		switch {
		case strings.Contains(word, "/"):
			p.Check(f, hint.Withf(errors.New("a wallet is an address or an ENS name, not a URL or a path"),
				"a node's URL goes after %s", hint.RPCURL))
		case strings.Contains(word, "."):
			wallets = append(wallets, kitty.Wallet{Name: strings.ToLower(word)})
		default:
			address, err := kitty.ParseAddress(word)
			p.Check(f, hint.With(err, "copy the address from your wallet, or give an ENS name such as yourname.eth"))
			p.Require(!address.IsZero(), f, "the zero address is no wallet")
			wallets = append(wallets, kitty.Wallet{Address: address})
		}
	}
	return wallets
}
