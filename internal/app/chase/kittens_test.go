package chase

import (
	"fmt"
	"testing"

	"cattery/genetics"
	"cattery/internal/app/session"
	"cattery/internal/testkit"
)

func TestAVerdictSaysWhatAKittenHas(t *testing.T) {
	reading := &session.Reading{Facts: &session.Facts{Catalog: genetics.Builtin()}}
	terms := testkit.Must(testkit.Target("carries:ragdoll pure:FU04 ES00 WE01 carries:FU16").Terms())
	k := testkit.FurKitty(1, 1, 15, 4, 0)
	label := func(code string) string { return reading.Catalog.Label(testkit.Must(genetics.ParseGene(code))) }
	want := fmt.Sprintf("has 2 of 5 (carries ragdoll, %s); has 1 of the 4 copies of %s; carries %s (H3) and %s (P), on the way to carries %s; lacks %s",
		label("ES00"), label("FU04"), label("FU00"), label("FU01"), label("FU16"), label("WE01"))
	if got := judge(reading, &k, terms).Holds(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
