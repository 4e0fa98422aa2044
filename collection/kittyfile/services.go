// This file refuses the files of block explorers and NFT services. Their ids look like a list of kitties, but they may
// be other collections' tokens, or kitties that have since left.

package kittyfile

import (
	"fmt"

	"cattery/internal/hint"
)

// The kinds of file that are refused.
const (
	transferExport = "token transfers"
	tokenList      = "a token list"
)

// serviceKeys are the keys under which NFT services put their lists, in lower case.
var serviceKeys = map[string]string{
	"ownednfts": tokenList, "nfts": tokenList, "assets": tokenList, "tokens": tokenList, "token_balances": tokenList,
	"transfers": transferExport, "asset_events": transferExport,
}

// serviceKind returns the kind of file that has such columns and no genes, or "" if it is a list of kitties.
func serviceKind(has func(column) bool) string {
	switch {
	case has(colGenes) || has(colKai):
		return ""
	case has(colFrom) && has(colTo), has(colTransaction) && (has(colFrom) || has(colTo) || !has(colToken)):
		return transferExport
	case has(colToken):
		return tokenList
	}
	return ""
}

func (p *parser) refuseService(kind string) error {
	return hint.Withf(fmt.Errorf("%s holds %s from an explorer or an NFT service, "+
		"which cannot tell which kitties are yours now; sync the wallet instead", p.file.Name, kind),
		"a wallet gives its kitties with their genes, so %s", hint.AddWallet)
}
