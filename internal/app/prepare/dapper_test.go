// These tests cover the calls of Dapper wallets, and bids on their listings.

package prepare_test

import (
	"reflect"
	"slices"
	"testing"

	"cattery/internal/app/apptest"
	"cattery/internal/devnet"
	"cattery/internal/testkit"
	"cattery/kitty"
)

// In the game with Dapper wallets, A, B, the clone and the full wallet hold the kitties 1 to 48 in turn.
var clone, full, key = devnet.Players["D"], devnet.Players["F"], devnet.Players["K"]

// Wherever the real wallet or the real auctions took a call, Prepare must give that very call, with the same access list.
func TestCallsAgreeWithTheRecordedDapperGame(t *testing.T) {
	t.Parallel()
	steps := testkit.Must(devnet.ParseSteps(testkit.DataRows(t, "dapper-calls.csv")))
	p := newPlayer(t, devnet.RecordedDapperGame())
	same := 0
	for i, step := range steps {
		action := step
		if n := len(step.Inner); n == 1 || n == 2 && step.Inner[0].Function == "saleAuction" {
			action = step.Inner[n-1]
		}
		if line := lineFor(action); line != "" {
			if len(action.Arguments) == 4 {
				line += " over=" + action.Arguments[3] + "s"
			}
			got := p.prepare("%s from=%s signer=%s anyway=1", line, devnet.Players[action.From], devnet.Players[step.From])
			recorded := testkit.Must(step.Transaction())
			switch {
			case step.From == "B" && step.Function == "invoke0":
				p.wantBlocked(line+" signer="+walletB.String()+" anyway=1", "contract-wallet", "is no key of it")
			case !step.Recorded.Succeeds:
			case len(got.Calls) != 1 || *got.Calls[0].From != devnet.Players[step.From] || got.Calls[0].To != kitty.Address(*recorded.To):
				t.Errorf("step %d, %s: got %+v and %v", i+1, line, got.Calls, got.Blockers)
			case len(got.Calls[0].AccessList)+len(recorded.AccessList) > 0 && !reflect.DeepEqual(got.Calls[0].AccessList, recorded.AccessList):
				t.Errorf("step %d, %s: the access list is %v, and was %v", i+1, line, got.Calls[0].AccessList, recorded.AccessList)
			case got.Calls[0].Data == recorded.Data.String():
				same++
			case len(step.Inner) == 0 || got.Calls[0].Inner[len(step.Inner)-1].Value.Compare(action.Value) >= 0:
				t.Errorf("step %d, %s: the data differs, although the recorded call did not overpay", i+1, line)
			}
		}
		_, _, err := p.chain.Play(t.Context(), step)
		p.check(err)
	}
	if same < 120 {
		t.Errorf("only %d calls were the same", same)
	}
}

func TestADapperWalletTakesEveryAction(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedDapperGame(), clone, full, key)
	breed := p.prepare("breed 3 7")
	if c := breed.Calls[0]; *c.From != key || c.To != clone || c.Value.Value != (kitty.Wei{}) || c.Inner[0].Value != testkit.Ether("0.008") {
		t.Errorf("got %+v", c)
	}
	p.send(breed)
	p.send(p.prepare("breed 4 11")) // across the two wallets
	p.wantState(4, full, kitty.StatePregnant)

	wantSummary(t, p.prepare("offer 15 0.02"), "only by a bid with an access list")
	p.send(p.prepare("offer 15 0.02"))
	hire := p.prepare("breed 8 15")
	if c := hire.Calls[0]; !reflect.DeepEqual(c.AccessList, devnet.CloneAccessList) || c.Inner[0].Function != "saleAuction" {
		t.Errorf("a hire of the clone's sire is %+v", c)
	}
	p.send(hire)
	p.send(p.prepare("sell 19 0.02"))
	p.send(p.prepare("buy 19 from=%s", walletA))
	p.wantState(19, walletA, kitty.StateReady)
	p.send(p.prepare("sell 12 0.02"))
	p.send(p.prepare("buy 12 from=%s", clone))
	p.send(p.prepare("sell 12 0.02"))
	p.send(p.prepare("cancel 12"))
	p.send(p.prepare("birth 3"))
	p.send(p.prepare("transfer 49 %s", full))
	p.wantState(49, full, kitty.StateReady)

	p.sync()
	everything := p.prepare("transfer each=all recipient=%s", key)
	if len(everything.Calls) != 2 || len(everything.Calls[0].Inner)+len(everything.Calls[1].Inner) != 24 {
		t.Errorf("got %+v", everything.Calls)
	}
	p.send(everything)
	p.wantState(48, key, kitty.StateReady)
}

func TestADapperWalletNeedsAKeyThatActsAlone(t *testing.T) {
	t.Parallel()
	config := devnet.RecordedDapperGame()
	config.DapperWallets = append(config.DapperWallets, devnet.DapperWallet{Address: full, Key: walletB, Cosigner: walletC})
	p := newPlayer(t, config, clone, full, walletB)
	p.wantBlocked("sell 3 1", "contract-wallet", "none of your wallets is a key of it. Authorise an ordinary account")
	p.wantBlocked("sell 4 1", "contract-wallet", "needs a cosigner")
	p.wantAllowed("sell 4 1 signer=" + key.String())
	p.check(p.chain.List(1, listing(kitty.Sale, "1500", "1500", 60)))
	p.wantBlocked("buy 1 from="+full.String()+" signer="+key.String(), "too-little-ether", full.String())

	offline := player{Session: apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0)), t: t}
	if calls := offline.prepare("sell 1 1 signer=%s", key).Calls; calls[0].To != apptest.Wallet || calls[0].Tried {
		t.Errorf("offline, got %+v", calls)
	}
}

func TestALargeMoveIsSplitToFitATransaction(t *testing.T) {
	t.Parallel()
	config := devnet.RecordedDapperGame()
	config.Kitties = slices.Concat(config.Kitties, config.Kitties)
	for i := range config.Kitties {
		config.Kitties[i].ID, config.Kitties[i].Owner = kitty.ID(i+1), full
	}
	p := newPlayer(t, config, full, key)
	listings := p.prepare("sell each=all 0.5")
	if len(listings.Calls) != 2 || listings.Proceeds.Value != testkit.Ether("46.2") {
		t.Fatalf("got %d calls, which bring %v", len(listings.Calls), listings.Proceeds.Value)
	}
	p.send(listings)
	p.wantState(96, full, kitty.StateForSale)
}
