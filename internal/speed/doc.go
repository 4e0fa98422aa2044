// Package speed holds the benchmarks behind docs/methods.md. Each reports a
// ratio between two things measured in the same run, so that a slow or busy
// machine moves it little.
package speed
