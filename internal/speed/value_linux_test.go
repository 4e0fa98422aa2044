package speed

import "testing"

// BenchmarkValue appraises a kitty with a census, against listing the same market. With a limit, list only scans it.
func BenchmarkValue(b *testing.B) {
	p := build(b)
	censusFile := p.censusOf(b, *gameSize)
	db, newest := collectionFrom(b, censusFile)
	command := func(args ...string) []string {
		return p.command(db, append(args, "--offline", "--census", censusFile)...)
	}
	value := command("value", newest.String())
	b.Run("all", func(b *testing.B) { p.compareCPU(b, "value", value, "list", command("list", "--market")) })
	b.Run("limited", func(b *testing.B) {
		p.compareCPU(b, "value", value, "list", command("list", "--market", "--limit", "20"))
	})
}
