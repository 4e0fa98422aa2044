package web_test

import "testing"

func init() { views["tree"] = "/tree?a=5000060&trait=FU" }

// The sample's #5000100 is of #5000080 and #5000090, and has ragdoll as its first hidden fur.
func TestATraitIsTracedThroughTheFamily(t *testing.T) {
	t.Parallel()
	_, site := serveSample(t)
	b := newBrowser(t)
	b.open(site + "/kitty/5000100")
	b.click("#to-tree")
	b.fill("#f-depth", "1")
	b.choose("#f-trait", "FU")
	b.click("form.panel button")
	b.expect("#ancestors", "#5000080")
	b.expect(".inherited + .inherited", "H1 ragdoll from")
	if n := b.count("#ancestors li"); n != 2 {
		t.Errorf("one generation has %d ancestors", n)
	}
}
