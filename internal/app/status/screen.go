// This file puts a status into the lines that both the command and the page show.

package status

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cattery/internal/app/goals"
	"cattery/internal/app/value"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

// A Line is one thing to know, and the next step for it.
type Line struct {
	Need    Need      `json:"kind"`  // "" if it needs nobody
	ID      *kitty.ID `json:"kitty"` // that it is about, if any
	Message string    `json:"message"`

	Kitty *kitty.Kitty `json:"-"` // to draw beside it, or nil
	Next  hint.Remedy  `json:"-"`
}

// A Section is the lines under one heading.
type Section struct {
	Heading string
	More    *hint.Remedy // shows the rest, if the lines are only the best
	Lines   []Line
}

func (s *Section) add(next hint.Remedy, format string, args ...any) {
	s.Lines = append(s.Lines, Line{Message: fmt.Sprintf(format, args...), Next: next})
}

// about returns a line that begins with a kitty's id.
func about(k *kitty.Kitty, need Need, next hint.Remedy, format string, args ...any) Line {
	return Line{Need: need, ID: &k.ID, Kitty: k, Next: next, Message: k.ID.String() + " " + fmt.Sprintf(format, args...)}
}

// stepFor returns a command for one kitty. The action is "" unless the command is prepare.
func stepFor(k *kitty.Kitty, label, command, action string) hint.Remedy {
	return hint.Remedy{Label: label, Command: command, Input: hint.Input{hint.Action: action, hint.Kitty: strconv.Itoa(int(k.ID))}}
}

func search(label, filter string) hint.Remedy {
	return hint.Remedy{Label: label, Command: "list", Input: hint.Input{hint.Filter: filter}}
}

var (
	seeValue = hint.Remedy{Label: "see the values", Command: "value"}
	syncAll  = hint.Remedy{Label: "read the whole game", Command: "sync", Input: hint.Input{hint.All: "1"}}
)

func (s Status) have(ap *value.Appraiser, lacksSales bool) Section {
	section, kitties := Section{Heading: "What you have"}, display.Plural(s.Kitties, "kitty")
	if s.AtAuction > 0 {
		kitties += ", " + display.Count(s.AtAuction) + " at auction"
	}
	section.add(search("see them", ""), "%s", kitties)
	which := "May"
	if s.Priced < s.Kitties {
		which = display.Count(s.Priced) + " of them may"
	}
	switch {
	case s.Priced > 0:
		section.add(seeValue, "%s fetch %s (%s), by %s", which, s.About(), s.Range(), ap.Basis())
	case lacksSales:
		section.add(syncAll, "What they may fetch is unknown until the sales are read")
	default:
		section.add(seeValue, "What they may fetch is unknown: the sales on record give no figure")
	}
	return section
}

// mostNeeds is how many needs are all shown. Of more, each kind has its first, and a line that counts the rest.
const mostNeeds = 6

// restOf words the needs of one kind that are not shown.
var restOf = map[Need]Line{
	Underpriced: {Message: "are for sale far under their estimates", Next: search("see your sales", "is:for-sale")},
	Birth:       {Message: "are due", Next: hint.Remedy{Label: "see who is due", Command: "due"}},
	Chase:       {Message: "chases need you", Next: seeChases},
	OldAuction:  {Message: "have been at auction for over a year", Next: search("see your auctions", "is:for-sale/for-sire")},
}

func (s Status) needs() Section {
	section := Section{Heading: "What needs you"}
	for _, need := range byUrgency {
		lines := slices.DeleteFunc(slices.Clone(s.Attention), func(l Line) bool { return l.Need != need })
		if len(s.Attention) <= mostNeeds || len(lines) <= 2 {
			section.Lines = append(section.Lines, lines...)
		} else {
			section.Lines = append(section.Lines, lines[0])
			section.add(restOf[need].Next, "%s more %s", display.Count(len(lines)-1), restOf[need].Message)
		}
	}
	if len(section.Lines) == 0 {
		section.add(hint.Remedy{Label: "sync", Command: "sync"}, "Nothing, by what is on record")
	}
	return section
}

func (s Status) notable(totals value.Portfolio) Section {
	section := Section{Heading: "Notable kitties"}
	if totals.Notable > len(s.Notable) {
		section.More = new(search("all "+display.Count(totals.Notable), "is:notable"))
	}
	for _, n := range s.Notable {
		worth := "; no figure"
		if n.Look {
			worth = "; too rare for a figure"
		} else if n.Estimate.Known {
			worth = "; " + n.About() + " (" + n.Range() + ")"
		}
		marks := strings.Join(n.Marks, ", ")
		if len(n.Marks) > 2 {
			marks = n.Marks[0] + ", and " + display.Count(len(n.Marks)-1) + " more"
		}
		section.Lines = append(section.Lines, about(n.kitty, "", stepFor(n.kitty, "see its value", "value", ""), "(%s)%s", marks, worth))
	}
	if totals.MayBeNotable > 0 {
		section.add(syncAll, "Unknown for %s: only a whole census can tell", display.Plural(totals.MayBeNotable, "kitty"))
	} else if totals.Notable == 0 {
		section.add(seeValue, "None: no low id, generation 0, fancy or discoverer of a jewel")
	}
	return section
}

func (s Status) goals(found goals.Goals) Section {
	section := Section{Heading: "Worth breeding for"}
	if len(found.All) > len(s.Goals) {
		section.More = &hint.Remedy{Label: "all " + display.Count(len(found.All)), Command: "recommend"}
	}
	for _, g := range s.Goals {
		words := fmt.Sprintf("%s (%s): %s a birth", g.Name, g.What, display.Percent(g.Chance))
		if g.Cost.Known {
			words += "; expect to spend " + display.Ether(g.Cost.Value.TwoFigures())
		}
		if g.BuyRemark() == goals.Cheaper {
			words += ", or buy " + g.Buy.ID.String() + " for " + display.Price(g.Buy.Price)
		}
		section.add(hint.Remedy{Label: "see the pairs", Command: "recommend", Input: hint.Input{hint.Target: g.Target}}, "%s", words)
	}
	if len(found.All) == 0 {
		section.add(hint.Remedy{Label: "see why", Command: "recommend"}, "No pair of yours has a chance of anything new")
	} else if len(s.Goals) == 0 {
		section.add(seeChases, "Nothing that you do not chase already")
	} else if !found.HasMarket {
		section.add(syncAll, "It may cost far less to buy one, but the market has not been read")
	}
	return section
}
