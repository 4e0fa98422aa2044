package breeding

import (
	"fmt"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestGaps(t *testing.T) {
	// Every other trait is gene 0 throughout.
	kitties := []kitty.Kitty{newKitty(1, 2, 4, 5, 8), newKitty(2, 3, 6, 8, 8), newKitty(3, 10, 10, 10, 10), newKitty(4, 17, 17, 17, 2)}
	for text, want := range map[string]string{
		"FU02":           "[]",
		"FU09":           "[{FU09 [] [] [] 0 0}]",
		"carries:FU09":   "[{FU09 [] [] [] 0 0}]",
		"FU09 FU02":      "[]",
		"FU09 FU11 MO01": "[{FU09 [FU11] [] [] 0 0} {MO01 [] [] [] 0 0}]",
		"FU19":           "[{FU19 [] [FU06 FU07] [FU07] 0 0}]",
		"FU18":           "[{FU18 [] [FU04 FU05] [] 0 0}]", // one kitty has both
		"FU30":           "[{FU30 [] [FU28 FU29] [FU28 FU29] 0 0}]",
		"FU09/MO00":      "[]",
		"FU09/MO01 PA00": "[{FU09 [MO01] [] [] 0 0}]",
		"pure:FU10":      "[]",
		"pure:FU08":      "[{FU08 [] [] [] 2 2}]",
		"pure:FU17":      "[]", // three copies and a mutation
		"fancy:furmione": "[{PA07 [] [] [] 0 0} {BC30 [] [BC28 BC29] [BC28 BC29] 0 0} {HC03 [AC26] [] [] 0 0}]",
	} {
		if got := fmt.Sprint(Gaps(target(text), kitties)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	ruledOut := testkit.Must(genetics.Builtin().Without(target("FU02"), "MO00"))
	if got := Gaps(ruledOut, kitties); got != nil {
		t.Errorf("a gene that must not show gave the gaps %v", got)
	}
}
