// Package synctest holds only tests. They run the built command's sync as a
// process: interrupted, killed, and at the size of the real game.
package synctest
