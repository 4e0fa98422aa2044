package web_test

import (
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestADeadEndLinksToItsWayOut(t *testing.T) {
	t.Parallel()
	g := serveGame(t)
	// The user has only the kitties 46 to 48, and a stranger offers a sire with a gene that they lack and cannot make.
	var own genetics.ValueSet
	for id := kitty.ID(46); id <= 48; id++ {
		own |= testkit.Must(g.node.Kitty(id)).Genes.Quad(genetics.Fur).Values()
	}
	sire := testkit.Must(g.node.Kitty(1))
	for own.Has(sire.Genes.Quad(genetics.Fur)[genetics.Primary]) {
		sire = testkit.Must(g.node.Kitty(sire.ID + 1))
	}
	price := testkit.Ether("0.2")
	g.play(g.node.List(sire.ID, kitty.Auction{Kind: kitty.Siring, StartPrice: price, EndPrice: price}))
	g.sync(secondWallet.String())
	target := "?target=" + sire.Genes.Gene(genetics.Fur, genetics.Primary).String()

	b := newBrowser(t)
	for _, c := range []struct {
		address, cause string
		wayOut, answer css
	}{
		{"/recommend" + target, "is carried by 1 listing, from 0.2 ETH", `li a[href^="/recommend"]`, ".pairs"},
		{"/recommend" + target + "&market=1&max-price=0.1", "“Highest price, ETH” is what stands in the way", `li a[href^="/recommend"]`, ".pairs"},
		{"/recommend" + target + "&market=1&only=is:for-sire", "“Only parents that pass” is what stands in the way", `li a[href*="deal=hire"]`, ".pairs"},
		{"/plan" + target, "the market has what is needed", `.panel p a[href^="/plan"]`, ".move"},
	} {
		b.open(g.site + c.address)
		b.expect("main", c.cause)
		b.click(c.wayOut)
		b.expect(c.answer, sire.ID.String())
	}
}

func TestAGoalBecomesAChaseInOneClick(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/recommend?max-gen=3")
	name := b.read(".goals li strong", "e.textContent")
	b.click(".goals li button")
	b.expect(".chase", name)
	b.open(site + "/recommend")
	b.expect(".goals", "See its chase")
}
