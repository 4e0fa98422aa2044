// Package synctest holds only tests. They run the built command as a process:
// interrupted, killed, two at once, and at the size of the real game.
package synctest
