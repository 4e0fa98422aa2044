package status_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cattery/internal/app/apptest"
	"cattery/internal/app/chase"
	"cattery/internal/app/session"
	"cattery/internal/app/status"
	"cattery/internal/app/value"
	"cattery/internal/hint"
	"cattery/internal/progress"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func read(t *testing.T, s *session.Session) status.Status {
	ctx := testkit.OnStep(t.Context(), func(step progress.Step) { t.Errorf("it waited for %s", step.Title()) })
	return apptest.Look(t, s, func(r *session.Reading) (status.Status, error) { return status.Read(ctx, r) })
}

// words returns the screen, and checks that it is one, and that each line has its next step.
func words(t *testing.T, s status.Status) (screen string) {
	for _, section := range s.Screen {
		screen += "\n" + section.Heading + "\n"
		for _, line := range section.Lines {
			if screen += line.Message + "\n"; line.Next.Command == "" || line.Next.Label == "" {
				t.Errorf("%q has no next step", line.Message)
			}
		}
	}
	if strings.Count(screen, "\n") > 24 {
		t.Errorf("this is more than a screen:%s", screen)
	}
	return screen
}

func wantWords(t *testing.T, s status.Status, wanted ...string) {
	t.Helper()
	screen := words(t, s)
	for _, want := range wanted {
		if !strings.Contains(screen, want) {
			t.Errorf("%q is not in:%s", want, screen)
		}
	}
}

func needs(s status.Status) (all []string) {
	for _, line := range s.Attention {
		all = append(all, fmt.Sprint(line.Need, " ", line.ID))
	}
	return all
}

// plain returns a kitty of generation 6.
func plain(id kitty.ID, fur uint8) kitty.Kitty {
	k := testkit.FurKitty(id, fur, fur, fur, fur)
	k.Generation.Value = 6
	return k
}

func listed(k kitty.Kitty, kind kitty.AuctionKind, began time.Time, first, last string) kitty.Kitty {
	k.Auction = &kitty.Auction{
		Kind: kind, StartPrice: testkit.Ether(first), EndPrice: testkit.Ether(last), StartedAt: began.Unix(), Duration: 86400,
	}
	return k
}

func due(k kitty.Kitty, block uint64) kitty.Kitty {
	k.Status.Value.SiringWith, k.Status.Value.NextActionAt = 1, block
	return k
}

var in2017 = time.Date(2017, 12, 10, 0, 0, 0, 0, time.UTC)

// openWithSales opens a collection that has on record 40 sales of plain kitties, for 0.008 to 0.012 ETH.
func openWithSales(t *testing.T, kitties ...kitty.Kitty) *session.Session {
	var sales []kitty.SaleRecord
	for i := range kitty.ID(40) {
		kitties = append(kitties, testkit.Listed(plain(200_000+i, 0), kitty.Sale, testkit.Ether("1")))
		sales = append(sales, kitty.SaleRecord{Kitty: 200_000 + i, At: apptest.Time, Price: testkit.Ether("0.001").Times(float64(8 + i%5))})
	}
	s := apptest.OpenSynced(t, kitties...)
	apptest.SetSales(t, s, sales...)
	return s
}

