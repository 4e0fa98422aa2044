// This file words errors and notes for the page: a field by its label, and a remedy as a link.

package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"cattery/internal/display"
	"cattery/internal/hint"
)

// labels are those of the fields that several views have, or that a message can name.
var labels = map[string]string{
	"from": "From wallet", "to": "Last price, ETH", "over": "Moving over", "each": "Each of your kitties that passes",
	"recipient": "To wallet", "signer": "Key of the Dapper wallet", "margin": "Margin",
	"q": "Filter", "a": "One kitty", "b": "The other", "target": "Target", "without": "Must not show",
	"match": "Match", "sort": "Sort by", "with": "Partners for", "only": "Only parents that pass", "top": "Pairs",
	"max-gen": "Kitten's highest gen", "max-price": "Highest price, ETH", "market": "Hire or buy",
	"ready": "Only ready parents", "disjoint": "Each kitty once", "fee": "Fee, ETH", "gas-price": "Gas price, gwei",
	"budget": "Budget, ETH", "passes": "Likeliest to pass on",
	"full": "Sweep the whole game", "force": "With their names, tags and notes",
}

// label returns a field's entry in labels, or else its name with a capital.
func label(name string) string {
	return cmp.Or(labels[name], strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], "-", " "))
}

// options words the entries of menus, by field and value.
var options = map[string]string{
	"match all": "All of the terms", "match any": "Any of the terms", "match count": "As many as possible",
	"deal any": "Either", "deal hire": "Only hire", "deal buy": "Only buy",
	"sort chance": "Best chance", "sort cost": "Lowest cost", "sort time": "Shortest time",
	"pace cheap": "Cheap: fewest births", "pace steady": "Steady", "pace fast": "Fast: least time",
	"sort id": "Oldest first", "sort -id": "Newest first",
	"sort gen": "Lowest generation", "sort -gen": "Highest generation",
	"sort cooldown": "Fastest cooldown", "sort -cooldown": "Slowest cooldown",
	"sort price": "Lowest price", "sort -price": "Highest price",
	"sort rarity": "Rarest first", "sort -rarity": "Commonest first",
}

func optionWords(name, value string) string { return cmp.Or(options[name+" "+value], value) }

// Relative says how far off a time is, as in "in 2h 5m" and "3d ago".
func (p *page) Relative(t time.Time) string {
	if wait := t.Sub(p.facts.Now); wait >= time.Second {
		return "in " + display.Seconds(wait.Round(time.Second).Seconds())
	}
	return display.Age(t, p.facts.Now)
}

// formNames has the fields that a URL spells in another way than package hint does.
var formNames = map[hint.Field]string{hint.Filter: "q", hint.Kitty: "a", hint.Partner: "b"}

func formName(f hint.Field) string { return cmp.Or(formNames[f], string(f)) }

// commandPaths has the commands whose view is not at /COMMAND.
var commandPaths = map[string]string{
	"list": "/collection", "odds": "/pair", "wallets": "/sync", "mutations": "/genes", "import": "/files",
}

// Say words a message for the template "text". A part with a URL is a link.
func (f form) Say(text hint.Text) (parts []anchor) {
	for _, part := range text {
		said := anchor{Text: part.Words}
		switch field := part.Field; {
		case part.Remedy != nil:
			said.URL = f.remedyURL(*part.Remedy)
		case field == hint.DB, field == hint.Census, field == hint.Offline, field == hint.RPCURL:
			said.Text = "the “" + string(field) + "” option that cattery is started with"
		case field != "":
			said.Text = "“" + label(formName(field)) + "”"
		}
		parts = append(parts, said)
	}
	return parts
}

// firstWord matches a text that begins with an ordinary word, and not with a file's name or the like.
var firstWord = regexp.MustCompile(`^[a-z']+(,? |$)`)

// Sentence is [form.Say] for a message that stands alone, and so needs a capital and a full stop.
func (f form) Sentence(text hint.Text) []anchor {
	parts := slices.DeleteFunc(f.Say(text), func(part anchor) bool { return part.Text == "" })
	if len(parts) == 0 {
		return nil
	}
	if first := parts[0].Text; firstWord.MatchString(first) && !strings.HasPrefix(first, "cattery") {
		parts[0].Text = strings.ToUpper(first[:1]) + first[1:]
	}
	if last := parts[len(parts)-1].Text; strings.TrimRight(last, ".?!") == last {
		parts = append(parts, anchor{Text: "."})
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
