// Package solc holds no Go code. It is the go generate step that compiles the
// scanner and the devnet's contracts, and the only part that needs Node.js.
package solc

//go:generate npm ci --no-audit --no-fund --ignore-scripts
//go:generate node compile.mjs
