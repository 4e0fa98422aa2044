// This file names the inputs of an action in the game, such as a sale.

package hint

// The fields of an action. The command line takes Action and Price as arguments.
const (
	Action Field = "action"
	Price  Field = "price"
	From   Field = "from"
	To     Field = "to"   // the last price of a moving auction
	Over   Field = "over" // the time that the price takes to move
)
