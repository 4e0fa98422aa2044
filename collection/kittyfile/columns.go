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
	numColumns

	noColumn column = -1
)

func (col column) isKnown() bool { return col != noColumn }

// isAnnotation reports whether the column is the user's own words, in which any
// text means itself.
func (col column) isAnnotation() bool { return col == colName || col == colNote || col == colTags }

// cells is the text that one row has for each column.
type cells [numColumns]string

// columnNames is each column's name in an export, and then its other names.
var columnNames = [numColumns][]string{
	colID:           {"id", "kitty_id", "kitty", "cat_id", "token_id", "kitty_number", "kitty_no"},
	colName:         {"name", "nickname", "kitty_name"},
	colGeneration:   {"generation", "gen"},
	colMatron:       {"matron_id", "matron", "mother_id", "mother"},
	colSire:         {"sire_id", "sire", "father_id", "father"},
	colBornAt:       {"born_at", "born", "birth", "birthdate", "birthday", "birth_time", "date_of_birth", "created_at"},
	colGenes:        {"genes", "genome", "dna", "genes_hex", "genes_decimal"},
	colKai:          {"kai", "genes_kai", "kai_genes"},
	colState:        {"state"},
	colRelation:     {"relation"},
	colOwner:        {"owner", "owner_address", "wallet"},
	colBlock:        {"block"},
	colCooldown:     {"cooldown_index"},
	colNextActionAt: {"next_action_at"},
	colSiringWith:   {"siring_with_id"},
	colAuction:      {"auction", "auction_kind"},
	colStartPrice:   {"auction_start_price", "auction_start_price_wei", "price_wei"},
	colEndPrice:     {"auction_end_price", "auction_end_price_wei"},
	colStartedAt:    {"auction_started_at"},
	colDuration:     {"auction_duration"},
	colTags:         {"tags", "tag"},
	colNote:         {"note", "notes"},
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
