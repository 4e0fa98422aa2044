// This file has the game's rules for breeding, hiring and giving birth, and their steps.

package prepare

import (
	"context"
	"fmt"
	"time"

	"cattery/chain"
	"cattery/internal/breeding"
	"cattery/internal/display"
	"cattery/kitty"
)

// approveGas is what approveSiring takes, as measured on the game's verified source.
const approveGas = 49_000

func (d *draft) breed(ctx context.Context, matron, sire *kitty.Kitty) error {
	if kinship := kitty.Kinship(matron, sire); kinship != "" {
		d.block(blockedKin, sire.ID, "%s and %s cannot breed: they are %s", matron.ID, sire.ID, kinship)
		return nil
	}
	hired := isAt(sire, kitty.Siring)
	matronIsFree := d.requireUnlisted(matron, "be the matron")
	sireIsFree := hired || d.requireUnlisted(sire, "breed")
	if !matronIsFree || !sireIsFree {
		return nil
	}
	from := d.requireHolder(matron)
	d.requireReady(matron)
	d.requireReady(sire)
	if hired {
		return d.hire(ctx, from, matron, sire)
	}
	if err := d.approve(ctx, matron, sire); err != nil {
		return err
	}
	d.say("%s breeds the matron %s with the sire %s, and pays %s.", who(from), matron.ID, sire.ID, d.feeWords())
	d.sayRests(matron, sire)
	call := chain.BreedWithAuto(from, matron.ID, sire.ID, d.fee.Value)
	d.steps = append(d.steps, step{function: "breedWithAuto", call: call, kitty: matron, sire: sire, gas: breeding.BreedGas})
	return nil
}

// approve adds the call that a sire in another wallet needs, unless it was made already.
func (d *draft) approve(ctx context.Context, matron, sire *kitty.Kitty) error {
	switch {
	case matron.Owner.IsZero() || sire.Owner.IsZero():
		if matron.Owner != sire.Owner || matron.Relation != sire.Relation {
			d.Notes.Add("if another address holds %s, it must approve the breeding first", sire.ID)
		}
		return nil
	case matron.Owner == sire.Owner:
		return nil
	case d.state != nil:
		approved, err := d.state.MayBreed(ctx, matron.ID, sire.ID)
		if approved || err != nil {
			return err
		}
	}
	if !d.isYours(sire) {
		d.block(blockedNotForHire, sire.ID, "%s is not yours and is %s for hire: his holder, %s, would have to approve you",
			sire.ID, d.notOrNoLonger(sire, kitty.Siring), sire.Owner)
	}
	d.say("%s lets %s breed with %s once.", sire.Owner, matron.Owner, sire.ID)
	call := chain.ApproveSiring(sire.Owner, matron.Owner, sire.ID)
	d.steps = append(d.steps, step{function: "approveSiring", call: call, kitty: matron, sire: sire, gas: approveGas})
	return nil
}

func (d *draft) hire(ctx context.Context, from kitty.Address, matron, sire *kitty.Kitty) error {
	d.say("%s hires the sire %s for one breeding with the matron %s. It pays %s to %s, and %s.",
		who(from), sire.ID, matron.ID, display.Price(d.priceIn(sire, 0)), sire.Owner, d.feeWords())
	d.sayRests(matron, sire)
	bid, err := d.bidFor(ctx, sire, d.fee.Value)
	call := chain.BidOnSiringAuction(from, matron.ID, sire.ID, bid.most.Add(d.fee.Value))
	d.steps = append(d.steps, step{
		function: "bidOnSiringAuction", call: call, kitty: matron, sire: sire, gas: breeding.HireGas, bid: bid,
	})
	return err
}

func (d *draft) feeWords() string {
	if !d.fee.Known {
		return "the birth fee, which a sync reads"
	}
	return "the birth fee of " + display.Price(d.fee.Value)
}