func TestAHolderFrom2017IsToldOfBothAuctions(t *testing.T) {
	seven := []kitty.Kitty{
		plain(3000, 0), plain(150_001, 2), plain(150_002, 3), plain(150_003, 0), plain(150_004, 0),
		listed(plain(150_005, 0), kitty.Siring, in2017, "0.1", "0.05"), listed(plain(150_006, 0), kitty.Sale, in2017, "0.1", "0.0001"),
	}
	s := read(t, apptest.OpenSynced(t, seven...))
	if want := []string{"old-auction #150005", "old-auction #150006"}; !slices.Equal(needs(s), want) || s.Estimate.Known {
		t.Errorf("without sales the needs are %v, and the estimate %v", needs(s), s.Estimate)
	}
	wantWords(t, s, "7 kitties, 2 at auction", "may fetch is unknown", "#150005 has been offered as a sire since 2017-12-10, at 0.05 ETH",
		"#3000 (", "(M1 mutation): 25.00% a birth; expect to spend 0.032 ETH", "the market has not been read")
	if next := s.Attention[1].Next; next.Command != "prepare" || next.Input[hint.Action] != "cancel" || next.Input[hint.Kitty] != "150006" {
		t.Errorf("the next step is %+v", next)
	}

	priced := openWithSales(t, seven...)
	s = read(t, priced)
	if want := []string{"underpriced #150006", "old-auction #150005"}; !slices.Equal(needs(s), want) {
		t.Errorf("with sales the needs are %v, want %v", needs(s), want)
	}
	if p := testkit.Must(apptest.Answer(t, priced, value.OfCollection, 0)); !s.Estimate.Known || s.Figures != p.Figures {
		t.Errorf("status has %v, and value %v", s.Figures, p.Figures)
	}
}

func TestOnlyWhatNeedsTheUserIsListed(t *testing.T) {
	now := apptest.Time
	s := read(t, openWithSales(t,
		listed(plain(150_001, 0), kitty.Sale, now.AddDate(0, -11, 0), "0.01", "0.01"),
		listed(plain(150_002, 0), kitty.Sale, now.AddDate(0, -13, 0), "0.01", "0.01"),
		listed(plain(150_003, 0), kitty.Sale, now, "1", "0.0001"),
		listed(plain(150_004, 0), kitty.Siring, now, "0.0001", "0.0001"),
		due(plain(150_005, 0), 100), due(plain(150_006, 0), 101)))
	if want := []string{"underpriced #150003", "birth #150005", "old-auction #150002"}; !slices.Equal(needs(s), want) {
		t.Errorf("the needs are %v, want %v", needs(s), want)
	}
	wantWords(t, s, "falling to 0.0001 ETH")
}

func TestABirthThatFellDueSinceTheSyncAsksForAnother(t *testing.T) {
	now := apptest.Time
	s := apptest.Open(t, session.Config{DB: t.TempDir() + "/cattery.db", Offline: true, Now: func() time.Time { return now }})
	apptest.ApplySync(t, s, 100, due(plain(7, 0), 200))
	wantWords(t, read(t, s), "Nothing, by what is on record")
	now = now.Add(time.Hour)
	wantWords(t, read(t, s), "#7 has fallen due since the last sync")
}

func TestAChasesMoveReplacesItsGoal(t *testing.T) {
	s := apptest.OpenSynced(t, plain(1, 2), plain(2, 3))
	settings := read(t, s).Goals[0].Chase.Input
	settings[hint.Budget] = "0.001"
	testkit.Must(session.Do(t.Context(), s, settings, chase.Parse, chase.Save))
	wantWords(t, read(t, s), "may have a new move", "Nothing that you do not chase already")
	chases := apptest.Look(t, s, func(r *session.Reading) (int, error) {
		stored, err := r.Collection.Chases()
		return len(stored[0].Advice), err
	})
	if chases > 0 {
		t.Error("the status stored advice")
	}
	testkit.Must(apptest.Answer(t, s, chase.Draw, ""))
	wantWords(t, read(t, s), "breed matron #1 with sire #2", "over its budget of 0.001 ETH")
}

func TestManyNeedsStillFitOneScreen(t *testing.T) {
	var kitties []kitty.Kitty
	for i := range kitty.ID(30) {
		kitties = append(kitties, due(plain(1000+i, 0), 50), plain(2000+i, uint8(i%16)),
			listed(plain(150_000+i, 0), kitty.Sale, in2017, "1", "1"), listed(plain(160_000+i, 0), kitty.Sale, in2017, "0", "0"))
	}
	s := read(t, openWithSales(t, kitties...))
	if len(s.Attention) != 90 {
		t.Errorf("a script is given %d needs, want all 90", len(s.Attention))
	}
	wantWords(t, s, "29 more are due", "29 more have been at auction", "29 more are for sale far under")
}
