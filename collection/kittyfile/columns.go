// This file lists the columns that a file may have, and all the names that each goes by.

package kittyfile

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A column is one thing that a file can say of a kitty.
type column int

// The columns, in the order of an export's columns.
const (
	colID column = iota
	colName
	colGeneration
	colMatron
	colSire
	colBornAt
	colGenes
	colKai
	colState
	colRelation
	colOwner
	colBlock
	colCooldown
	colNextActionAt
	colSiringWith
	colAuction
	colStartPrice
	colEndPrice
	colStartedAt
	colDuration
	colTags
	colNote

	// An export has these after "cattributes", so that no older column has moved.
	colEdition
	colEditionName
	colPaid
	colPaidOn
	colReceived
	colReceivedOn

	// An export has none of the rest.
	colBirthday // the game's API gives midnight of the day of birth, beside the time
	colBlockTime
	colCooldownName
	colIsReady
	colIsGestating
	colSeller
	colEndsAt
	colAuctionStatus
	colIsSpecial
	colIsShiny
	colCurrency
	colSoldAt

	// These tell the files of explorers and NFT services from lists of kitties.
	colFrom
	colTo
	colTransaction
	colToken

	// This is read only in a file of sales.
	colPriceEth

	numColumns
	numLeading  = colEdition // how many stand before "cattributes" in an export
	numExported = colBirthday

	noColumn column = -1
)

// isRead reports whether the column says something of the kitty.
func (col column) isRead() bool { return col != noColumn && col < colFrom }

// isAnnotation reports whether the column is free text, such as the user's own words, in which
// anything means itself.
func (col column) isAnnotation() bool {
	return col == colName || col == colNote || col == colTags || col == colEditionName
}

// derivedNames are the columns and keys that cattery writes and need not read, since they follow from the others.
var derivedNames = []string{"", "cattributes", "exclusive", "current_price_wei"}

// cells is the text that one row has for each column.
type cells [numColumns]string

// columnNames is each column's name in an export, and then its other names.
var columnNames = [numColumns][]string{
	colID:           {"id", "kitty_id", "kitty", "cat_id", "token_id", "kitty_number", "kitty_no"},
	colName:         {"name", "nickname", "kitty_name"},
	colGeneration:   {"generation", "gen"},
	colMatron:       {"matron_id", "matron", "mother_id", "mother"},
	colSire:         {"sire_id", "sire", "father_id", "father"},
	colBornAt:       {"born_at", "born", "birth", "birthdate", "birth_time", "date_of_birth", "created_at"},
	colGenes:        {"genes", "genome", "dna", "genes_hex", "genes_decimal"},
	colKai:          {"kai", "genes_kai", "kai_genes"},
	colState:        {"state", "status"},
	colRelation:     {"relation"},
	colOwner:        {"owner", "owner_address", "owner.id", "wallet"},
	colBlock:        {"block"},
	colCooldown:     {"cooldown_index", "status.cooldown_index"},
	colNextActionAt: {"next_action_at", "cooldown_end_block", "status.cooldown_end_block"},
	colSiringWith:   {"siring_with_id", "siring_with"},
	colAuction:      {"auction", "auction_kind", "auction.type"},
	colStartPrice:   {"auction_start_price", "auction_start_price_wei", "price_wei"},
	colEndPrice:     {"auction_end_price", "auction_end_price_wei"},
	colStartedAt:    {"auction_started_at", "auction.start_time"},
	colDuration:     {"auction_duration"},
	colTags:         {"tags", "tag"},
	colNote:         {"note", "notes"},
	colEdition:      {"edition", "kitty_type"},
	colEditionName:  {"edition_name", "fancy_type"},
	colPaid:         {"paid", "paid_eth", "paid_wei", "price_paid", "purchase_price", "bought_for", "cost", "cost_eth"},
	colPaidOn:       {"paid_on", "bought", "bought_on", "bought_at", "date_bought", "purchased", "purchase_date"},
	colReceived:     {"received", "received_eth", "received_wei", "sold_for", "proceeds"},
	colReceivedOn:   {"received_on", "date_sold"},

	colBirthday:      {"birthday"},
	colBlockTime:     {"block_timestamp", "block_time", "evt_block_time"},
	colCooldownName:  {"cooldown", "speed"},
	colIsReady:       {"is_ready", "ready", "status.is_ready"},
	colIsGestating:   {"is_gestating", "is_pregnant", "pregnant", "status.is_gestating"},
	colSeller:        {"seller", "seller_address", "auction.seller", "auction.seller.address", "auction.seller.id"},
	colEndsAt:        {"auction.end_time"},
	colAuctionStatus: {"auction.status"},
	colIsSpecial:     {"is_special_edition", "special_edition"},
	colIsShiny:       {"is_shiny", "shiny", "is_shiny_fancy", "shiny_fancy"},
	colCurrency:      {"currency"},

	colFrom:        {"from", "from_address", "sender"},
	colTo:          {"to", "to_address", "recipient"},
	colTransaction: {"transaction_hash", "tx_hash", "txn_hash", "hash", "evt_tx_hash", "transaction"},
	colToken: {
		"contract", "contract_address", "token_address", "asset_contract", "asset_contract_address",
		"nft_contract_address",
		"token_name", "token_symbol", "token_standard", "token_type", "token_uri", "contract_type",
	},

	colSoldAt:   {"sold_at", "sold", "sold_on", "sale_date", "at"},
	colPriceEth: {"price_eth", "eth_price", "price_in_eth"},
}

var columnsByName = func() map[string]column {
	columns := map[string]column{}
	for col, names := range columnNames {
		for _, name := range names {
			columns[name], columns[foldName(name)] = column(col), column(col)
		}
	}
	return columns
}()

var remark = regexp.MustCompile(`\s*[(\[].*[)\]]\s*$`)

// columnNamed returns the column that a column's name stands for, or noColumn. Only
// its letters and digits count, and a remark such as "(UTC)" may follow.
func columnNamed(name string) column {
	if col, ok := columnsByName[name]; ok {
		return col
	}
	if len(name) > 64 {
		return noColumn
	}
	if col, ok := columnsByName[foldName(name)]; ok {
		return col
	}
	if strings.ContainsAny(name, "([") {
		if col, ok := columnsByName[foldName(remark.ReplaceAllString(name, ""))]; ok {
			return col
		}
	}
	return noColumn
}

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}
