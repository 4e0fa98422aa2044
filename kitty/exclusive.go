// This file lists the exclusives: kitties that are special by their id.

package kitty

import "slices"

// Exclusive returns the name of a kitty that is special by its id, not by its
// genes, or "" for any other.
func Exclusive(id ID) string {
	for _, e := range exclusives {
		if id >= e.ids[0] && id <= e.ids[len(e.ids)-1] && slices.Contains(e.ids, id) {
			return e.name
		}
	}
	return ""
}

// ExclusivesNamed returns how many exclusives have a name.
func ExclusivesNamed(name string) int {
	for _, e := range exclusives {
		if e.name == name {
			return len(e.ids)
		}
	}
	return 0
}

func idRange(from, to ID) (ids []ID) {
	for id := from; id <= to; id++ {
		ids = append(ids, id)
	}
	return ids
}

// exclusives is as the cryptocopycats project catalogued them in January 2021,
// with four more Golden Dog Cats (1804, 1807, 1810 and 1811) from the game's own API.
var exclusives = []struct {
	name string
	ids  []ID // in rising order
}{
	{"Bug Cat", idRange(101, 103)},
	{"Bug Cat V2", idRange(167, 186)},
	{"Cathena", []ID{500000}},
	{"Catzy", idRange(1137653, 1137662)},
	{"Celestial Cyber Dimension", []ID{127}},
	{"Cyber Berry", []ID{282}},
	{"DAPP-E", idRange(1829, 1878)},
	{"Draco The Magnificent", idRange(270, 281)},
	{"Felono", []ID{
		1394641, 1404595, 1406021, 1413065, 1414375, 1420553, 1421315, 1421864, 1424104, 1425433, 1431823,
		1435517, 1436333, 1449860, 1451482, 1455458, 1459320, 1462952, 1463069, 1476999, 1483225, 1487210,
		1487551, 1489681, 1490345, 1491632, 1492206, 1492739, 1492817, 1498778,
	}},
	{"Furlin", append(idRange(115, 126), idRange(128, 166)...)},
	{"Gale", []ID{
		1825574, 1825688, 1836698, 1859088, 1861789, 1887536, 1893341, 1895007, 1895691, 1906470, 1909523,
		1923247, 1932696, 1946384, 1952165, 1956528, 1957257, 1960448, 1961950, 1968361, 1970499, 1971383,
		1973254, 1976399, 1979910, 1980813, 1984313, 1984873, 1986452, 1987022, 1990934, 1995323, 1995387,
	}},
	{"Genesis", []ID{1}},
	{"Golden Dog Cat", append(idRange(1802, 1812), 1816, 1825, 1826, 1827, 1828)},
	{"Golden Dragon Cat", []ID{888}},
	{"Hinecatone", []ID{
		1423547, 1433380, 1433486, 1440835, 1453366, 1456935, 1456973, 1459319, 1463197, 1466118, 1474082,
		1484593, 1484982, 1492154, 1498885,
	}},
	{"Honu", []ID{251}},
	{"Hypurrion", []ID{269}},
	{"Knight Kitty", idRange(104, 114)},
	{"Koshkat", []ID{222}},
	{"Lil Bub Ub Bub (BUB) The Magical Space Cat", idRange(266, 268)},
	{"Mega Flowtron", []ID{303}},
	{"Papacatuanuku", []ID{1500000}},
	{"Pepito The Mascot", idRange(231, 250)},
	{"Purremy Allaire", idRange(1137663, 1137672)},
	{"Rabbid Kitty", idRange(260, 265)},
	{"Sir Meowsalot", idRange(201, 221)},
	{"Victoire", []ID{402}},
	{"Vulcant", []ID{
		932914, 937360, 938299, 946526, 948925, 949058, 950617, 952280, 952981, 956374, 956908,
		958570, 964205, 967234, 983046, 984451, 990713, 992861, 995745, 997469,
	}},
	{"Vulcat", []ID{1000000}},
}
