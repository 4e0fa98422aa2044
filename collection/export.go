package collection

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"cattery"
	"cattery/genetics"
)

// WriteJSON writes kitties as an array with one [Record] on each line.
func WriteJSON(w io.Writer, kitties []cattery.Kitty, catalog *genetics.Catalog) error {
	out := bufio.NewWriter(w)
	before, end := "[", "[]"
	for i := range kitties {
		line, err := json.Marshal(NewRecord(&kitties[i], catalog))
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

// WriteCSV writes kitties under a header, so that [ReadKitties] gives them back
// even after a spreadsheet has opened and saved the file: no cell is a formula,
// or a number long enough to be rounded.
func WriteCSV(w io.Writer, kitties []cattery.Kitty, catalog *genetics.Catalog) error {
	out := csv.NewWriter(w)
	var header cells
	for f, names := range fieldNames {
		header[f] = names[0]
	}
	line := append(header[:], "cattributes")
	if err := out.Write(line); err != nil {
		return err
	}
	for i := range kitties {
		k := &kitties[i]
		var shown [genetics.NumTraits]string
		for t := range shown {
			shown[t] = catalog.Label(k.Genes.Gene(genetics.Trait(t), genetics.Primary))
		}
		c := kittyCells(k)
		if err := out.Write(append(append(line[:0], c[:]...), strings.Join(shown[:], " "))); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func kittyCells(k *cattery.Kitty) (c cells) {
	if k.ID != 0 {
		c[fieldID] = decimal(k.ID)
	}
	c[fieldGenes], c[fieldKai] = k.Genes.String(), k.Genes.Kai()
	c[fieldState], c[fieldRelation] = string(k.State()), k.Relation.String()
	c[fieldName], c[fieldNote] = SpreadsheetText(k.Name), SpreadsheetText(k.Note)
	c[fieldTags] = SpreadsheetText(strings.Join(k.Tags, " "))
	if k.Generation.Known {
		c[fieldGeneration] = decimal(k.Generation.Value)
	}
	if p := k.Parents; p.Known {
		c[fieldMatron], c[fieldSire] = decimal(p.Value.Matron), decimal(p.Value.Sire)
	}
	if k.BirthTime.Known {
		c[fieldBornAt] = formatTime(k.BirthTime.Value)
	}
	if !k.Owner.IsZero() {
		c[fieldOwner] = k.Owner.String()
	}
	if s := k.Status.Value; k.Status.Known {
		c[fieldBlock], c[fieldCooldown] = decimal(s.Block), decimal(s.Cooldown)
		c[fieldNextActionAt], c[fieldSiringWith] = decimal(s.NextActionAt), decimal(s.SiringWith)
	}
	if a := k.Auction; a != nil {
		// The units keep a spreadsheet from rounding these.
		c[fieldAuction], c[fieldStartPrice], c[fieldEndPrice] = string(a.Kind), a.StartPrice.String()+" wei", a.EndPrice.String()+" wei"
		c[fieldStartedAt], c[fieldDuration] = formatTime(a.StartedAt), decimal(a.Duration)+" s"
	}
	return c
}

func decimal[T ~uint8 | ~uint16 | ~uint32 | ~uint64](n T) string {
	return strconv.FormatUint(uint64(n), 10)
}

func formatTime(seconds int64) string { return unixTime(seconds).Format(time.RFC3339) }
