// This file is the table of the built-in recipes.

package genetics

import "time"

// catalogueDate is the month in which the public catalogue of recipes ends.
var catalogueDate = time.Date(2021, time.January, 1, 0, 0, 0, 0, time.UTC)

// CatalogueEnd returns the time up to which the built-in recipes' counts and dates were kept.
func CatalogueEnd() time.Time { return catalogueEnd }

var catalogueEnd = catalogueDate.AddDate(0, 1, 0)

// closingMoments has the purrstiges that closed at each moment, by the game's own API. Of the other recipes only the
// last day is known.
var closingMoments = map[string][]string{
	"2018-10-01T07:00:00Z": {"furball", "prune"},
	"2018-11-07T07:59:59Z": {"thatsawrap"},
	"2018-11-15T07:59:59Z": {"duckduckcat"},
	"2019-01-08T08:00:00Z": {"holidaycheer", "lit", "reindeer"},
	"2019-03-26T06:59:59Z": {"alpacacino", "alpunka", "beatlesque", "cindylou", "dreamcloud", "huacool", "inaband"},
	"2019-03-28T00:59:59Z": {"oohshiny"},
	"2019-05-10T06:59:59Z": {"hooked", "landlubber", "maraud", "purrbados", "scratchingpost", "timbers", "wrecked"},
	"2019-07-28T06:59:59Z": {"werekitty"},
	"2019-09-01T06:59:59Z": {"bionic", "catterypack", "fileshare", "gauntlet", "pawsfree", "squelch", "uplink"},
}

// chineseKeys are the game's own keys for three fancies, with ours.
var chineseKeys = map[string]string{"红包喵": "fortunecat", "咚咚锵": "liondance", "汪星爷": "dogcat"}

// inferredFancies are newer than the catalogue, and were never published. Tarun's needs are
// the only primaries that 17 Taruns born from April 2022 to September 2023 share.
var inferredFancies = []string{"tarun"}

