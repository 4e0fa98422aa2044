package genetics_test

import (
	"fmt"

	"cattery/genetics"
)

func ExampleParseGenome() {
	g, _ := genetics.ParseGenome("aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff")
	for slot := range genetics.Slot(genetics.NumSlots) {
		gene := g.Gene(genetics.Fur, slot)
		fmt.Println(slot, gene, genetics.Builtin().Name(gene))
	}
	// Output:
	// P FU14 ragamuffin
	// H1 FU14 ragamuffin
	// H2 FU14 ragamuffin
	// H3 FU11 himalayan
}

func ExampleTarget_Chance() {
	matron, _ := genetics.ParseGenome("0x00004a52931ce4085c14bdce014a0318846a0c808c60294a6314a34a1295b9ce")
	sire, _ := genetics.ParseGenome("0x000042d28390864842e7b9c900c6321086438c6098ca298c728867425cf6b1ac")
	target, _ := genetics.Builtin().ParseTarget("munchkin sphynx raisedbrow")
	fmt.Println(target, target.Chance(matron, sire).Float64())
	// Output: (munchkin or sphynx) and raisedbrow 0.0703125
}

func ExampleShows() {
	// Purebreds of genes 6 and 7, which mutate into gene 19.
	odds := genetics.Shows(genetics.Quad{6, 6, 6, 6}, genetics.Quad{7, 7, 7, 7})
	fmt.Println(odds[6].Float64(), odds[7].Float64(), odds[19].Float64())
	// Output: 0.375 0.375 0.25
}

func ExampleSeedBlock() {
	// A birth that is 300 blocks late no longer draws on its target.
	fmt.Println(genetics.SeedBlock(1000, 1300))
	// Output: 1256 1512
}
