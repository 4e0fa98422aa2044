package web

import (
	"path"
	"testing"

	"cattery/genetics"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestFanciesAndExclusivesHavePNGPictures(t *testing.T) {
	ducat := testkit.FurKitty(5000, 9, 0, 0, 0)
	ducat.Genes = ducat.Genes.With(genetics.Mouth, genetics.Quad{23})
	tooEarly := ducat
	tooEarly.ID, tooEarly.BirthTime = 5001, kitty.Known[int64](1511500000) // 24 November 2017
	for want, k := range map[string]kitty.Kitty{"1.png": {ID: 1}, "2.svg": {ID: 2}, "5000.png": ducat, "5001.svg": tooEarly} {
		if got := path.Base(pictureURL(&k, genetics.Builtin())); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
