// This file makes the button that any view shows where it advises an action.

package web

import "cattery"

// act returns a button, for the template "act", that leads to the summary of an
// action on a kitty, or on a matron and a sire.
func act(label string, action string, kitties ...cattery.ID) anchor {
	fields := []string{"action", action, "a", digits(kitties[0])}
	if len(kitties) > 1 {
		fields = append(fields, "b", digits(kitties[1]))
	}
	return anchor{Text: label, URL: link("/prepare", fields...)}
}
