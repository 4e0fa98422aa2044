package session_test

import (
	"testing"

	"cattery/internal/app/advise"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/breeding/rank"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestBadInputNamesItsField(t *testing.T) {
	a := apptest.OpenEmpty(t)
	recommend, list, tree := apptest.ErrorOf(t, a, advise.ParseRecommend), apptest.ErrorOf(t, a, browse.ParseList), apptest.ErrorOf(t, a, browse.ParseTree)
	for _, c := range []struct {
		parse        func(hint.Input) error
		field        hint.Field
		typed, words string
	}{
		{recommend, hint.Target, "ragdol", `no cattribute "ragdol"`},
		{recommend, hint.Target, "pure:ragdoll sphynx", "contradicts itself"},
		{recommend, hint.Without, "dalli", `no cattribute "dalli"`},
		{recommend, hint.Match, "most", "choose all, any or count"},
		{recommend, hint.Sort, "size", "choose chance, cost or time"},
		{recommend, hint.Top, "0", "from 1 to 100,000"},
		{recommend, hint.Top, "ten", "whole number"},
		{recommend, hint.MaxGen, "0", "at least 1"},
		{recommend, hint.MaxPrice, "1", "needs"},
		{recommend, hint.Fee, "0,008", "the fee"},
		{recommend, hint.GasPrice, "cheap", "the gas price"},
		{recommend, hint.Only, "gen:", "nothing after its colon"},
		{recommend, hint.Parent, "#tom", "not a kitty id"},
		{apptest.ErrorOf(t, a, advise.ParsePlan), hint.Seed, "-1", "whole number"},
		{list, hint.Filter, "is:fluffy", "no filter is:fluffy"},
		{list, hint.Sort, "size", "choose id, gen"},
		{list, hint.Limit, "-1", "negative"},
		{tree, hint.Depth, "9", "from 1 to 8"},
		{tree, hint.Trait, "tail", "tail"},
		{tree, hint.Kitty, "0", "not a kitty id"},
		{apptest.ErrorOf(t, a, advise.ParseMix), hint.BlockHash, "0x12", "64 hex digits"},
		{apptest.ErrorOf(t, a, follow.ParseSync), hint.Wallet, "alice.eth 0x12", "not an address"},
	} {
		in := hint.Input{hint.Target: "ragdoll", hint.Kitty: "1", hint.Partner: "2"}
		if err := c.parse(in); err != nil {
			t.Fatal(err)
		}
		in[c.field] = c.typed
		apptest.WantUsage(t, c.parse(in), c.field, c.words)
	}
}

func TestARequestIsTyped(t *testing.T) {
	r := testkit.Must(session.Parse(t.Context(), apptest.OpenEmpty(t), hint.Input{
		hint.Target: "Ragdoll sphynx dali", hint.Match: "ANY", hint.Parent: "1,001", hint.Market: "on", hint.Ready: "false",
		hint.MaxPrice: "0.5", hint.GasPrice: "3", hint.Only: "gen:2",
	}, advise.ParseRecommend))
	if r.Target.Words != "(ragdoll or sphynx) or dali" || r.Sort != rank.ByChance || r.Top != 10 || r.With.ID != 1001 {
		t.Errorf("read %q, by %s, the top %d, with %s", r.Target.Words, r.Sort, r.Top, r.With.ID)
	}
	if !r.Market || r.Ready || r.Fee.Known || r.MaxGen.Known ||
		r.MaxPrice.Value.String() != "500000000000000000" || r.GasPrice.Value.String() != "3000000000" {
		t.Errorf("read the limits as %+v", r.Limits)
	}
	if r.Only.Matches(&kitty.Kitty{}) || !r.Only.Matches(&kitty.Kitty{Generation: kitty.Known[uint16](2)}) {
		t.Error("the filter is not gen:2")
	}
}

func TestAKittyIsAnIDOrAGenome(t *testing.T) {
	const hex = "0x00004a52931ce4085c14bdce014a0318846a0c808c60294a6314a34a1295b9ce"
	a := apptest.OpenEmpty(t)
	for _, typed := range []string{"1001", " #1001", "1,001", "#1,001"} {
		if ref, err := session.Parse(t.Context(), a, hint.Input{hint.Kitty: typed}, session.ParseKitty); err != nil || ref.ID != 1001 {
			t.Errorf("%q is %s (%v)", typed, ref.ID, err)
		}
	}
	for _, typed := range []string{
		hex, "512955438081049600613224346938352058409509756310147795204209859701881294",
		"aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff",
	} {
		if ref, err := session.Parse(t.Context(), a, hint.Input{hint.Kitty: typed}, session.ParseKitty); err != nil || ref.ID != 0 || ref.Genes.String() != hex {
			t.Errorf("%q is %s with genes %s (%v)", typed, ref.ID, ref.Genes, err)
		}
	}
	for _, typed := range []string{"0", "9999999999", "#", "1,00"} {
		apptest.WantUsage(t, apptest.ErrorOf(t, a, session.ParseKitty)(hint.Input{hint.Kitty: typed}), hint.Kitty, "not a kitty id")
	}
}
