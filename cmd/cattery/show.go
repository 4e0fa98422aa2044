// This file is the show command, to show all 48 genes of a kitty.

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/urfave/cli/v2"

	"cattery/collection/kittyfile"
	"cattery/genetics"
	"cattery/internal/app/browse"
	"cattery/internal/app/session"
	"cattery/internal/display"
	"cattery/internal/hint"
	"cattery/kitty"
)

const kittyHelp = "A KITTY is an id, a nickname, the URL of its page, or a genome in hex, decimal or kai.\n" +
	"An id that is not in the file is fetched and remembered, without becoming yours."

func showCommand() command {
	return command{
		name: "show", args: "KITTY", minArgs: 1, maxArgs: many, ask: runShow,
		summary:  "show all 48 genes of a kitty",
		help:     kittyHelp,
		examples: []string{"cattery show 1001", "cattery show aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff"},
	}
}

func runShow(ctx *cli.Context, c *console, reading *session.Reading) error {
	in, err := onlyKittyArgs(ctx, hint.Kitty)
	if err != nil {
		return err
	}
	profile, err := session.Ask(ctx.Context, reading, in, session.ParseKitty, browse.Show)
	if err != nil {
		return err
	}
	return c.writeProfile(reading, profile)
}

func (c *console) writeProfile(reading *session.Reading, p session.Profile) error {
	defer c.notes(p.Notes)
	switch {
	case c.csv:
		return kittyfile.WriteCSV(c.stdout, slices.Values([]*kitty.Kitty{p.Kitty}), reading.Catalog)
	case c.json:
		described := reading.Describe(p.Kitty)
		described.Standing = p.Standing
		return writeObject(c, struct {
			session.Kitty
			Approvals []session.Approval `json:"approvals"`
		}{described, p.Approvals})
	}
	c.drawProfile(reading, p)
	return nil
}

func (c *console) drawProfile(reading *session.Reading, p session.Profile) {
	k := p.Kitty
	if k.ID != 0 {
		c.printf("%s%s\n", c.paint(kittyName(k), text.Bold), when(k.Relation == kitty.Other, " (not yours)"))
	}
	fact := func(applies bool, name, value string) {
		if applies {
			c.printf("%-11s %s\n", name, display.Text(value))
		}
	}
	parents := k.Parents.Value
	fact(k.Generation.Known, "Generation", display.Generation(k)+
		when(parents.Matron != 0, fmt.Sprintf(", of matron %s and sire %s", parents.Matron, parents.Sire)))
	fact(k.BirthTime.Known, "Born", time.Unix(k.BirthTime.Value, 0).UTC().Format(time.DateOnly))
	fact(k.ID != 0, "State", display.State(k)+when(k.Auction != nil, " at "+priceCell(reading.Price(k)))+
		when(k.State() == kitty.StatePregnant && k.Status.Known, ", by "+k.Status.Value.SiringWith.String()))
	fact(reading.PriceTrend(k) != "", "Price", reading.PriceTrend(k))
	fact(k.KnowsCooldown() || k.Generation.Known, "Cooldown", display.Cooldown(k))
	fact(!k.Owner.IsZero(), "Owner", k.Owner.String())
	for i, line := range p.ApprovalWords() {
		fact(!reading.Sample, when(i == 0, "Approvals"), line)
	}
	fact(len(p.Marks) > 0, "Notable", strings.Join(p.Marks, ", "))
	for _, r := range p.Recipes {
		fact(true, "Recipe", fmt.Sprintf("%s %s: %s", r.Kind, r.Name, r.Verdict))
	}
	if s := p.Standing; s != nil {
		for _, award := range s.Awards {
			fact(true, "Number", award.String())
		}
		for i, jewel := range s.Jewels {
			fact(true, when(i == 0, "Jewels"), jewel.String()+", "+jewel.Detail(k.ID))
		}
		fact(true, "Rarest", s.RarestGene.Label()+", shown by "+s.InGame(s.Rarest))
	}
	fact(len(k.Tags) > 0, "Tags", strings.Join(k.Tags, " "))
	for i, line := range strings.Split(k.Note, "\n") {
		fact(k.Note != "", when(i == 0, "Note"), strings.TrimSuffix(line, "\r"))
	}
	fact(true, "Genes", k.Genes.String())
	fact(true, "Kai", k.Genes.Kai())
	for _, r := range p.GenesOnly {
		fact(true, "Not earned", fmt.Sprintf("%s %s: %s", r.Kind, r.Name, r.Verdict))
	}

	g := newGrid("Trait", "Primary", "H1", "H2", "H3", "", ">Shown in the game by")
	for t := range genetics.Trait(genetics.NumTraits) {
		row, q := []string{t.String() + " " + t.Name()}, k.Genes.Quad(t)
		for _, v := range q {
			row = append(row, c.tiered(reading.Gene(t.Gene(v))))
		}
		var inGame string
		if p.Standing != nil {
			inGame = p.Standing.InGame(t.Gene(q[genetics.Primary]))
		}
		g.add(append(row, when(q.Purebred(), "purebred"), inGame)...)
	}
	c.printf("\n")
	c.draw(g)
}
