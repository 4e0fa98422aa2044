// Package breeding finds the best pairs among kitties in memory. It does no I/O.
package breeding