func (d *draft) sayRests(matron, sire *kitty.Kitty) {
	rest := func(k *kitty.Kitty) string {
		return display.Seconds(k.Cooldown().Rest(d.game.SecondsPerBlock).Seconds())
	}
	if matron.Status.Known && sire.Status.Known {
		d.say("The pregnancy takes %s, and the sire rests for %s.", rest(matron), rest(sire))
	}
}

func (d *draft) birth(ctx context.Context, matron *kitty.Kitty) error {
	switch {
	case matron.State() == kitty.StateUnknown:
	case !matron.Pregnant():
		d.block(blockedNotPregnant, matron.ID, "%s is not pregnant; if she was, somebody has delivered her kitten", matron.ID)
		return nil
	case matron.Status.Known && !matron.Due():
		d.block(blockedNotDue, matron.ID, "%s is not due until %s", matron.ID, d.endOfRest(matron))
		return nil
	}
	from, err := matron.Owner, error(nil)
	if !d.request.From.Address.IsZero() || !d.isYours(matron) && len(d.reading.Wallets) > 0 {
		from, err = d.chosenWallet()
	}
	if err != nil {
		return err
	}
	d.say("%s delivers the kitten of %s, which goes to her holder.", who(from), matron.ID)
	d.steps = append(d.steps, step{function: "giveBirth", call: chain.GiveBirth(from, matron.ID), kitty: matron})
	err = d.sayBirthFee(ctx, from)
	d.say("Anybody may make this call. If somebody is first, yours fails and costs only its gas.")
	return err
}

// sayBirthFee says whether the caller of a birth is paid. The birth succeeds even if that payment fails.
func (d *draft) sayBirthFee(ctx context.Context, caller kitty.Address) error {
	if d.state == nil {
		d.say("The caller is paid %s, if KittyCore holds that much, which only a node can tell.", d.feeWords())
		return nil
	}
	account, err := d.account(ctx, caller)
	if err != nil {
		return err
	}
	held, err := d.state.Balance(ctx, chain.KittyCore())
	switch d.Proceeds = kitty.Known(kitty.Wei{}); {
	case held.Compare(d.fee.Value) < 0:
		d.say("The caller is paid nothing: KittyCore holds only %s, which is less than %s.", display.ExactEther(held), d.feeWords())
	case !account.CanBePaid:
		d.say("The caller would be paid %s, but this wallet %s, so the fee is lost. Call from another to get it.",
			d.feeWords(), unpayableWords)
	default:
		d.Proceeds = d.fee
		d.say("The caller is paid %s.", d.feeWords())
	}
	return err
}

// requireReady blocks a kitty that is resting or pregnant.
func (d *draft) requireReady(k *kitty.Kitty) {
	if !d.requireNotPregnant(k) || k.Wait() == 0 {
		return
	}
	d.block(blockedResting, k.ID, "%s is resting until %s", k.ID, d.endOfRest(k))
}

func (d *draft) requireNotPregnant(k *kitty.Kitty) bool {
	switch {
	case k.Due():
		d.block(blockedPregnant, k.ID, "%s is pregnant and due: her kitten must be delivered first", k.ID)
	case k.Pregnant():
		d.block(blockedPregnant, k.ID, "%s is pregnant until %s", k.ID, d.endOfRest(k))
	}
	return !k.Pregnant()
}

// endOfRest says when a rest or a pregnancy ends.
func (d *draft) endOfRest(k *kitty.Kitty) string {
	if !k.Status.Known {
		return "a time that only a sync can tell, by a file's word"
	}
	block, wait := display.Count(k.Status.Value.NextActionAt), display.Seconds(k.Wait().Seconds())
	if d.state == nil {
		return fmt.Sprintf("block %s, about %s after it was last read", block, wait)
	}
	end := d.game.Block.Time.Add(k.Wait()).Add(time.Minute - 1).UTC()
	return fmt.Sprintf("block %s, in about %s (%s)", block, wait, end.Format("2006-01-02 15:04 MST"))
}
