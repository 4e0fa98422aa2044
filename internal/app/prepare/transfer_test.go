// These tests cover moving kitties, and the actions that are taken for many.

package prepare_test

import (
	"strings"
	"testing"

	"cattery/chain"
	"cattery/internal/app/apptest"
	"cattery/internal/app/browse"
	"cattery/internal/app/prepare"
	"cattery/internal/app/session"
	"cattery/internal/devnet"
	"cattery/internal/hint"
	"cattery/internal/testkit"
	"cattery/kitty"
)

func TestATransferGoesOnlyWhereItIsSafe(t *testing.T) {
	t.Parallel()
	config := devnet.RecordedGame()
	ownContract, contract := kitty.Address{0xd0}, kitty.Address{0xd1}
	config.ContractWallets, config.DelegatedWallets = []kitty.Address{ownContract, contract}, []kitty.Address{walletC}
	p := newPlayer(t, config, walletA, walletB, ownContract)
	auctions := chain.MainnetAuctions()
	for to, words := range map[string]string{
		kitty.Address{}.String(): "zero address", chain.KittyCore().String(): "KittyCore itself", walletA.String(): "already",
		auctions[kitty.Sale].Address.String(): "auctions", auctions[kitty.Siring].Address.String(): "auctions",
		"0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAeD": "checksum", // EIP-55's example, with its last letter changed
	} {
		p.wantBlocked("transfer 1 "+to+" anyway=1", "bad-recipient", words)
	}
	p.wantGuarded("transfer 1 "+contract.String(), "bad-recipient", "is a contract and none of your wallets")
	p.wantAllowed("transfer 1 " + ownContract.String())
	p.wantBlocked("transfer 3 "+walletB.String(), "not-yours", "#3 is not yours")

	p.check(p.chain.Breed(1, 4), p.chain.SetName("friend.eth", walletC))
	gift := p.prepare("transfer 1 friend.eth")
	wantSummary(t, gift, "gives #1 to friend.eth ("+walletC.String()+"). That is none of your wallets, so the kitty leaves you")
	wantSummary(t, gift, "#1 is pregnant")
	p.send(gift)
	p.wantState(1, walletC, kitty.StatePregnant)
	wantSummary(t, p.prepare("transfer 7 %s", walletB), "moves #7 to your wallet")

	offline := player{Session: apptest.OpenSynced(t, testkit.FurKitty(1, 0, 0, 0, 0)), t: t}
	offline.wantGuarded("transfer 1 "+contract.String(), "bad-recipient", "only a node can tell")
}

func TestAnActionForManyCanBeTakenUpAgain(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame(), walletA, walletB)
	listings := p.prepare("sell each=id:1-6 0.1")
	wantSummary(t, listings, walletA.String()+" offers 2 kitties for sale: #1 at 0.1 ETH, #4 at 0.1 ETH.")
	wantSummary(t, listings, "you get 0.385 ETH if all are taken")
	wantSummary(t, listings, "After the cut and the gas, about 0.384")
	p.send(listings)
	p.send(p.prepare("offer 7 0.1"))

	move := "transfer each=all recipient=" + walletB.String()
	if got := p.prepare("%s from=%s", move, walletA); len(got.Calls) != 5 || len(got.Blockers) != 3 || got.Blockers[0].Kind != "at-auction" {
		t.Errorf("got %d calls and %v", len(got.Calls), got.Blockers)
	}
	cancel := p.prepare("cancel each=all")
	p.send(prepare.Prepared{Calls: cancel.Calls[:2]})
	rest := p.prepare("cancel each=all")
	if len(cancel.Calls) != 5 || len(rest.Calls) != 3 || len(rest.Blockers) > 0 {
		t.Fatalf("got %d calls, and then %d and %v", len(cancel.Calls), len(rest.Calls), rest.Blockers)
	}
	p.send(rest)
	p.send(p.prepare("%s", move))
	p.wantState(22, walletB, kitty.StateReady)
	wantSummary(t, p.prepare("%s", move), "nothing left to do")
	wantSummary(t, p.prepare("cancel each=gen:9"), "No kitty of yours matches")
	p.wantBlocked("transfer each=all recipient="+chain.KittyCore().String(), "bad-recipient", "KittyCore")
}

func TestTooManyKittiesAreRefused(t *testing.T) {
	kitties := make([]kitty.Kitty, 501)
	for i := range kitties {
		kitties[i] = testkit.FurKitty(kitty.ID(i+1), 0, 0, 0, 0)
	}
	_, err := apptest.Ask(t, apptest.OpenSynced(t, kitties...), prepareInput("offer each=all 1"), prepare.Parse, prepare.Prepare)
	apptest.WantUsage(t, err, hint.Each, "at most 500")
}

func TestShowGivesTheOpenApprovals(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, devnet.RecordedGame(), walletA, walletB)
	approvals := func() string {
		profile := testkit.Must(apptest.Ask(t, p.Session, hint.Input{hint.Kitty: "2"}, session.ParseKitty, browse.Show))
		return strings.Join(profile.ApprovalWords(), "; ")
	}
	p.check(p.chain.Approve(2, walletC))
	p.send(prepare.Prepared{Calls: p.prepare("breed 1 2").Calls[:1]})
	if got := approvals(); got != walletC.String()+" may take it at any time; "+walletA.String()+" may use it once as a sire" {
		t.Errorf("got %s", got)
	}
	if p.send(p.prepare("transfer 2 %s", walletA)); approvals() != "none" {
		t.Errorf("after a transfer, got %s", approvals())
	}
}
