// This file reads the ranges in a filter, such as "2-5" and "<4".

package filter

import (
	"fmt"
	"strconv"
	"strings"

	"cattery/kitty"
)

func parseCount(s string) (uint64, error) {
	if id, err := kitty.ParseID(s); err == nil {
		return uint64(id), nil
	}
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number or a range such as 2-5", s)
	}
	return n, nil
}

// parseRange reads "3", "2-5", "2-", "-5", "<5", "<=5", ">2" or ">=2".
func parseRange[T any](s string, parse func(string) (T, error), compare func(T, T) int) (func(T) bool, error) {
	low, high, isRange := strings.Cut(s, "-")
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
	case fromErr != nil && (low != "" || high == ""):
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
