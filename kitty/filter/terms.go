// This file is the table of the language's terms. Parsing, errors, completion, help and the questions that a
// [Filter] answers about itself all come from it.

package filter

import (
	"fmt"
	"slices"
	"strings"

	"cattery/genetics"
	"cattery/internal/phrase"
	"cattery/kitty"
)

// A Term is one row of the table: one kind of question that a filter can ask of a kitty.
type Term struct {
	// Name is a key that takes a value, such as "gen:", or a whole word, such as "is:ready".
	Name string
	// Help finishes a sentence that begins "The kitty".
	Help string
	// Examples are whole terms as a user would type them. A whole word is its own example, and need not list any.
	Examples []string

	aliases []string // other spellings of Name, such as those of the game's site
	syntax  syntax
	read    reader
	// slots stands in place of read for a key that looks for genes there. Such keys can be joined: "p/h1:ragdoll".
	slots []genetics.Slot
	// values lists what can follow the key. Without it, completion offers the examples.
	values    func(v Vocabulary, key string) []Completion
	inTargets bool // a target can have the term too
	needs     needs
	caveat    string // what the term cannot know, for a note beside its results
}

// A reader turns one value into a criterion. It is given the key as it was typed, without its colon.
type reader func(catalog *genetics.Catalog, key, value string) (criterion, error)

// A syntax says how a term's value is written, which decides what a comma, a "+" or a quotation mark means in it.
type syntax int

const (
	names   syntax = iota // words that cattery knows; a comma means "or"
	states                // names of states, of which a kitty has one, so "is:ready, is:gone" can only mean "or"
	counts                // whole numbers: "3+" is a range, and "1,100" is ambiguous
	amounts               // numbers with fractions: as counts, but a comma never means "or"
	rangeOf               // a range, a colon and then names, as in "2-:ragdoll"
	dates                 // as counts, but a comma always means "or"
	ownWord               // one word of the user's, which may hold a "+"
	ownText               // as ownWord, or several words in quotation marks
)

// needs is the set of things that a term must be given beyond a kitty's id, genes and time of birth.
type needs uint8

const (
	needsCensus  needs = 1 << iota // a catalog with a census's counts
	needsJewels                    // the jewels of a [Judge]
	needsSpare                     // its spare kitties
	needsFamily                    // the kitty's generation and parents
	needsRecords                   // what can change after birth, which the collection has and a census has not
	needsWallets                   // [Filter.WithWallets]
	needsGone                      // the kitties that have left the user's wallets, which a search otherwise leaves out
)

// The terms that the parser itself has to know.
const (
	bareName = "shows:" // what a name without a key means
	bareID   = "id:"    // what a number without a key means
	anyTrait = "fur:"   // its row serves for the name of every trait
	negation = "not:"
)

const (
	fromAFile     = "that an imported file calls so, as a saved reply of the game's API does"
	specialCaveat = "genes cannot tell a special edition, so this knows only Catzy, Purremy Allaire and any " + fromAFile
	shinyCaveat   = "genes cannot tell a shiny fancy, so this knows only those " + fromAFile
)

