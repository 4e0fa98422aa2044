// This file writes the ledger in Koinly's universal layout.
//
// A row there is a trade, a deposit or a withdrawal, and only a trade can have a fee. An NFT that is entered by hand is
// one unit of a placeholder currency of its own, such as NFT1. Koinly has no market price for an NFT, so one that comes or
// goes for an unknown price is left out, and a note says so.

package ledger

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"cattery/internal/books"
	"cattery/internal/count"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/internal/nullable"
	"cattery/kitty"
)

// A koinlyAmount is the two cells of an amount and its currency. The zero value is none.
type koinlyAmount struct{ amount, currency string }

func koinlyEther(w kitty.Wei) koinlyAmount {
	if w == (kitty.Wei{}) {
		return koinlyAmount{}
	}
	text := strings.TrimRight(Amount{w.Big()}.Ether(18), "0")
	if strings.HasSuffix(text, ".") {
		text += "0" // Koinly wants a decimal point in every amount.
	}
	return koinlyAmount{text, "ETH"}
}

// A koinlyRow is what one line of the books sent and received, and what it cost beside that.
type koinlyRow struct {
	sent, received koinlyAmount
	cost           kitty.Wei
	tag            string
}

// koinlyRow returns a line's row. A breeding whose kitten was born to the user is the purchase of that kitten.
func (b *ownBooks) koinlyRow(l *line) koinlyRow {
	r, nft := koinlyRow{cost: l.Gas.Value}, koinlyAmount{"1.0", fmt.Sprint("NFT", b.numbers[l.account])}
	switch amount := l.outside(); {
	case !l.Gross.Known:
	case l.amongOwn && l.Earns():
		r.cost = r.cost.Add(l.Cut)
	case l.Kind == books.EntryBuy && !l.amongOwn, isPromo(&l.Entry),
		l.Breeds() && l.account != l.Matron && b.numbers[l.account] != 0:
		if l.birth != nil && l.birth.isTakenOff() {
			amount = amount.Minus(l.birth.Gross.Value)
		}
		if amount == (kitty.Wei{}) { // The gas is then all that it cost.
			amount, r.cost = r.cost, amount
		}
		r.sent, r.received = koinlyEther(amount), nft
	case l.Kind == books.EntrySell && l.stated && amount == kitty.Wei{}:
		r.sent, r.tag = nft, "Gift"
	case l.Kind == books.EntrySell:
		r.sent, r.received = nft, koinlyEther(amount.Minus(l.Cut))
	case l.Breeds():
		r.cost = r.cost.Add(amount)
	case l.isTakenOff():
	case l.refund:
		r.received, r.tag = koinlyEther(amount), "Fee refund"
	case l.Earns():
		r.received, r.tag = koinlyEther(amount.Minus(l.Cut)), "Income"
	}
	return r
}

// isTakenOff reports whether a line is a birth whose fee is taken off its breeding's row, to lower the kitten's cost.
func (l *line) isTakenOff() bool {
	return l.breeding != nil && l.breeding.birth == l && l.account == l.Kitty && l.breeding.Gross.Known &&
		l.Gross.Value.Compare(l.breeding.outside()) <= 0
}

// koinly returns the chosen lines as the rows of a file, under its header, and notes on what that file lacks.
func (b *ownBooks) koinly(chosen map[*line]bool) (rows [][]string, notes hint.Notes) {
	rows = [][]string{{
		"Date", "Sent Amount", "Sent Currency", "Received Amount", "Received Currency", "Fee Amount", "Fee Currency",
		"Tag", "Description", "TxHash",
	}}
	var unknown, withoutGas, withoutCost, unborn int
	held := map[koinlyAmount]bool{} // the placeholders whose purchase is in this year's file or an earlier one
	for _, l := range b.lines {
		if l.At.IsZero() || l.UncoveredFrom != 0 {
			unknown += count.If(chosen[l] && (l.At.IsZero() || !l.Gross.Known))
			continue
		}
		r := b.koinlyRow(l)
		lacksCost := l.Kind == books.EntrySell && !l.amongOwn && !held[r.sent]
		if held[r.sent], held[r.received] = false, true; !chosen[l] {
			continue
		}
		description := strings.TrimSpace(fmt.Sprint("CryptoKitties ", l.Kind, " ", l.Kitty, " ", l.detail()))
		if lacksCost {
			description, withoutCost = description+"; its cost is unknown", withoutCost+1
		}
		unknown, withoutGas = unknown+count.If(l.unpriced || !l.Gross.Known), withoutGas+count.If(!l.Gas.Known)
		unborn += count.If(l.Breeds() && l.Gross.Known && r.received.amount == "")
		add := func(sent, received, fee koinlyAmount, tag string) {
			if cmp.Or(sent, received) != (koinlyAmount{}) {
				rows = append(rows, []string{
					l.At.Format(time.DateTime), sent.amount, sent.currency, received.amount, received.currency,
					fee.amount, fee.currency, tag, description, textOrEmpty(nullable.Of(l.Tx)),
				})
			}
		}
		if r.sent.amount != "" && r.received.amount != "" {
			add(r.sent, r.received, koinlyEther(r.cost), r.tag)
		} else {
			add(r.sent, r.received, koinlyAmount{}, r.tag)
			add(koinlyEther(r.cost), koinlyAmount{}, koinlyAmount{}, "Cost")
		}
	}
	note := func(n int, noun, format string, more ...any) {
		if n > 0 {
			notes.Add(format, append([]any{display.Plural(n, noun)}, more...)...)
		}
	}
	note(unknown, "entry", "Koinly's file leaves out %s whose price, amount or date is unknown: %s", seeUnknown)
	note(withoutGas, "entry", "Koinly's file lacks the gas of %s, which is unknown")
	note(withoutCost, "sale", "Koinly's file has %s without the kitty's purchase, so the whole price may count as a gain: %s",
		seeUnknown)
	note(unborn, "breeding", "Koinly's file has %s as a plain cost, as no kitten of it was born to you; write it again if one is")
	return rows, notes
}

var seeUnknown = hint.Remedy{
	Label: "see which kitties lack a price", Command: "ledger", Input: hint.Input{hint.By: string(ByKitty)},
}
