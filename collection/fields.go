package collection

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A field is one thing that a file can say of a kitty.
type field int

// The fields, in the order of an export's columns.
const (
	fieldID field = iota
	fieldName
	fieldGeneration
	fieldMatron
	fieldSire
	fieldBornAt
	fieldGenes
	fieldKai
	fieldState
	fieldRelation
	fieldOwner
	fieldBlock
	fieldCooldown
	fieldNextActionAt
	fieldSiringWith
	fieldAuction
	fieldStartPrice
	fieldEndPrice
	fieldStartedAt
	fieldDuration
	fieldTags
	fieldNote
	numFields

	noField field = -1
)

func (f field) isKnown() bool { return f != noField }

// isWriting reports whether the field is the user's own words, in which any
// text means itself.
func (f field) isWriting() bool { return f == fieldName || f == fieldNote || f == fieldTags }

// cells is the text that one row has for each field.
type cells [numFields]string

// fieldNames is each field's name in an export, and then its other names.
var fieldNames = [numFields][]string{
	fieldID:           {"id", "kitty_id", "kitty", "cat_id", "token_id", "kitty_number", "kitty_no"},
	fieldName:         {"name", "nickname", "kitty_name"},
	fieldGeneration:   {"generation", "gen"},
	fieldMatron:       {"matron_id", "matron", "mother_id", "mother"},
	fieldSire:         {"sire_id", "sire", "father_id", "father"},
	fieldBornAt:       {"born_at", "born", "birth", "birthdate", "birthday", "birth_time", "date_of_birth", "created_at"},
	fieldGenes:        {"genes", "genome", "dna", "genes_hex", "genes_decimal"},
	fieldKai:          {"kai", "genes_kai", "kai_genes"},
	fieldState:        {"state"},
	fieldRelation:     {"relation"},
	fieldOwner:        {"owner", "owner_address", "wallet"},
	fieldBlock:        {"block"},
	fieldCooldown:     {"cooldown_index"},
	fieldNextActionAt: {"next_action_at"},
	fieldSiringWith:   {"siring_with_id"},
	fieldAuction:      {"auction", "auction_kind"},
	fieldStartPrice:   {"auction_start_price", "auction_start_price_wei", "price_wei"},
	fieldEndPrice:     {"auction_end_price", "auction_end_price_wei"},
	fieldStartedAt:    {"auction_started_at"},
	fieldDuration:     {"auction_duration"},
	fieldTags:         {"tags", "tag"},
	fieldNote:         {"note", "notes"},
}

var fieldsByName = func() map[string]field {
	fields := map[string]field{}
	for f, names := range fieldNames {
		for _, name := range names {
			fields[name], fields[foldName(name)] = field(f), field(f)
		}
	}
	return fields
}()

var remark = regexp.MustCompile(`\s*[(\[].*[)\]]\s*$`)

// fieldNamed returns the field that a column's name stands for, or noField. Only
// its letters and digits count, and a remark such as "(UTC)" may follow.
func fieldNamed(name string) field {
	if f, ok := fieldsByName[name]; ok {
		return f
	}
	if len(name) > 64 {
		return noField
	}
	if f, ok := fieldsByName[foldName(name)]; ok {
		return f
	}
	if strings.ContainsAny(name, "([") {
		if f, ok := fieldsByName[foldName(remark.ReplaceAllString(name, ""))]; ok {
			return f
		}
	}
	return noField
}

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}
