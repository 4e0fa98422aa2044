// Package value says what kitties are worth, and which can go.
//
// [WorthOf] gives one kitty's estimate, range and floor, and an [Appraiser] gives them for many. [OfKitty] and
// [OfCollection] add the evidence, [ListSales] searches the sales, and [Spare] finds the kitties that nothing depends on.
package value
