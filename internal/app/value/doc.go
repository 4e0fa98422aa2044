// Package value says what kitties are worth, and which can go.
//
// An [Appraiser] gives kitties' estimates, ranges and floors. [OfKitty] and [OfCollection] add the evidence,
// [ListSales] searches the sales, and [Spare] finds the kitties that nothing depends on.
package value
