// Package follow brings the files up to date with the chain: once in [Sync] and [TakeCensus], and without end in [Watch].
package follow
