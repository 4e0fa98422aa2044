// Package appraisal works out what is notable about a kitty, what it would sell for, what sellers ask for kitties like
// it, and which kitties a collection cannot do without. It opens no file and has no clock.
//
// A [Finder] gives a kitty's [Merits], which are what makes its price, and its [Feature]s. [Fit] turns sales into a
// [Model] of prices, and a [Market] gathers listings. docs/value.md gives the rules, and docs/methods.md the error.
package appraisal
