// Package prepare turns an action in the game into calls for the user's own wallet. [Prepare] tries them on the node,
// and [BeginPayment] and [FollowPayment] follow one that the page hands to a wallet.
package prepare
