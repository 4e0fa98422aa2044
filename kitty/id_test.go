package kitty_test

import (
	"fmt"
	"testing"

	"cattery/kitty"
)

func TestEverySpellingOfAnID(t *testing.T) {
	const core = "0x06012c8cf97BEaD5deAe237070F9587f8E7A266d"
	for _, text := range []string{
		"1001", " #1001 ", "1,001", "0001001", "00000000000001001", "0x3e9", "0X03E9",
		fmt.Sprintf("0x%064x", 1001), fmt.Sprintf("%064x", 1001),
		"https://www.cryptokitties.co/kitty/1001", "cryptokitties.co/kitty/1001/activity?x=7",
		"https://api.cryptokitties.co/v3/kitties/1001", "https://img.cryptokitties.co/" + core + "/1001.svg",
		"https://opensea.io/assets/ethereum/" + core + "/1001", "https://opensea.io/assets/" + core + "/1001/",
		"https://opensea.io/item/ethereum/" + core + "/1001?ref=2",
	} {
		if id, err := kitty.ParseID(text); id != 1001 || err != nil {
			t.Errorf("%q: got %v, %v", text, id, err)
		}
	}
	for _, text := range []string{
		"100 200", "0x", "0x0", "0x100000000", fmt.Sprintf("%0240b", 1001), "https://example.com/kitty/1001",
		"https://opensea.io/assets/ethereum/0x0000000000000000000000000000000000000001/1001",
		"https://notcryptokitties.co/kitty/1001",
	} {
		if id, err := kitty.ParseID(text); err == nil {
			t.Errorf("%q was read as %v", text, id)
		}
	}
}
