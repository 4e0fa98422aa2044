// This file reads the ranges in a filter, such as "2-5" and "<4".

package filter

import (
	"fmt"
	"strings"

	"cattery/internal/typed"
	"cattery/kitty"
)

// parseCount reads a whole number, or a kitty's id in any of its forms.
func parseCount(s string) (uint64, error) {
	if id, err := kitty.ParseID(s); err == nil {
		return uint64(id), nil
	}
	return typed.Whole(s)
}

// parseRange reads "3", "2-5", "2-", "-5", "<5", "<=5", ">2" or ">=2". The dash may also be written as "..".
func parseRange[T any](s string, parse func(string) (T, error), compare func(T, T) int) (func(T) bool, error) {
	return parseRangeWith("-", strings.Replace(s, "..", "-", 1), parse, compare)
}

// parseRangeWith is parseRange with any mark between the two ends.
func parseRangeWith[T any](mark, s string, parse func(string) (T, error), compare func(T, T) int) (func(T) bool, error) {
	low, high, isRange := strings.Cut(s, mark)
	var lowGap, highGap int // 1 where the bound itself is left out
	if bound := strings.TrimLeft(s, "<>="); !isRange {
		switch s[:len(s)-len(bound)] {
		case "<":
			low, high, highGap = "", bound, 1
		case "<=":
			low, high = "", bound
		case ">":
			low, lowGap = bound, 1
		case ">=":
			low = bound
		default:
			high = low
		}
	}
	from, fromErr := parse(low)
	to, toErr := parse(high)
	switch {
	case low == "" && high == "":
		return nil, fmt.Errorf("the range %s has no ends", s)
	case fromErr != nil && low != "":
		return nil, fromErr
	case toErr != nil && high != "":
		return nil, toErr
	case low != "" && high != "" && compare(from, to) > 0:
		return nil, fmt.Errorf("the range %s runs backwards", s)
	}
	return func(v T) bool {
		return (low == "" || compare(v, from) >= lowGap) && (high == "" || compare(to, v) >= highGap)
	}, nil
}
