// This file names the inputs of an action in the game, such as a sale.

package hint

// The fields of an action. The command line takes Action, Price and Recipient as arguments.
const (
	Action    Field = "action"
	Price     Field = "price"
	Recipient Field = "recipient"
	From      Field = "from"
	Signer    Field = "signer" // the key that acts for a Dapper wallet
	To        Field = "to"     // the last price of a moving auction
	Over      Field = "over"   // the time that the price takes to move
	Margin    Field = "margin" // the time for which a bid stays enough
	Each      Field = "each"   // a filter, in place of one kitty
	Anyway    Field = "anyway" // lifts the guards
)
