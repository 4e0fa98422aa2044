// Package genetics is the genetics of CryptoKitties: genomes and their
// notations, the names of genes, recipes, targets, the contract's mixGenes,
// and the exact odds that follow from it. It does no I/O.
package genetics
