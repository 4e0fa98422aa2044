// This file prices the call that lets one of the user's wallets breed with a sire in another.

package breeding

// approvalGas is what approveSiring uses, as measured on the game's verified source.
const approvalGas = 49_000

// Approval returns the wei that a pair costs on top of each birth if it [NeedsApproval].
func (m *CostModel) Approval() float64 { return m.gasPrice * approvalGas }