// terms is in the order of the help. A new row also needs a line in docs/reference.md, which a test checks.
var terms = []Term{
	{
		Name: bareName, Help: "shows the gene", Examples: []string{"ragdoll", "FU15"},
		read: readShown, values: geneValues, inTargets: true,
	},
	{
		Name: "hidden:", Help: "has the gene in H1, H2 or H3", Examples: []string{"hidden:ragdoll"},
		slots: []genetics.Slot{genetics.H1, genetics.H2, genetics.H3}, values: geneValues,
	},
	{
		Name: "carries:", Help: "has the gene in any slot", Examples: []string{"carries:ragdoll", "carries:m2"},
		slots: anywhere.slots, values: geneValues, inTargets: true,
	},
	{
		Name: "pure:", Help: "has the gene in all four slots", Examples: []string{"pure:ragdoll"},
		read: readPurebred, values: geneValues, inTargets: true,
	},
	{
		Name: "copies:", Help: "has the gene in that many slots", Examples: []string{"copies:2-:ragdoll", "copies:3:ragdoll"},
		syntax: rangeOf, read: readCopies, values: copiesValues,
	},
	{
		Name: "p:", aliases: []string{"d:"}, Help: "has the gene as its primary",
		Examples: []string{"p:ragdoll", "p/h1:ragdoll"},
		slots:    []genetics.Slot{genetics.Primary}, values: geneValues,
	},
	{
		Name: "h1:", aliases: []string{"r1:"}, Help: "has the gene in H1", Examples: []string{"h1:ragdoll"},
		slots: []genetics.Slot{genetics.H1}, values: geneValues,
	},
	{
		Name: "h2:", aliases: []string{"r2:"}, Help: "has the gene in H2", Examples: []string{"h2:ragdoll"},
		slots: []genetics.Slot{genetics.H2}, values: geneValues,
	},
	{
		Name: "h3:", aliases: []string{"r3:"}, Help: "has the gene in H3", Examples: []string{"h3:ragdoll"},
		slots: []genetics.Slot{genetics.H3}, values: geneValues,
	},
	{
		Name: "tier:", Help: "shows a gene of the tier", Examples: []string{"tier:m2"},
		read: readShown, values: tierValues, inTargets: true,
	},
	{
		Name: anyTrait, Help: "shows the gene or tier in that trait", Examples: []string{"fur:m2", "body:sphynx"},
		read: readShown, values: traitValues, inTargets: true,
	},
	{Name: "is:pure", aliases: []string{"is:purebred"}, Help: "is purebred in some trait", read: readAnyPurebred},

	{
		Name: "fancy:", Help: "is that fancy", Examples: []string{"fancy:ducat"},
		read: readFancy, values: recipeValues(genetics.KindFancy), inTargets: true,
	},
	{
		Name: "purrstige:", Help: "is that purrstige", Examples: []string{"purrstige:lit"},
		read: readPurrstige, values: recipeValues(genetics.KindPurrstige), inTargets: true,
	},
	{
		Name: "recipe:", Help: "has the recipe's genes, whenever it was born", Examples: []string{"recipe:ducat"},
		read: readRecipe, values: recipeValues(genetics.KindFancy, genetics.KindPurrstige),
	},
	{
		Name: "near:", Help: "shows all but one of the recipe's genes", Examples: []string{"near:ducat"},
		read: readNear, values: recipeValues(genetics.KindFancy, genetics.KindPurrstige),
	},
	{
		Name: "exclusive:", Help: "is the exclusive of that name",
		Examples: []string{"exclusive:furlin"}, syntax: ownText, read: readExclusive,
	},
	{
		Name: "specialedition:", Help: "is the special edition of that name",
		Examples: []string{"specialedition:catzy"}, syntax: ownText, read: readExclusive, caveat: specialCaveat,
	},
	{Name: "is:fancy", aliases: []string{"type:fancy"}, Help: "is any fancy", read: readAnyFancy},
	{
		Name: "is:purrstige", aliases: []string{"type:purrstige"}, Help: "is any purrstige",
		read: readAnyAward(genetics.KindPurrstige),
	},
	{Name: "is:exclusive", aliases: []string{"type:exclusive"}, Help: "is special by its id", read: readAnyExclusive},
	{
		Name: "type:specialedition", aliases: []string{"is:specialedition"}, Help: "is known to be a special edition",
		read: readEdition(kitty.SpecialEdition), caveat: specialCaveat,
	},
	{
		Name: "type:shinyfancy", aliases: []string{"is:shinyfancy"}, Help: "is a shiny fancy, on a file's word",
		read: readEdition(kitty.ShinyFancy), caveat: shinyCaveat,
	},
	{Name: "type:normal", Help: "is no fancy, exclusive or special edition", read: readNormal},
	{
		Name: "jewel:", Help: "has the family jewel, inherited or not",
		Examples: []string{"jewel:diamond", "jewel:laperm", "jewel:any"},
		read:     readJewel, values: jewelValues, inTargets: true, needs: needsCensus | needsJewels,
	},
	{
		Name: discoveryKey + ":", Help: "discovered the jewel", Examples: []string{"mewtation:gilded", "mewtation:laperm"},
		read: readJewel, values: jewelValues, inTargets: true, needs: needsCensus | needsJewels,
	},
	{Name: "is:discoverer", Help: "discovered any jewel", read: readDiscoverer, needs: needsCensus | needsJewels},
	{Name: "is:notable", Help: "has something that collectors pay for", read: readNotable, needs: needsJewels | needsFamily},
	{Name: "is:spare", Help: "is one that spare lists", read: readSpare, needs: needsSpare | needsRecords},
	{
		Name: "rarity:", Help: "shows a cattribute that so few show", Examples: []string{"rarity:<500", "rarity:<0.1%"},
		syntax: amounts, read: readRarity, needs: needsCensus,
	},

	{
		Name: "gen:", aliases: []string{"generation:"}, Help: "has a generation in the range",
		Examples: []string{"gen:0", "gen:2-5", "gen:3-", "gen:<4"}, syntax: counts, read: readGeneration, needs: needsFamily,
	},
	{Name: bareID, Help: "has an id in the range", Examples: []string{"id:1-3365", "1001"}, syntax: counts, read: readID},
	{
		Name: "born:", Help: "was born then, in UTC", Examples: []string{"born:2017", "born:2018-01..2018-03", "born:<2019"},
		syntax: dates, read: readBorn,
	},
	{
		Name: "parent:", Help: "is a child of that kitty", Examples: []string{"parent:1001"},
		syntax: counts, read: readParent, needs: needsFamily,
	},
	{
		Name: "matron:", Help: "has that kitty as its matron", Examples: []string{"matron:1001"},
		syntax: counts, read: readParent, needs: needsFamily,
	},
	{
		Name: "sire:", Help: "has that kitty as its sire", Examples: []string{"sire:1001"},
		syntax: counts, read: readParent, needs: needsFamily,
	},

	{
		Name: "cooldown:", Help: "has the cooldown", Examples: []string{"cooldown:fast,swift", "cooldown:0-3"},
		syntax: counts, read: readCooldown, values: cooldownValues, needs: needsRecords,
	},
	{Name: "is:ready", Help: "can breed now", syntax: states, read: readBreedingState, needs: needsRecords},
	{Name: "is:resting", Help: "is resting after breeding", syntax: states, read: readBreedingState, needs: needsRecords},
	{Name: "is:pregnant", Help: "is pregnant", syntax: states, read: readBreedingState, needs: needsRecords},
	{Name: "is:for-sale", Help: "is at auction to be sold", syntax: states, read: readState, needs: needsRecords},
	{Name: "is:for-sire", Help: "is at auction to be hired", syntax: states, read: readState, needs: needsRecords},
	{Name: "is:gone", Help: "has left your wallets", syntax: states, read: readState, needs: needsRecords | needsGone},
	{Name: "is:unknown", Help: "is in a state that is not known", syntax: states, read: readState, needs: needsRecords},
	{Name: "is:virgin", aliases: []string{"virgin:true"}, Help: "has never bred", read: readVirgin(true), needs: needsRecords},
	{Name: "virgin:false", Help: "has bred", read: readVirgin(false), needs: needsRecords},
	{
		Name: "price:", Help: "is at auction for that many ETH", Examples: []string{"price:0-0.05", "price:<0.01"},
		syntax: amounts, read: readPrice, needs: needsRecords,
	},
	{
		Name: "owner:", Help: "has that holder or seller: an address, or your wallet's name",
		Examples: []string{"owner:yourname.eth"}, read: readOwner, values: walletValues, needs: needsRecords | needsWallets,
	},

	{
		Name: "tag:", Help: "has your tag", Examples: []string{"tag:keep"},
		syntax: ownWord, read: readTag, values: tagValues, needs: needsRecords,
	},
	{
		Name: "name:", Help: "has the text in its nickname", Examples: []string{"name:tom"},
		syntax: ownText, read: readText(func(k *kitty.Kitty) string { return k.Name }), needs: needsRecords,
	},
	{
		Name: "note:", Help: "has the text in its note", Examples: []string{`note:"two words"`},
		syntax: ownText, read: readText(func(k *kitty.Kitty) string { return k.Note }), needs: needsRecords,
	},
	{
		Name: negation, Help: "does not meet the term that follows", Examples: []string{"not:tag:keep"},
		read: refuseNegation, inTargets: true,
	},
}

