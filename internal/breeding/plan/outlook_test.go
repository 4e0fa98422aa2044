// These tests are of a plan's figures: that there is one set of them, and that their margins are honest.

package plan

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestTheTableIsTheSameAtEveryPace(t *testing.T) {
	r := requests()["FU01 PA02 EC03"]
	r.Prices.Fee, r.Market = kitty.Known(ether("0.01")), []kitty.Kitty{listed(founder(99, "FU01", "PA02"), kitty.Sale, "0.02")}
	r.Compare, r.Effort = true, 0.05
	want := testkit.Must(Make(t.Context(), r)).Paces
	for i, pace := range Paces {
		r.Pace, r.Compare = pace, pace == Fast // A chase asks for its own pace alone.
		plan := testkit.Must(Make(t.Context(), r))
		if !reflect.DeepEqual(plan.Outlook, want[i]) || r.Compare && !reflect.DeepEqual(plan.Paces, want) {
			t.Errorf("%s has the figures\n%+v\nin the table\n%+v\nwant\n%+v", pace, plan.Outlook, plan.Paces, want)
		}
	}
}

func TestAMarketThatIsOfNoUseChangesNoFigure(t *testing.T) {
	r := requests()["FU01 PA02 EC03"]
	r.Prices.Fee, r.Effort = kitty.Known(ether("0.01")), 0.05
	want := testkit.Must(Make(t.Context(), r))
	r.Market = []kitty.Kitty{listed(founder(99), kitty.Sale, "0.02")}
	if got := testkit.Must(Make(t.Context(), r)); !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%+v\nwant\n%+v", got, want)
	}
}

// Clearing a few chases of their luck must give the plain mean of many, and more exactly than their own plain mean does.
func TestLuckIsClearedWithoutBias(t *testing.T) {
	const few, many = 20, 400
	p := newPlanner(&Request{Target: target("FU01 PA02"), Own: sample.Family(1, 12, 12, 8)})
	from := p.open(Cheap, p.market)
	chases := testkit.Must(p.simulate(t.Context(), from, 0, many, fairDraw))
	var births []float64
	for _, c := range chases {
		births = append(births, float64(c.births))
	}
	want, deviation := mean(births), math.Sqrt(covariance(births, births))
	var means []float64
	var margins float64
	for some := range slices.Chunk(chases, few) {
		b := p.outlook(&trial{opening: from, chases: some}).Births
		means, margins = append(means, b.Mean), margins+b.Margin*few/many
	}
	if math.Abs(mean(means)-want) > 3*deviation/math.Sqrt(many) {
		t.Errorf("the mean is %v when cleared of luck, and %v when not", mean(means), want)
	}
	scatter := math.Sqrt(covariance(means, means))
	if scatter > deviation/math.Sqrt(few)/2 || margins < 1.3*scatter || margins > 4*scatter {
		t.Errorf("means of %d chases scatter by %v, with margins of %v; one chase scatters by %v", few, scatter, margins, deviation)
	}
}

// Two kitties that can breed with nobody else give the same kittens at any pace.
func TestPacesHaveTheSameLuck(t *testing.T) {
	r := Request{Target: target("FU16"), Own: []kitty.Kitty{founder(1, "FU00"), founder(2, "FU01")}, Compare: true}
	paces := testkit.Must(Make(t.Context(), r)).Paces
	more, within := paces[2].Births.Over(paces[0].Births)
	if !slices.Equal(paces[0].Samples, paces[2].Samples) || math.Abs(more)+within > 0.05 {
		t.Errorf("fast takes %v ± %v births more than cheap", more, within)
	}
}
