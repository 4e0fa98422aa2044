// Package browse looks at kitties and keeps them in order: [List], [Show], [FamilyTree], [CountGenes] and [Query] ask,
// and [Annotate], [Import], [Remove] and [Forget] change the collection.
package browse