// Terms returns the table for a page of help. Every row has at least one example.
func Terms() []Term {
	rows := slices.Clone(terms)
	for i := range rows {
		if rows[i].Help = rows[i].fullHelp(); rows[i].Examples == nil {
			rows[i].Examples = []string{rows[i].Name}
		}
	}
	return rows
}

func (t *Term) fullHelp() string {
	if t.needs&needsCensus != 0 {
		return t.Help + ", by the census"
	}
	return t.Help
}

// spellings yields every name and alias in the table, each with its row.
func spellings(yield func(string, *Term) bool) {
	for i := range terms {
		for _, spelling := range append([]string{terms[i].Name}, terms[i].aliases...) {
			if !yield(spelling, &terms[i]) {
				return
			}
		}
	}
}

// termSpelled returns the row that has this name or alias, or nil.
func termSpelled(name string) *Term {
	for spelling, t := range spellings {
		if spelling == name {
			return t
		}
	}
	return nil
}

// termOfKey returns the row that reads any value after the key, or nil. The key has no colon, and is "" for a bare name.
func termOfKey(key string) *Term {
	if key == "" {
		return termSpelled(bareName)
	}
	if t := termSpelled(key + ":"); t != nil {
		return t
	}
	if _, err := genetics.ParseTrait(key); err == nil {
		return termSpelled(anyTrait)
	}
	if slotsOf(key) != nil {
		return termSpelled(alternatives(key)[0] + ":")
	}
	return nil
}

