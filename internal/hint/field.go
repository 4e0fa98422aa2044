// This file names what a user can fill in, and the next steps that a message can offer.

package hint

// A Field is one input of a question. Its name is also that of the command's
// flag and of the page's form field, unless a front end says otherwise.
type Field string

// String returns the field as a flag. The page shows the field's label instead.
func (f Field) String() string { return "--" + string(f) }

// The fields that the command line takes as arguments.
const (
	Target  Field = "target"
	Filter  Field = "filter"
	Kitty   Field = "kitty"
	Name    Field = "name"    // of a chase
	Partner Field = "partner" // the second kitty of a pair
	Wallet  Field = "wallet"
)

// The fields that the command line takes as flags.
const (
	All         Field = "all"
	BlockHash   Field = "block-hash"
	Budget      Field = "budget"
	Deal        Field = "deal"
	By          Field = "by"
	Depth       Field = "depth"
	Disjoint    Field = "disjoint"
	Every       Field = "every"
	Fee         Field = "fee"
	Force       Field = "force"
	Full        Field = "full"
	Game        Field = "game"
	GasPrice    Field = "gas-price"
	Jewel       Field = "jewel"
	Layout      Field = "layout"
	Limit       Field = "limit"
	Listing     Field = "listing"
	Market      Field = "market"
	Match       Field = "match"
	MaxGen      Field = "max-gen"
	MaxPrice    Field = "max-price"
	On          Field = "on"
	Only        Field = "only"
	Paid        Field = "paid"
	Received    Field = "received"
	Ready       Field = "ready"
	Pace        Field = "pace"
	Seed        Field = "seed"
	Since       Field = "since"
	Sort        Field = "sort"
	TargetBlock Field = "target-block"
	Top         Field = "top"
	Trait       Field = "trait"
	Parent      Field = "with" // the kitty to find partners for
	Without     Field = "without"
	Year        Field = "year"
)

// The settings that cattery is started with. The page has no form field for them.
const (
	Census  Field = "census"
	DB      Field = "db"
	Offline Field = "offline"
	RPCURL  Field = "rpc-url"
)

// An Input is what the user typed, by field. A ticked box is "1".
type Input map[Field]string

// A Remedy is a next step that cattery itself offers. The command line words it
// as a command, and the page as a link.
type Remedy struct {
	Label   string // what to do, such as "sync the market"
	Command string // that does it; "" to ask the same question again
	Input   Input  // for the command, or what to change in the question; "" clears a field
}

// String returns the label.
func (r Remedy) String() string { return r.Label }

// Remedies that several packages offer.
var (
	SyncMarket  = Remedy{"sync the market", "sync", Input{All: "1"}}
	AddWallet   = Remedy{"add a wallet", "sync", nil}
	AddKitties  = Remedy{"add a wallet or import a file", "sync", nil}
	ListWallets = Remedy{"see the wallets", "wallets", nil}
	ReadSales   = Remedy{"read the sales with the rest of the game", "sync", Input{All: "1"}}
	SeeGoals    = Remedy{"see what is worth breeding for", "recommend", nil}
	SeeDue      = Remedy{"see their odds", "due", nil}
)

// The remedies for a census that is missing, and for one that is incomplete. Like SyncMarket, they lead to the one sync
// that reads everything, so that a holder is sent over the game only once.
var (
	TakeCensus   = Remedy{"take one", "sync", Input{All: "1"}}
	FinishCensus = Remedy{"finish it from a node", "sync", Input{All: "1"}}
)

// FetchKitty is the remedy for a kitty that is not in the file.
func FetchKitty(id string) Remedy { return Remedy{"fetch it", "show", Input{Kitty: id}} }
