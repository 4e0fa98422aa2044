// This file turns ENS names into addresses.

package chain

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"cattery/chain/internal/rpcpool"
	"cattery/internal/hint"
	"cattery/kitty"
)

var (
	ensRegistry       = address("0x00000000000C2E074eC69A0dFb2997BA6C7d2e1e")
	universalResolver = address("0xeEeEEEeE14D718C2B47D9923Deab1335E144EeEe")

	// Beyond ASCII, ENS normalises names by large tables of its own, and a
	// near miss could be somebody else's name.
	plainName = regexp.MustCompile(`^[a-zA-Z0-9_$-]+(\.[a-zA-Z0-9_$-]+)+$`)

	errNoContract = errors.New("no such contract")
)

const (
	offchainLookup = "556f1830" // the selector of EIP-3668's error
	useTheAddress  = "give the wallet's 0x address instead"
)

// Resolve returns the address that an ENS name stands for. It takes ASCII names
// whose records are on the chain.
func (c *Client) Resolve(ctx context.Context, name string) (kitty.Address, error) {
	name = strings.TrimSpace(name)
	if len(name) > 255 || !plainName.MatchString(name) {
		err := fmt.Errorf("%.40q is not an ENS name of ASCII letters, digits and hyphens, such as alice.eth", name)
		return kitty.Address{}, hint.With(err, useTheAddress)
	}
	name = strings.ToLower(name)
	var found kitty.Address
	err := c.pool.Persist(ctx, func(rpcpool.Kind) (_ bool, err error) {
		if found, err = c.resolveUniversally(ctx, name); errors.Is(err, errNoContract) {
			found, err = c.resolveByRegistry(ctx, name)
		}
		return false, err
	})
	f, isFault := errors.AsType[*rpcpool.Fault](err)
	switch {
	case errors.Is(err, errNoContract):
		err = fmt.Errorf("cannot look up %s: the node's chain has no ENS", name)
		return found, hint.Withf(err, "%s, or %s", rpcpool.WrongChain.Advice(), useTheAddress)
	case isFault && f.Kind == rpcpool.Reverted && strings.Contains(f.RevertData, "0x"+offchainLookup):
		err = fmt.Errorf("the ENS name %s is kept off the chain, where cattery does not look", name)
		return found, hint.With(err, useTheAddress)
	case isFault && f.Kind == rpcpool.Reverted || err == nil && found.IsZero():
		return found, hint.With(fmt.Errorf("the ENS name %s has no address", name), "check its spelling, or "+useTheAddress)
	}
	return found, err
}

// resolveUniversally also finds names that a parent's resolver answers for.
func (c *Client) resolveUniversally(ctx context.Context, name string) (found kitty.Address, err error) {
	data := pack("resolve(bytes,bytes)", dnsEncode(name), pack("addr(bytes32)", namehash(name)))
	err = c.callLatest(ctx, universalResolver, data, func(reply []byte) error {
		results, err := arguments("bytes").Unpack(reply)
		if err == nil {
			found, err = decodeAddress(results[0].([]byte))
		}
		return err
	})
	return found, err
}

func (c *Client) resolveByRegistry(ctx context.Context, name string) (found kitty.Address, err error) {
	decode := func(reply []byte) (err error) {
		found, err = decodeAddress(reply)
		return err
	}
	err = c.callLatest(ctx, ensRegistry, pack("resolver(bytes32)", namehash(name)), decode)
	if err != nil || found.IsZero() {
		return kitty.Address{}, err
	}
	if err = c.callLatest(ctx, found, pack("addr(bytes32)", namehash(name)), decode); errors.Is(err, errNoContract) {
		return kitty.Address{}, nil
	}
	return found, err
}

// callLatest makes a plain call, which has no checksum. A damaged reply could
// still be an address, so it is believed once it has come twice in a row.
func (c *Client) callLatest(ctx context.Context, to kitty.Address, data []byte, decode func([]byte) error) error {
	message := ethereum.CallMsg{To: new(common.Address(to)), Data: data}
	return c.pool.Do(ctx, func(ctx context.Context, n *rpcpool.Node) (err error) {
		var replies [2][]byte
		for i := range replies {
			if replies[i], err = n.Eth.CallContract(ctx, message, nil); err != nil {
				return n.Diagnose(err)
			}
		}
		if !slices.Equal(replies[0], replies[1]) {
			return n.Nonsense(errors.New("it differs each time"))
		} else if len(replies[0]) == 0 {
			return errNoContract
		}
		return n.Nonsense(decode(replies[0]))
	})
}

func decodeAddress(data []byte) (kitty.Address, error) {
	a := kitty.Address(common.BytesToAddress(data))
	if !slices.Equal(data, common.LeftPadBytes(a[:], common.HashLength)) {
		return kitty.Address{}, errors.New("it is no address")
	}
	return a, nil
}

// namehash is the key of a name in ENS (EIP-137).
func namehash(name string) (hash common.Hash) {
	for _, label := range slices.Backward(strings.Split(name, ".")) {
		hash = crypto.Keccak256Hash(hash[:], crypto.Keccak256([]byte(label)))
	}
	return hash
}

func dnsEncode(name string) (encoded []byte) {
	for label := range strings.SplitSeq(name, ".") {
		encoded = append(append(encoded, byte(len(label))), label...)
	}
	return append(encoded, 0)
}
