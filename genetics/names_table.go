// This file is the names and colours of genes. They are facts of the game, as the
// cryptocopycats project catalogued them in January 2021.

package genetics

var geneNames = [NumTraits][NumValues]string{
	Fur: {
		0: "savannah", "selkirk", "chantilly", "birman", "koladiviya", "bobtail", "manul", "pixiebob",
		8: "siberian", "cymric", "chartreux", "himalayan", "munchkin", "sphynx", "ragamuffin", "ragdoll",
		16: "norwegianforest", "mekong", "highlander", "balinese", "lynx", "mainecoon", "laperm", "persian",
		24: "fox", "kurilian", "toyger", "manx", "lykoi", "burmilla", "liger",
	},
	Pattern: {
		0: "vigilante", "tiger", "rascal", "ganado", "leopard", "camo", "rorschach", "spangled",
		8: "calicool", "luckystripe", "amur", "jaguar", "spock", "mittens", "totesbasic", "totesbasic",
		16: "splat", "thunderstruck", "dippedcone", "highsociety", "tigerpunk", "henna", "arcreactor", "totesbasic",
		24: "scorpius", "razzledazzle", "hotrod", "allyouneed", "avatar", "gyre", "moonrise",
	},
	EyeColor: {
		0: "thundergrey", "gold", "topaz", "mintgreen", "isotope", "sizzurp", "chestnut", "strawberry",
		8: "sapphire", "forgetmenot", "dahlia", "coralsunrise", "olive", "doridnudibranch", "parakeet", "cyan",
		16: "pumpkin", "limegreen", "bridesmaid", "bubblegum", "twilightsparkle", "palejade", "pinefresh", "eclipse",
		24: "babypuke", "downbythebay", "autumnmoon", "oasis", "gemini", "dioscuri", "kaleidoscope",
	},
	EyeShape: {
		0: "swarley", "wonky", "serpent", "googly", "otaku", "simple", "crazy", "thicccbrowz",
		8: "caffeine", "wowza", "baddate", "asif", "chronic", "slyboots", "wiley", "stunned",
		16: "chameleon", "alien", "fabulous", "raisedbrow", "tendertears", "hacker", "sass", "sweetmeloncakes",
		24: "oceanid", "wingtips", "firedup", "buzzed", "bornwithit", "candyshoppe", "drama",
	},
	BaseColor: {
		0: "shadowgrey", "salmon", "meowgarine", "orangesoda", "cottoncandy", "mauveover", "aquamarine", "nachocheez",
		8: "harbourfog", "cinderella", "greymatter", "tundra", "brownies", "dragonfruit", "hintomint", "bananacream",
		16: "cloudwhite", "cornflower", "oldlace", "koala", "lavender", "glacier", "redvelvet", "verdigris",
		24: "icicle", "onyx", "hyacinth", "martian", "hotcocoa", "shamrock", "firstblush",
	},
	HighlightColor: {
		0: "cyborg", "springcrocus", "egyptiankohl", "poisonberry", "lilac", "apricot", "royalpurple", "padparadscha",
		8: "swampgreen", "violet", "scarlet", "barkbrown", "coffee", "lemonade", "chocolate", "butterscotch",
		16: "ooze", "safetyvest", "turtleback", "rosequartz", "wolfgrey", "cerulian", "skyblue", "garnet",
		24: "peppermint", "universe", "royalblue", "mertail", "inflatablepool", "pearl", "prairierose",
	},
	AccentColor: {
		0: "belleblue", "sandalwood", "peach", "icy", "granitegrey", "cashewmilk", "kittencream", "emeraldgreen",
		8: "kalahari", "shale", "purplehaze", "hanauma", "azaleablush", "missmuffett", "morningglory", "frosting",
		16: "daffodil", "flamingo", "buttercup", "bloodred", "atlantis", "summerbonnet", "periwinkle", "patrickstarfish",
		24: "seafoam", "cobalt", "mallowflower", "mintmacaron", "sully", "fallspice", "dreamboat",
	},
	WildElement: {
		16: "littlefoot", "elk", "ducky", "trioculus", "daemonwings", "featherbrain", "flapflap", "daemonhorns",
		24: "dragontail", "aflutter", "foghornpawhorn", "unicorn", "dragonwings", "alicorn", "wyrm",
	},
	Mouth: {
		0: "whixtensions", "wasntme", "wuvme", "gerbil", "confuzzled", "impish", "belch", "rollercoaster",
		8: "beard", "pouty", "saycheese", "grim", "fangtastic", "moue", "happygokitty", "soserious",
		16: "cheeky", "starstruck", "samwise", "ruhroh", "dali", "grimace", "majestic", "tongue",
		24: "yokel", "topoftheworld", "neckbeard", "satiated", "walrus", "struck", "delite",
	},
	Environment: {
		16: "salty", "dune", "juju", "tinybox", "myparade", "finalfrontier", "metime", "drift",
		24: "secretgarden", "frozen", "roadtogold", "jacked", "floorislava", "prism", "junglebook",
	},
}

var geneColors = [NumTraits][NumValues]string{
	EyeColor: {
		0: "#828282", "#fcdf35", "#0ba09c", "#43edac", "#e4ff73", "#7c40ff", "#a56429", "#ef4b62",
		8: "#4c7aef", "#4eb4f9", "#b8bdff", "#ff9088", "#729100", "#fa9fff", "#49b749", "#45f0f4",
		16: "#ffa039", "#aef72f", "#ffc2df", "#ef52d1", "#ba8aff", "#c3d8cf", "#177a25", "#484c5b",
		24: "#bcba5e", "#83b293", "#ffe8bb", "#ccffef", "#ffd150", "#0ba09c", "#bcba5e",
	},
	BaseColor: {
		0: "#b1b1be", "#f4a792", "#fcfc95", "#f7bc56", "#ecd1eb", "#ded0ee", "#add5d2", "#fcda86",
		8: "#afb4d5", "#5ab0f1", "#d1dadf", "#dbccbf", "#b78662", "#ec79f2", "#d0ead2", "#f8f8e0",
		16: "#ffffff", "#7592fc", "#ffebe9", "#85828a", "#bc99ff", "#ccffff", "#f77272", "#73ffc3",
		24: "#c5e2ff", "#42414c", "#a45de2", "#a4ff6f", "#5e4a47", "#50c878", "#fcd0f8",
	},
	HighlightColor: {
		0: "#959cae", "#ab7fef", "#4a4855", "#773c5f", "#e5e5f9", "#f4a45b", "#cf5be8", "#ffd5c7",
		8: "#44e192", "#765be8", "#ea5f5a", "#886662", "#756650", "#ffef85", "#c47e33", "#ffce6c",
		16: "#daea31", "#b0f852", "#387573", "#ffaefb", "#737184", "#385877", "#83d5ff", "#f4679a",
		24: "#00a86b", "#494981", "#5b6ee8", "#36f2bc", "#4fb9c5", "#fff8fa", "#e0115f",
	},
	AccentColor: {
		0: "#afd0f7", "#b8916c", "#f9cfad", "#eef8f8", "#b1aeb9", "#f9efef", "#f7ebda", "#8be179",
		8: "#ffcf8a", "#585666", "#dad6e1", "#7accb5", "#ffccd8", "#f4b3f0", "#887cff", "#ffdce6",
		16: "#fff09f", "#ec87ba", "#f4e65d", "#ff7a7a", "#2a7f96", "#cbb0ff", "#cacaff", "#ffad97",
		24: "#9eeec5", "#5262db", "#c170b1", "#b0f1f4", "#70f9f9", "#ff9331", "#fd6cd5",
	},
}