// slotsOf returns the slots that a key such as "hidden" or "p/h1" names, or nil if any part of it names none.
func slotsOf(key string) (slots []genetics.Slot) {
	for _, part := range alternatives(key) {
		t := termSpelled(part + ":")
		if t == nil || t.slots == nil {
			return nil
		}
		slots = append(slots, t.slots...)
	}
	return slots
}

// wordsAfter returns the values that make a whole word of the table with the key, as "ready" does with "is".
func wordsAfter(key string) (values []string) {
	for spelling := range spellings {
		if value, found := strings.CutPrefix(spelling, key+":"); found && value != "" {
			values = append(values, value)
		}
	}
	return values
}

func isKey(key string) bool { return termOfKey(key) != nil || wordsAfter(key) != nil }

func syntaxOf(key string) syntax {
	if t := termOfKey(key); t != nil {
		return t.syntax
	}
	return names
}

// TakesText reports whether the key, given without its colon, can be followed by several words in quotation marks.
func TakesText(key string) bool { return syntaxOf(strings.ToLower(key)) == ownText }

// plusAfter tells package phrase what a "+" means in the value of a key.
func plusAfter(key string) phrase.Plus {
	switch syntaxOf(key) {
	case counts, amounts, rangeOf, dates:
		return phrase.PlusOpensRange
	case ownWord, ownText:
		return phrase.PlusIsText
	default:
		return phrase.PlusIsSpace
	}
}

// findTerm returns the row for a key and one value, or an error that says what the table has instead.
func findTerm(key, value string) (*Term, error) {
	if t := termSpelled(key + ":" + value); t != nil {
		return t, nil
	}
	if t := termOfKey(key); t != nil {
		return t, nil
	}
	if values := wordsAfter(key); values != nil {
		return nil, fmt.Errorf("no filter %s:%s: after %s: comes %s", key, value, key, listed(values, "or"))
	}
	var keys []string
	for _, t := range terms {
		if known, _, _ := strings.Cut(t.Name, ":"); !slices.Contains(keys, known+":") {
			keys = append(keys, known+":")
		}
	}
	return nil, fmt.Errorf("no filter %q: they are %s, each with a value", key+":", listed(keys, "and"))
}

// listed joins words as a sentence does: "a, b or c".
func listed(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
