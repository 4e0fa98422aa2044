// This file writes kitties as CSV or JSON.

package kittyfile

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/kitty"
)

// WriteJSON writes kitties as an array with one [Record] on each line.
func WriteJSON(w io.Writer, kitties iter.Seq[*kitty.Kitty], catalog *genetics.Catalog) error {
	out := bufio.NewWriter(w)
	before, end := "[", "[]"
	for k := range kitties {
		line, err := json.Marshal(NewRecord(k, catalog))
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s\n%s", before, line); err != nil {
			return err
		}
		before, end = ",", "\n]"
	}
	fmt.Fprintln(out, end)
	return out.Flush()
}

// WriteCSV writes kitties under a header, so that [Each] gives them back
// even after a spreadsheet has opened and saved the file: no cell is a formula,
// or a number long enough to be rounded.
func WriteCSV(w io.Writer, kitties iter.Seq[*kitty.Kitty], catalog *genetics.Catalog) error {
	out := csv.NewWriter(w)
	var line []string
	for _, names := range columnNames[:numExported] {
		line = append(line, names[0])
	}
	line = slices.Insert(line, int(numLeading), "cattributes")
	if err := out.Write(line); err != nil {
		return err
	}
	for k := range kitties {
		var shown [genetics.NumTraits]string
		for t := range shown {
			shown[t] = catalog.Label(k.Genes.Gene(genetics.Trait(t), genetics.Primary))
		}
		c := kittyCells(k)
		line = slices.Insert(append(line[:0], c[:numExported]...), int(numLeading), strings.Join(shown[:], " "))
		if err := out.Write(line); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func kittyCells(k *kitty.Kitty) (c cells) {
	if k.ID != 0 {
		c[colID] = decimal(k.ID)
	}
	c[colGenes], c[colKai] = k.Genes.String(), k.Genes.Kai()
	c[colState], c[colRelation] = string(k.State()), k.Relation.String()
	c[colName], c[colNote] = SpreadsheetText(k.Name), SpreadsheetText(k.Note)
	c[colTags] = SpreadsheetText(strings.Join(k.Tags, " "))
	if k.Generation.Known {
		c[colGeneration] = decimal(k.Generation.Value)
	}
	if p := k.Parents; p.Known {
		c[colMatron], c[colSire] = decimal(p.Value.Matron), decimal(p.Value.Sire)
	}
	if k.BirthTime.Known {
		c[colBornAt] = formatTime(k.BirthTime.Value)
	}
	if !k.Owner.IsZero() {
		c[colOwner] = k.Owner.String()
	}
	if s := k.Status.Value; k.Status.Known {
		c[colBlock], c[colCooldown] = decimal(s.Block), decimal(s.Cooldown)
		c[colNextActionAt], c[colSiringWith] = decimal(s.NextActionAt), decimal(s.SiringWith)
	}
	if r := k.Reported; r != nil {
		if r.Cooldown.Known {
			c[colCooldown] = decimal(r.Cooldown.Value)
		}
		if r.NextActionAt.Known {
			c[colNextActionAt] = decimal(r.NextActionAt.Value)
		}
		if r.SiringWith != 0 {
			c[colSiringWith] = decimal(r.SiringWith)
		}
	}
	if e := k.Edition; e != nil {
		c[colEdition], c[colEditionName] = string(e.Kind), SpreadsheetText(e.Name)
	}
	for side, cols := range dealColumns {
		if deal := k.Deal(kitty.Side(side)); deal != nil {
			if c[cols.price] = deal.Price.String() + " wei"; deal.At != 0 {
				c[cols.date] = formatTime(deal.At)
			}
		}
	}
	if a := k.Auction; a != nil {
		// The units keep a spreadsheet from rounding these.
		c[colAuction] = string(a.Kind)
		c[colStartPrice], c[colEndPrice] = a.StartPrice.String()+" wei", a.EndPrice.String()+" wei"
		c[colStartedAt], c[colDuration] = formatTime(a.StartedAt), decimal(a.Duration)+" s"
	}
	return c
}

func decimal[T ~uint8 | ~uint16 | ~uint32 | ~uint64](n T) string {
	return strconv.FormatUint(uint64(n), 10)
}

func formatTime(seconds int64) string { return time.Unix(seconds, 0).UTC().Format(time.RFC3339) }
