package audit_test

import (
	"fmt"
	"testing"

	"cattery/genetics"
	"cattery/internal/app/apptest"
	"cattery/internal/app/audit"
	"cattery/internal/app/session"
)

// Purebreds of two genes that pair up mutate in a quarter of their births, so 100 births in twelve traits give 300.
func TestAYearWhoseMutationsChanceCannotExplainIsNamed(t *testing.T) {
	genome := func(value uint8) (g genetics.Genome) {
		for trait := range genetics.Trait(genetics.NumTraits) {
			g = g.With(trait, genetics.Quad{value, value, value, value})
		}
		return g
	}
	matron, sire := genome(0), genome(1)
	text := fmt.Sprintf("id,gen,matron_id,sire_id,birthdate,genes\n1,0,0,0,2018-01-01,%s\n2,0,0,0,2018-01-01,%s\n", matron, sire)
	for i := range 100 {
		text += fmt.Sprintf("%d,1,1,2,2019-06-01,%s\n", 100+i, genetics.Mix(matron, sire, uint64(i), [32]byte{}))
		text += fmt.Sprintf("%d,1,1,2,2024-06-01,%s\n", 300+i, matron)
	}
	a := apptest.OpenEmpty(t)
	apptest.Import(t, a, text)
	report := apptest.Look(t, a, func(r *session.Reading) (audit.Report, error) { return audit.Run(t.Context(), r) })
	apptest.WantNote(t, report.Notes, "2024 had 0 mutations where 300.0 were expected")
	apptest.WantNoNote(t, report.Notes, "2019")
}
