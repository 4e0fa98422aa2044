// Package advise says what to breed: [Recommend] ranks pairs, [PairOdds] looks into one, [NextMoves] and [MakePlan] go over
// several generations, [FindMutations] and [ListFancies] say what is within reach, and [Due] what is on the way.
package advise
