// Package audit asks whether cattery's genetics are still the game's: see [Run].
package audit