// builtinRecipes is the recipes as the cryptocopycats project catalogued them
// in January 2021, but for Dracula: real Draculas show WE00, not WE01. The
// inferred fancies are added.
func builtinRecipes() []Recipe {
	type needs = [][]Gene
	of := func(t Trait, values ...uint8) (genes []Gene) {
		for _, v := range values {
			genes = append(genes, t.Gene(v))
		}
		return genes
	}
	span := func(t Trait, from, to uint8) (genes []Gene) {
		for v := from; v <= to; v++ {
			genes = append(genes, t.Gene(v))
		}
		return genes
	}
	day := func(y int, m time.Month, d int) time.Time { return time.Date(y, m, d, 0, 0, 0, 0, time.UTC) }
	var noDate time.Time
	return []Recipe{
		{KindFancy, "abby", "Abby", needs{of(Fur, 14), of(EyeShape, 0), of(Environment, 17)}, 0, 299, day(2020, 11, 21), noDate},
		{KindFancy, "al", "Al", needs{of(Fur, 12), of(Mouth, 13), of(AccentColor, 5), of(BaseColor, 12)}, 0, 3209, day(2019, 2, 17), day(2019, 12, 1)},
		{KindFancy, "ande", "Ande", needs{of(Fur, 12), of(AccentColor, 5), of(Mouth, 13), of(Purrstige, 30), of(WildElement, 10)}, 440, 440, day(2019, 2, 21), noDate},
		{KindFancy, "atlas", "Atlas", needs{of(Fur, 18), of(AccentColor, 6), of(EyeShape, 0), of(Mouth, 25)}, 998, 998, day(2018, 9, 7), noDate},
		{KindFancy, "bartholomeow", "Bartholomeow", needs{of(Fur, 29), of(Pattern, 17), of(BaseColor, 1), of(AccentColor, 17), of(HighlightColor, 19), of(Mouth, 1)}, 10000, 406, day(2019, 11, 12), noDate},
		{KindFancy, "berry", "Berry", needs{of(BaseColor, 13), of(Pattern, 17), of(AccentColor, 7), of(HighlightColor, 5), of(EyeShape, 5)}, 200, 200, day(2018, 3, 16), noDate},
		{KindFancy, "billie", "Billie", needs{of(Fur, 7), of(BaseColor, 17), of(HighlightColor, 21), of(AccentColor, 27)}, 0, 1261, day(2020, 4, 11), noDate},
		{KindFancy, "bodhi", "Bodhi", needs{of(Pattern, 28), of(EyeShape, 16), of(HighlightColor, 27), of(Mouth, 22)}, 0, 616, day(2020, 3, 28), noDate},
		{KindFancy, "boot", "Boot", needs{of(Pattern, 3), of(EyeShape, 14), of(HighlightColor, 21), of(Mouth, 7)}, 1440, 1440, day(2018, 7, 5), noDate},
		{KindFancy, "boris", "Boris", needs{of(Fur, 0), of(HighlightColor, 17), of(Environment, 27)}, 0, 667, day(2020, 9, 30), day(2020, 11, 14)},
		{KindFancy, "cai", "Cai", needs{of(Fur, 7), of(BaseColor, 29), of(HighlightColor, 27), of(AccentColor, 11)}, 0, 526, day(2020, 3, 7), noDate},
		{KindFancy, "catamari", "Catamari", needs{of(Pattern, 30), of(AccentColor, 25), of(WildElement, 18), of(Environment, 16)}, 0, 378, day(2019, 7, 6), day(2019, 7, 19)},
		{KindFancy, "catbury", "Catbury", needs{of(Fur, 15), of(EyeShape, 6), of(HighlightColor, 14), of(AccentColor, 27), of(Mouth, 24), of(WildElement, 2)}, 76, 76, day(2018, 7, 25), noDate},
		{KindFancy, "catfrost", "Cat Frost", needs{of(Pattern, 16), of(EyeShape, 14), of(BaseColor, 24), of(AccentColor, 3)}, 0, 288, day(2020, 12, 6), day(2020, 12, 19)},
		{KindFancy, "catseye", "Catseye", needs{of(Fur, 29), of(Pattern, 2), of(BaseColor, 1), of(AccentColor, 17)}, 30000, 196, day(2019, 11, 9), noDate},
		{KindFancy, "catyrax", "Catyrax", needs{of(Fur, 28), of(Pattern, 21), of(EyeShape, 28), of(BaseColor, 25), of(HighlightColor, 20), of(AccentColor, 29), of(Secret, 28)}, 500, 500, day(2019, 7, 18), noDate},
		{KindFancy, "chatplongeur", "Chat Plongeur", needs{of(BaseColor, 6), of(HighlightColor, 22), of(AccentColor, 24)}, 1910, 1910, day(2018, 5, 19), noDate},
		{KindFancy, "chitten", "Chitten", needs{of(Fur, 29), of(Pattern, 8), of(BaseColor, 28), of(Mouth, 23)}, 0, 829, day(2019, 12, 21), noDate},
		{KindFancy, "cindi", "Cindi", needs{of(Fur, 7), of(BaseColor, 13), of(HighlightColor, 30), of(AccentColor, 13)}, 0, 897, day(2020, 3, 21), noDate},
		{KindFancy, "clover", "Clover", needs{of(BaseColor, 29), of(AccentColor, 7), of(Environment, 26), of(Purrstige, 27)}, 2506, 2506, day(2019, 3, 16), noDate},
		{KindFancy, "cosmocat", "Cosmocat", needs{of(Pattern, 4), of(HighlightColor, 25), of(Mouth, 25), of(Environment, 21)}, 0, 688, day(2020, 1, 11), noDate},
		{KindFancy, "curdlin", "Curdlin", needs{of(BaseColor, 7), of(Mouth, 10), of(AccentColor, 13), of(Pattern, 18)}, 0, 4, day(2019, 5, 11), day(2019, 11, 30)},
		{KindFancy, "dart", "Dart", needs{of(Pattern, 5), of(BaseColor, 18), of(HighlightColor, 12), of(Environment, 17)}, 0, 370, day(2020, 11, 8), noDate},
		{KindFancy, "dave", "Dave", needs{of(Fur, 16), of(AccentColor, 3), of(Environment, 25)}, 0, 239, day(2020, 12, 19), day(2021, 1, 9)},
		{KindFancy, "djmeowlody", "DJ Meowlody", needs{of(Mouth, 14), of(Fur, 15), of(Pattern, 20), of(EyeShape, 24)}, 0, 155, day(2019, 8, 3), day(2019, 11, 30)},
		{KindFancy, "docpurr", "Doc Purr", needs{of(Fur, 23), of(Pattern, 12), of(EyeShape, 19), of(HighlightColor, 9), of(Mouth, 23)}, 250, 250, day(2018, 5, 16), noDate},
		{KindFancy, "dogcat", "Dog Cat", needs{of(Pattern, 20), of(AccentColor, 22), of(HighlightColor, 11), of(EyeShape, 23), of(Mouth, 24)}, 88, 88, day(2018, 3, 2), noDate},
		{KindFancy, "draco", "Draco", needs{of(Fur, 26), of(BaseColor, 27), of(HighlightColor, 24), of(WildElement, 28), of(Secret, 3)}, 0, 1115, day(2018, 11, 30), day(2018, 12, 7)},
		{KindFancy, "dracojunior", "Draco Junior", needs{of(Fur, 20), of(BaseColor, 23), of(WildElement, 24), of(Secret, 3)}, 0, 1398, day(2018, 11, 26), day(2018, 12, 7)},
		{KindFancy, "dracula", "Dracula", needs{of(Fur, 22), of(Pattern, 12), of(EyeColor, 7), of(WildElement, 0)}, 2000, 2000, day(2017, 12, 1), noDate},
		{KindFancy, "dreggo", "Dreggo", needs{of(Fur, 8), of(BaseColor, 15), of(Secret, 3)}, 0, 3624, day(2018, 11, 21), day(2018, 12, 7)},
		{KindFancy, "ducat", "Du Cat", needs{of(Fur, 9), of(Mouth, 23)}, 10000, 10000, day(2017, 11, 29), noDate},
		{KindFancy, "dukecat", "Dukecat", needs{of(Fur, 9), of(AccentColor, 22), of(EyeShape, 5), of(Mouth, 23)}, 1366, 1366, day(2018, 10, 18), noDate},
		{KindFancy, "earnie", "Earnie", needs{of(Fur, 3), of(BaseColor, 3), of(Pattern, 26), of(Mouth, 11)}, 500, 500, day(2018, 2, 13), noDate},
		{KindFancy, "ellie", "Ellie", needs{of(BaseColor, 0), of(AccentColor, 17), of(WildElement, 16), of(Mouth, 28)}, 2500, 2, day(2021, 1, 16), noDate},
		{KindFancy, "felis", "Felis", needs{of(Fur, 17), of(Pattern, 30), of(EyeShape, 27), of(Environment, 21)}, 0, 1264, day(2020, 2, 15), noDate},
		{KindFancy, "flutterbee", "Flutterbee", needs{of(BaseColor, 16), of(Pattern, 11), of(HighlightColor, 13), of(AccentColor, 12), of(WildElement, 14)}, 275, 275, day(2018, 4, 28), noDate},
		{KindFancy, "fortunecat", "Fortune Cat", needs{of(BaseColor, 8), of(Pattern, 8), of(HighlightColor, 8), of(EyeColor, 8), of(Mouth, 8)}, 888, 888, day(2018, 3, 8), noDate},
		{KindFancy, "furbeard", "Furbeard", needs{of(HighlightColor, 28), of(AccentColor, 11), of(Mouth, 26)}, 0, 3733, day(2019, 4, 13), day(2019, 4, 26)},
		{KindFancy, "furmione", "Furmione", needs{of(Pattern, 7), of(BaseColor, 30), append(of(HighlightColor, 3), of(AccentColor, 26)...)}, 0, 832, day(2019, 10, 12), noDate},
		{KindFancy, "furrmingo", "Furrmingo", needs{of(Fur, 5), of(HighlightColor, 2), of(AccentColor, 17), of(Mouth, 0)}, 333, 333, day(2018, 6, 14), noDate},
		{KindFancy, "genedough", "Gene Dough", needs{of(BaseColor, 28), of(Pattern, 13), of(AccentColor, 15)}, 0, 1376, day(2018, 12, 23), day(2019, 1, 7)},
		{KindFancy, "glasswalker", "Glasswalker", needs{of(BaseColor, 16), of(Pattern, 21), of(HighlightColor, 29), of(EyeShape, 26)}, 1230, 1230, day(2019, 3, 2), noDate},
		{KindFancy, "glitter", "Glitter", needs{of(Pattern, 6), of(Environment, 18), of(WildElement, 27), of(BaseColor, 26)}, 0, 658, day(2019, 3, 30), day(2019, 11, 30)},
		{KindFancy, "gwendolion", "Gwendolion", needs{of(Fur, 29), of(BaseColor, 1), of(AccentColor, 3)}, 50000, 297, day(2019, 11, 10), noDate},
		{KindFancy, "holly", "Holly", needs{of(Fur, 10), of(EyeShape, 25), of(AccentColor, 3)}, 0, 261, day(2020, 12, 19), day(2021, 1, 9)},
		{KindFancy, "hunter", "Hunter", needs{of(Pattern, 28), of(EyeShape, 16), of(Mouth, 23), of(WildElement, 24)}, 0, 1140, day(2020, 5, 9), noDate},
		{KindFancy, "jack", "Jack", needs{of(Fur, 0), of(BaseColor, 0), of(AccentColor, 4), of(Environment, 27)}, 0, 721, day(2019, 9, 28), noDate},
		{KindFancy, "janis", "Janis", needs{of(BaseColor, 21), of(HighlightColor, 1), of(Environment, 29)}, 0, 929, day(2020, 6, 20), noDate},
		{KindFancy, "joan", "Joan", needs{of(Fur, 28), of(EyeShape, 30), of(BaseColor, 21), of(HighlightColor, 1), of(Environment, 29)}, 0, 338, day(2020, 7, 16), noDate},
		{KindFancy, "kitijira", "Kitijira", needs{of(Fur, 21), of(Pattern, 30), of(AccentColor, 20), of(HighlightColor, 25), of(WildElement, 24)}, 0, 645, day(2019, 6, 8), day(2019, 6, 21)},
		{KindFancy, "kitiovanni", "Kitiovanni", needs{of(Fur, 27), of(EyeShape, 29), of(BaseColor, 30), of(HighlightColor, 1), of(WildElement, 30)}, 0, 735, day(2020, 5, 23), noDate},
		{KindFancy, "kittyformerlyknownasprince", "Kitty Formerly Known As Prince", needs{of(Pattern, 4), of(EyeShape, 20), of(HighlightColor, 26), of(Mouth, 9)}, 0, 503, day(2019, 8, 17), noDate},
		{KindFancy, "kittypride", "Kitty Pride", needs{of(EyeShape, 18), of(BaseColor, 9), of(HighlightColor, 23)}, 1316, 1316, day(2018, 6, 21), noDate},
		{KindFancy, "krakitten", "Krakitten", needs{of(AccentColor, 25), of(WildElement, 18), of(Environment, 16), of(Pattern, 16)}, 0, 1221, day(2019, 4, 27), day(2019, 5, 6)},
		{KindFancy, "kunst", "Kunst", needs{of(Fur, 21), of(EyeShape, 29), of(HighlightColor, 26)}, 0, 1001, day(2020, 6, 6), noDate},
		{KindFancy, "lilpurrfect", "Lil Purrfect", needs{of(Pattern, 27), of(HighlightColor, 23), of(WildElement, 22)}, 0, 662, day(2020, 2, 1), noDate},
		{KindFancy, "liondance", "Lion Dance", needs{of(Fur, 27), of(HighlightColor, 26), of(EyeShape, 3), of(Mouth, 17)}, 888, 888, day(2018, 3, 7), noDate},
		{KindFancy, "lulu", "Lulu", needs{of(EyeColor, 15), of(BaseColor, 23), of(HighlightColor, 18), of(Environment, 16)}, 999, 999, day(2018, 7, 13), noDate},
		{KindFancy, "magmeow", "Magmeow", needs{of(Fur, 30), of(Pattern, 30), of(BaseColor, 22), of(WildElement, 24)}, 0, 736, day(2019, 6, 23), day(2019, 6, 26)},
		{KindFancy, "mars", "Mars", needs{of(EyeShape, 21), of(HighlightColor, 30), of(Mouth, 30), of(Environment, 21)}, 0, 987, day(2020, 1, 18), noDate},
		{KindFancy, "meowstro", "Meowstro", needs{of(BaseColor, 25), of(EyeShape, 9), of(EyeColor, 23)}, 1698, 1698, day(2018, 9, 9), noDate},
		{KindFancy, "meuwn", "Meuwn", needs{of(Pattern, 25), of(BaseColor, 16), of(HighlightColor, 1), of(Environment, 21)}, 0, 509, day(2020, 2, 8), noDate},
		{KindFancy, "mibbles", "Mibbles", needs{of(Fur, 25), of(Mouth, 5)}, 0, 1301, day(2020, 8, 29), noDate},
		{KindFancy, "missmatheson", "Miss Matheson", needs{of(Fur, 30), of(BaseColor, 24), of(EyeShape, 21), of(AccentColor, 6)}, 0, 375, day(2020, 2, 20), noDate},
		{KindFancy, "misspurrfect", "Miss Purrfect", needs{of(Pattern, 27), of(HighlightColor, 15), of(EyeShape, 11), of(Mouth, 27), of(WildElement, 22)}, 0, 1298, day(2019, 2, 9), day(2019, 2, 14)},
		{KindFancy, "misterpurrfect", "Mister Purrfect", needs{of(HighlightColor, 14), of(EyeShape, 10), of(EyeColor, 7), of(Mouth, 2)}, 1000, 1000, day(2018, 2, 14), noDate},
		{KindFancy, "mistletoe", "Mistletoe", needs{of(BaseColor, 18), of(EyeShape, 6), of(Mouth, 3)}, 2000, 2000, day(2017, 12, 9), noDate},
		{KindFancy, "momo-chan", "Momo-chan", needs{of(BaseColor, 25), of(Pattern, 21), of(AccentColor, 19), of(HighlightColor, 20), of(EyeShape, 22)}, 500, 500, day(2018, 1, 31), noDate},
		{KindFancy, "negato", "Negato", needs{of(BaseColor, 25), of(Pattern, 21), of(HighlightColor, 20), of(EyeShape, 13)}, 500, 500, day(2018, 1, 29), noDate},
		{KindFancy, "page", "Page", needs{of(Pattern, 2), of(AccentColor, 2), of(Mouth, 1)}, 50000, 3936, day(2018, 5, 31), noDate},
		{KindFancy, "pawderick", "Pawderick the Lancer", needs{of(Pattern, 3), of(HighlightColor, 19), of(Mouth, 1)}, 50000, 665, day(2019, 9, 14), noDate},
		{KindFancy, "pawrula", "Pawrula the Bright", needs{of(Pattern, 5), of(HighlightColor, 15), of(Fur, 24)}, 0, 1952, day(2018, 12, 15), day(2019, 11, 30)},
		{KindFancy, "pawvril", "Pawvril", needs{of(BaseColor, 21), of(HighlightColor, 1), of(EyeShape, 30)}, 0, 700, day(2020, 6, 20), noDate},
		{KindFancy, "pawzilla", "Pawzilla", needs{of(Pattern, 11), of(HighlightColor, 25), of(AccentColor, 20), of(WildElement, 16)}, 1185, 1185, day(2018, 9, 22), noDate},
		{KindFancy, "pepito", "Pepito", needs{of(Fur, 15), of(EyeShape, 5), of(BaseColor, 2), of(Environment, 30)}, 0, 443, day(2020, 1, 1), day(2020, 1, 7)},
		{KindFancy, "phuziqaat", "Phu Ziqaat", needs{of(Fur, 10), of(Pattern, 12), of(EyeShape, 17), of(Mouth, 9)}, 1000, 1000, day(2017, 12, 31), noDate},
		{KindFancy, "pickett", "Pickett", needs{of(EyeShape, 0), of(BaseColor, 20), of(Environment, 17)}, 0, 224, day(2020, 7, 25), noDate},
		{KindFancy, "pickles", "Pickles", needs{of(Fur, 20), of(BaseColor, 27), of(Pattern, 19), of(AccentColor, 7)}, 303, 303, day(2018, 11, 14), noDate},
		{KindFancy, "pizzazz", "Pizzazz", needs{of(Fur, 17), of(HighlightColor, 10), of(Pattern, 7), of(EyeShape, 1)}, 0, 1438, day(2019, 2, 16), day(2019, 12, 1)},
		{KindFancy, "poisonorchid", "Poison Orchid", needs{of(Fur, 29), of(Pattern, 21), of(EyeShape, 30), of(BaseColor, 25), of(HighlightColor, 20), of(AccentColor, 30), of(Secret, 29)}, 499, 499, day(2019, 7, 22), noDate},
		{KindFancy, "potricia", "Potricia", needs{of(BaseColor, 25), of(EyeColor, 1), of(HighlightColor, 27), of(Environment, 26)}, 0, 665, day(2020, 3, 17), noDate},
		{KindFancy, "purrity", "Purrity", needs{of(Fur, 1), of(EyeShape, 12), of(BaseColor, 16), of(Mouth, 16)}, 5984, 5984, day(2018, 8, 23), noDate},
		{KindFancy, "purrspero", "Purrspero", needs{of(Pattern, 18), of(EyeShape, 3), of(HighlightColor, 6), of(Mouth, 8)}, 4448, 4448, day(2018, 7, 27), noDate},
		{KindFancy, "purrzival", "Purrzival the Paladin", needs{of(Pattern, 17), of(HighlightColor, 19), of(AccentColor, 2), of(Mouth, 1)}, 30000, 316, day(2019, 9, 20), noDate},
		{KindFancy, "pussforprogress", "Puss For Progress", needs{of(Fur, 11), of(AccentColor, 2), of(HighlightColor, 17), of(Mouth, 3)}, 1920, 1920, day(2018, 3, 8), noDate},
		{KindFancy, "puuurrot", "Puuurrot", needs{of(Fur, 2), of(BaseColor, 30), of(HighlightColor, 22), of(Environment, 19)}, 0, 650, day(2019, 12, 7), noDate},
		{KindFancy, "raspoutine", "Raspoutine", needs{of(EyeShape, 27), of(BaseColor, 7), of(AccentColor, 1), of(Mouth, 6)}, 1867, 1867, day(2018, 6, 28), noDate},
		{KindFancy, "reeves", "Reeves", needs{of(Pattern, 2), of(EyeShape, 0), of(WildElement, 20), of(Environment, 17)}, 0, 198, day(2020, 8, 8), noDate},
		{KindFancy, "robin", "Robin", needs{of(EyeShape, 15), of(BaseColor, 2), of(AccentColor, 6), of(WildElement, 21)}, 0, 1837, day(2019, 8, 31), noDate},
		{KindFancy, "santaclaws", "Santa Claws", needs{of(BaseColor, 16), of(HighlightColor, 10), of(Mouth, 8), of(WildElement, 12)}, 1000, 1000, day(2017, 12, 12), noDate},
		{KindFancy, "schrödingerscat", "Schrödinger's Cat", needs{of(EyeColor, 9), of(Environment, 19), of(Purrstige, 20), of(Secret, 25)}, 73, 73, day(2018, 5, 20), noDate},
		{KindFancy, "sheilapurren", "Sheila Purren", needs{of(BaseColor, 5), of(AccentColor, 3), of(EyeShape, 25), of(Mouth, 12)}, 1971, 1971, day(2018, 10, 4), noDate},
		{KindFancy, "shipcat", "Ship Cat", needs{of(Fur, 13), of(BaseColor, 3), of(Pattern, 9), of(EyeShape, 6)}, 2000, 2000, day(2017, 11, 23), noDate},
		{KindFancy, "shoopadoop", "Shoopadoop", needs{of(BaseColor, 27), of(WildElement, 30), of(Secret, 3)}, 0, 1269, day(2019, 11, 23), noDate},
		{KindFancy, "skeletonne", "Skeletonne", needs{of(Fur, 13), of(Pattern, 24), of(AccentColor, 30), of(Mouth, 27)}, 0, 752, day(2019, 10, 26), noDate},
		{KindFancy, "squib", "Squib", needs{of(BaseColor, 18), of(Pattern, 25), of(EyeShape, 27), of(Mouth, 7)}, 1443, 1443, day(2019, 1, 26), noDate},
		{KindFancy, "squiddlesworth", "Squiddlesworth", needs{of(Fur, 13), of(BaseColor, 22), of(AccentColor, 23), of(WildElement, 24)}, 1510, 1510, day(2018, 8, 16), noDate},
		{KindFancy, "starchild", "Starchild", needs{of(Pattern, 25), of(EyeShape, 30), of(BaseColor, 21), of(HighlightColor, 20), of(Environment, 29)}, 0, 367, day(2020, 7, 11), noDate},
		{KindFancy, "steel", "Steel", needs{of(Fur, 28), of(BaseColor, 14), of(HighlightColor, 1), of(Environment, 29)}, 0, 436, day(2020, 7, 4), day(2020, 7, 11)},
		{KindFancy, "stitches", "Stitches", needs{of(BaseColor, 14), of(AccentColor, 24), of(HighlightColor, 8), of(Mouth, 10)}, 500, 500, day(2018, 1, 10), noDate},
		{KindFancy, "swish", "Swish", needs{of(Fur, 16), of(Pattern, 9), of(EyeShape, 7), of(BaseColor, 3)}, 2880, 2880, day(2018, 5, 8), noDate},
		{KindFancy, "tabby", "Tabby", needs{of(Fur, 14), of(AccentColor, 14), of(EyeShape, 4), of(Mouth, 16)}, 250, 250, day(2018, 2, 26), noDate},
		{KindFancy, "tallythepurrocious", "Tally The Purrocious", needs{of(Fur, 1), of(BaseColor, 19), of(Pattern, 22), of(AccentColor, 28)}, 0, 3992, day(2019, 1, 10), day(2019, 1, 21)},
		{KindFancy, "tarun", "Tarun", needs{of(EyeShape, 8), of(Mouth, 25), of(AccentColor, 27)}, 0, 0, noDate, noDate},
		{KindFancy, "travis", "Travis", needs{of(EyeShape, 26), of(HighlightColor, 20), of(BaseColor, 21), of(Environment, 29)}, 0, 300, day(2020, 7, 4), noDate},
		{KindFancy, "vernon", "Vernon", needs{of(Pattern, 10), of(EyeShape, 18), of(BaseColor, 4), of(HighlightColor, 1), of(AccentColor, 0), of(Mouth, 15)}, 320, 320, day(2018, 4, 16), noDate},
		{KindFancy, "vince", "Vince", needs{of(Fur, 7), of(BaseColor, 15), of(AccentColor, 16), of(HighlightColor, 16)}, 0, 1424, day(2020, 4, 25), noDate},
		{KindFancy, "whisper", "Whisper", needs{of(BaseColor, 25), of(Pattern, 21), of(HighlightColor, 20), of(AccentColor, 28), of(EyeShape, 29)}, 0, 861, day(2019, 5, 25), day(2019, 5, 31)},
		{KindFancy, "yuricatsuki", "Yuri Catsuki", needs{of(Fur, 9), of(Pattern, 1), of(Mouth, 26), of(WildElement, 17)}, 250, 250, day(2018, 2, 20), noDate},
		{KindFancy, "zelig", "Zelig", needs{of(Pattern, 28), of(BaseColor, 21), of(EyeShape, 16), of(Mouth, 14)}, 0, 505, day(2020, 4, 18), noDate},
		{KindPurrstige, "alpacacino", "Alpacacino", needs{of(Fur, 12), of(WildElement, 10), of(Purrstige, 27)}, 0, 1220, day(2019, 2, 22), day(2019, 3, 25)},
		{KindPurrstige, "alpunka", "Alpunka", needs{of(Fur, 12), of(WildElement, 10), of(Purrstige, 28)}, 0, 926, day(2019, 2, 22), day(2019, 3, 25)},
		{KindPurrstige, "beatlesque", "Beatlesque", needs{of(Fur, 12), of(WildElement, 10), of(Purrstige, 29)}, 0, 783, day(2019, 2, 22), day(2019, 3, 25)},
		{KindPurrstige, "bionic", "Bionic", needs{of(Fur, 15), of(WildElement, 5), of(Pattern, 14, 15, 23), of(Purrstige, 30)}, 0, 624, day(2019, 5, 1), day(2019, 8, 31)},
		{KindPurrstige, "brassard", "Brassard", needs{span(WildElement, 0, 7), span(Purrstige, 24, 27)}, 0, 793, day(2019, 11, 1), day(2019, 12, 1)},
		{KindPurrstige, "catterypack", "Catterypack", needs{of(Fur, 15), of(WildElement, 5), of(Pattern, 14, 15, 23), of(Purrstige, 25)}, 0, 513, day(2019, 5, 1), day(2019, 8, 31)},
		{KindPurrstige, "celebration", "Celebration", needs{span(Environment, 0, 15), span(Purrstige, 16, 29)}, 0, 1080, day(2019, 12, 1), noDate},
		{KindPurrstige, "cindylou", "Cindylou", needs{of(Fur, 12), of(WildElement, 10), of(Purrstige, 30)}, 0, 905, day(2019, 2, 22), day(2019, 3, 25)},
		{KindPurrstige, "confettibox", "Confettibox", needs{of(Environment, 19), of(Purrstige, 26)}, 0, 554, day(2020, 1, 1), day(2020, 1, 15)},
		{KindPurrstige, "dominator", "Dominator", needs{of(Fur, 28), of(WildElement, 23), span(Purrstige, 24, 27)}, 0, 141, day(2019, 11, 2), day(2019, 12, 1)},
		{KindPurrstige, "dreamcloud", "Dreamcloud", needs{of(Fur, 12), of(WildElement, 10), of(Purrstige, 24)}, 0, 1246, day(2019, 2, 22), day(2019, 3, 25)},
		{KindPurrstige, "driver", "Driver", needs{of(Fur, 15), of(Pattern, 14, 15, 23), span(WildElement, 0, 15), of(Environment, 23), span(Purrstige, 24, 30)}, 0, 257, day(2019, 12, 12), day(2019, 12, 13)},
		{KindPurrstige, "duckduckcat", "Duckduckcat", needs{of(Mouth, 26), span(Purrstige, 24, 26)}, 0, 1249, day(2018, 10, 20), day(2018, 11, 15)},
		{KindPurrstige, "explorer", "Explorer", needs{of(Fur, 28), of(WildElement, 23), of(Pattern, 2, 5), of(Purrstige, 28)}, 0, 162, day(2019, 11, 3), day(2019, 12, 1)},
		{KindPurrstige, "fileshare", "Fileshare", needs{of(Fur, 15), of(WildElement, 5), of(Pattern, 14, 15, 23), of(Purrstige, 29)}, 0, 683, day(2019, 5, 1), day(2019, 8, 31)},
		{KindPurrstige, "furball", "Furball", needs{of(Fur, 16), of(Pattern, 14, 15, 23), of(Purrstige, 26)}, 0, 998, day(2018, 9, 19), day(2018, 9, 30)},
		{KindPurrstige, "gauntlet", "Gauntlet", needs{of(Fur, 15), of(WildElement, 5), of(Pattern, 14, 15, 23), of(Purrstige, 26)}, 0, 905, day(2019, 5, 1), day(2019, 8, 31)},
		{KindPurrstige, "grandfinale", "Grandfinale", needs{span(Environment, 0, 15), of(Purrstige, 30)}, 0, 520, day(2019, 12, 1), noDate},
		{KindPurrstige, "holidaycheer", "Holidaycheer", needs{of(WildElement, 17), of(Purrstige, 28, 29)}, 0, 759, day(2018, 12, 14), day(2019, 1, 7)},
		{KindPurrstige, "hooked", "Hooked", needs{of(WildElement, 10), of(Purrstige, 27)}, 0, 1277, day(2019, 4, 13), day(2019, 5, 10)},
		{KindPurrstige, "huacool", "Huacool", needs{of(Fur, 12), of(WildElement, 10), of(Purrstige, 25)}, 0, 837, day(2019, 2, 22), day(2019, 3, 25)},
		{KindPurrstige, "inaband", "Inaband", needs{of(Fur, 12), of(WildElement, 10), of(Purrstige, 26)}, 0, 1048, day(2019, 2, 22), day(2019, 3, 25)},
		{KindPurrstige, "landlubber", "Landlubber", needs{of(WildElement, 10), of(Purrstige, 29)}, 0, 711, day(2019, 4, 13), day(2019, 5, 10)},
		{KindPurrstige, "lit", "Lit", needs{of(WildElement, 17), of(Purrstige, 30)}, 0, 1006, day(2018, 12, 14), day(2019, 1, 7)},
		{KindPurrstige, "maraud", "Maraud", needs{of(WildElement, 10), of(Environment, 1), of(Purrstige, 26)}, 0, 620, day(2019, 4, 13), day(2019, 5, 10)},
		{KindPurrstige, "meowfool", "Meowfool", needs{of(AccentColor, 9), of(WildElement, 20), of(Purrstige, 28, 29)}, 0, 388, day(2020, 10, 24), day(2020, 10, 31)},
		{KindPurrstige, "meowfoolest", "Meowfoolest", needs{of(Fur, 30), of(AccentColor, 9), of(Purrstige, 30), of(WildElement, 20)}, 0, 254, day(2020, 10, 24), day(2020, 10, 31)},
		{KindPurrstige, "meownificent", "Meownificent", needs{of(Fur, 30), of(AccentColor, 9), of(Purrstige, 30), span(WildElement, 0, 15)}, 0, 260, day(2020, 10, 24), day(2020, 10, 31)},
		{KindPurrstige, "meownique", "Meownique", needs{of(AccentColor, 9), of(Purrstige, 28, 29), span(WildElement, 0, 15)}, 0, 557, day(2020, 10, 24), day(2020, 10, 31)},
		{KindPurrstige, "meowthulhu", "Meowthulhu", needs{of(WildElement, 20), span(Purrstige, 28, 30)}, 0, 950, day(2020, 10, 24), day(2020, 10, 31)},
		{KindPurrstige, "oohshiny", "Oohshiny", needs{of(Environment, 26), of(Purrstige, 27)}, 0, 2484, day(2019, 3, 15), day(2019, 3, 28)},
		{KindPurrstige, "pawsfree", "Pawsfree", needs{of(Fur, 15), of(WildElement, 5), of(Pattern, 14, 15, 23), of(Purrstige, 28)}, 0, 430, day(2019, 5, 1), day(2019, 8, 31)},
		{KindPurrstige, "prune", "Prune", needs{of(Fur, 16), of(Pattern, 14, 15, 23), of(Purrstige, 25)}, 0, 921, day(2018, 9, 18), day(2018, 9, 30)},
		{KindPurrstige, "purrbados", "Purrbados", needs{of(Environment, 1), of(Purrstige, 26)}, 0, 1344, day(2019, 4, 13), day(2019, 5, 10)},
		{KindPurrstige, "reindeer", "Reindeer", needs{of(WildElement, 17), span(Purrstige, 24, 27)}, 0, 854, day(2018, 12, 14), day(2019, 1, 7)},
		{KindPurrstige, "scratchingpost", "Scratchingpost", needs{of(WildElement, 10), of(Purrstige, 26)}, 0, 772, day(2019, 4, 13), day(2019, 5, 10)},
		{KindPurrstige, "squelch", "Squelch", needs{of(Fur, 15), of(WildElement, 5), of(Pattern, 14, 15, 23), of(Purrstige, 24)}, 0, 828, day(2019, 5, 1), day(2019, 8, 31)},
		{KindPurrstige, "thatsawrap", "Thatsawrap", needs{of(Fur, 5), of(WildElement, 0), of(Purrstige, 28)}, 0, 615, day(2018, 10, 20), day(2018, 11, 6)},
		{KindPurrstige, "timbers", "Timbers", needs{of(WildElement, 10), of(Environment, 0), of(Purrstige, 26)}, 0, 472, day(2019, 4, 13), day(2019, 5, 10)},
		{KindPurrstige, "uplink", "Uplink", needs{of(Fur, 15), of(WildElement, 5), of(Pattern, 14, 15, 23), of(Purrstige, 27)}, 0, 1151, day(2019, 5, 1), day(2019, 8, 31)},
		{KindPurrstige, "werekitty", "Werekitty", needs{of(Pattern, 30), of(WildElement, 16), of(Purrstige, 24), span(Environment, 0, 15)}, 0, 438, day(2019, 6, 28), day(2019, 7, 27)},
		{KindPurrstige, "wrecked", "Wrecked", needs{of(Environment, 0), of(Purrstige, 26)}, 0, 959, day(2019, 4, 13), day(2019, 5, 10)},
	}
}
