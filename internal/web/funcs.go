// This file has the functions that every template can call. What one view needs is a method of its model.

package web

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"

	"cattery/genetics"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
	"cattery/kitty/filter"
)

var funcs = template.FuncMap{
	"percent": display.Percent, "number": display.Number, "whole": display.Whole, "expectation": display.Expectation,
	"count": display.Count[int], "plural": display.Plural, "ether": display.Ether, "seconds": display.Seconds,
	"generation": display.Generation, "cooldown": display.Cooldown, "state": display.State,
	"act": act, "actOnEach": actOnEach, "price": display.Price, "exactEther": display.ExactEther,
	"message": hint.Message, "advice": hint.Advice,
	"join": strings.Join, "link": link, "ref": ref, "digits": digits,
	"inc":     func(n int) int { return n + 1 },
	"date":    func(unix int64) string { return time.Unix(unix, 0).UTC().Format(time.DateOnly) },
	"clock":   func(t time.Time) string { return t.Local().Format("2006-01-02 15:04 MST") },
	"count64": display.Count[uint64], "filterTerms": filter.Terms,
	"width": func(chance float64) string { return fmt.Sprintf("%.2f%%", max(chance*100, 0.5)) },
	"traits": func() (all []genetics.Trait) {
		for t := range genetics.Trait(genetics.NumTraits) {
			all = append(all, t)
		}
		return all
	},
}

func digits(id kitty.ID) string { return strconv.FormatUint(uint64(id), 10) }

// ref is how a URL names a kitty: by id, or a bare genome by its genes.
func ref(k *kitty.Kitty) string {
	if k.ID == 0 {
		return k.Genes.String()
	}
	return digits(k.ID)
}
