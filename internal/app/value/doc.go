// Package value says what kitties are worth, in [OfKitty] and [OfCollection], and which can go, in [Spare].
package value
