// This file judges the estimates by the real sales of 2019, a week at a time, knowing only the sales before each week.

package value_test

import (
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"cattery/internal/app/apptest"
	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/app/value"
	"cattery/internal/count"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// A score is how some estimates did.
type score struct {
	factors, baseline []float64 // of error, for each sale that had an estimate
	inRange, noFigure int
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func (s *score) add(sale kitty.SaleRecord, w value.Worth, baseline float64) {
	if !w.Estimate.Known {
		s.noFigure++
		return
	}
	factor := func(guess float64) float64 { return math.Exp(math.Abs(math.Log(sale.Price.Ether() / guess))) }
	s.factors, s.baseline = append(s.factors, factor(w.Estimate.Value.Ether())), append(s.baseline, factor(baseline))
	s.inRange += count.If(sale.Price.Compare(w.Low.Value) >= 0 && sale.Price.Compare(w.High.Value) <= 0)
}

func (s *score) ratio() float64 { return median(s.factors) / median(s.baseline) }

func (s *score) held() float64 { return float64(s.inRange) / float64(len(s.factors)) }

func (s *score) log(t *testing.T, name string) {
	t.Logf("%-16s %4d sales, and %2d without a figure: error %.2f, baseline %.2f, ratio %.2f; the range held %.0f%%",
		name, len(s.factors), s.noFigure, median(s.factors), median(s.baseline), s.ratio(), 100*s.held())
}

// medianByGeneration is the baseline: the median price of a generation in some sales, or of them all if it has none.
func medianByGeneration(sales []kitty.SaleRecord, kitties session.Index, generation kitty.Optional[uint16]) float64 {
	var same, all []float64
	for _, s := range sales {
		if all = append(all, s.Price.Ether()); kitties[s.Kitty].Generation == generation {
			same = append(same, s.Price.Ether())
		}
	}
	if same == nil {
		return median(all)
	}
	return median(same)
}

func TestBacktest(t *testing.T) {
	t.Parallel()
	var sales []kitty.SaleRecord // the oldest first
	var ids []kitty.ID
	for _, row := range testkit.DataRows(t, "sales-2019.csv") {
		at, price := testkit.Must(time.Parse(time.RFC3339, row[1])), testkit.Must(strconv.ParseFloat(row[2], 64))
		sales = append(sales, kitty.SaleRecord{Kitty: testkit.ID(row[0]), At: at, Price: kitty.WeiFromEther(price)})
		ids = append(ids, testkit.ID(row[0]))
	}
	before := func(at time.Time) int {
		n, _ := slices.BinarySearchFunc(sales, at, func(s kitty.SaleRecord, at time.Time) int { return s.At.Compare(at) })
		return n
	}
	s := apptest.OpenEmpty(t)
	testkit.Must(follow.TakeCensus(t.Context(), s, follow.CensusRequest{
		Files: []string{"kitties-100k.csv.gz", "kitties-more.csv.gz"},
		Open:  func(name string) (io.ReadCloser, error) { return os.Open(testkit.DataFile(t, name)) },
	}))
	kitties := apptest.Look(t, s, func(r *session.Reading) (session.Found, error) {
		return r.Find(t.Context(), session.OnRecord, ids...)
	}).Kitties

	var all, late, notable, fifty score
	start := time.Date(2019, time.February, 15, 0, 0, 0, 0, time.UTC)
	for week := 0; before(start) < len(sales); week, start = week+1, start.AddDate(0, 0, 7) {
		known := sales[:before(start)]
		coming, month := sales[len(known):before(start.AddDate(0, 0, 7))], known[before(start.AddDate(0, 0, -28)):]
		withAll, withFifty := worths(t, s, known, coming, kitties), worths(t, s, known[len(known)-50:], coming, kitties)
		for i, sale := range coming {
			k := kitties[sale.Kitty]
			baseline := medianByGeneration(month, kitties, k.Generation)
			all.add(sale, withAll[i], baseline)
			fifty.add(sale, withFifty[i], baseline)
			if week >= 7 {
				late.add(sale, withAll[i], baseline)
			}
			if withAll[i].Notable {
				notable.add(sale, withAll[i], baseline)
			}
		}
	}
	all.log(t, "all")
	late.log(t, "the last 6 weeks")
	notable.log(t, "notable kitties")
	fifty.log(t, "given 50 sales")
	if all.ratio() > 0.75 || all.held() < 0.72 || all.held() > 0.88 || fifty.ratio() >= 1 {
		t.Error("the estimates are worse than docs/methods.md says")
	}
	if all.noFigure > len(all.factors)/100 || fifty.noFigure > len(fifty.factors)/50 {
		t.Error("too many sales had no estimate for the errors to mean much")
	}
}

// worths puts only the known sales on record, and appraises the kitties of the coming ones.
func worths(t *testing.T, s *session.Session, known, coming []kitty.SaleRecord, kitties session.Index) []value.Worth {
	apptest.SetSales(t, s, known...)
	return apptest.Look(t, s, func(r *session.Reading) (worths []value.Worth, _ error) {
		appraiser := testkit.Must(value.NewAppraiser(t.Context(), r))
		for _, sale := range coming {
			worths = append(worths, testkit.Must(appraiser.Worth(kitties[sale.Kitty])))
		}
		return worths, nil
	})
}
