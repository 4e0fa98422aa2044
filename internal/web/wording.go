// This file words errors and notes for the page: a field by its label, and a remedy as a link.

package web

import (
	"cmp"
	"strings"

	"cattery/internal/hint"
)

// labels are those of the fields that several views have, or that a message can name.
var labels = map[string]string{
	"q": "Filter", "a": "One kitty", "b": "The other", "target": "Target", "without": "Must not show",
	"match": "Match", "sort": "Sort by", "with": "Partners for", "only": "Only parents that pass", "top": "Pairs",
	"max-gen": "Kitten's highest gen", "max-price": "Highest price, ETH", "market": "Hire or buy",
	"ready": "Only ready parents", "disjoint": "Each kitty once", "fee": "Fee, ETH", "gas-price": "Gas price, gwei",
	"full": "Sweep the whole game", "force": "With their names, tags and notes",
}

// label returns a field's entry in labels, or else its name with a capital.
func label(name string) string {
	return cmp.Or(labels[name], strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], "-", " "))
}

// formNames has the fields that a URL spells in another way than package hint does.
var formNames = map[hint.Field]string{hint.Filter: "q", hint.Kitty: "a", hint.Partner: "b"}

func formName(f hint.Field) string { return cmp.Or(formNames[f], string(f)) }

// commandPaths has the commands whose view is not at /COMMAND.
var commandPaths = map[string]string{"list": "/", "odds": "/pair", "wallets": "/sync", "mutations": "/genes"}

// Say words a message for the template "text". A part with a URL is a link.
func (f form) Say(text hint.Text) (parts []anchor) {
	for _, part := range text {
		said := anchor{Text: part.Words}
		switch field := part.Field; {
		case part.Remedy != nil:
			said.URL = f.remedyURL(*part.Remedy)
		case field == hint.DB, field == hint.Offline, field == hint.RPCURL:
			said.Text = "the “" + string(field) + "” option that cattery is started with"
		case field != "":
			said.Text = "“" + label(formName(field)) + "”"
		}
		parts = append(parts, said)
	}
	return parts
}

func (f form) remedyURL(r hint.Remedy) string {
	var fields []string
	for field, value := range r.Input {
		fields = append(fields, formName(field), value)
		if field == hint.Target {
			fields = append(fields, "recipe", "") // the new target replaces both
		}
	}
	switch r.Command {
	case "":
		return f.With(fields...)
	case "show":
		return "/kitty/" + r.Input[hint.Kitty]
	}
	return link(cmp.Or(commandPaths[r.Command], "/"+r.Command), fields...)
}
