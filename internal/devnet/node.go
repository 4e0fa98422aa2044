// This file starts and stops the node.

package devnet

import (
	"cmp"
	"errors"
	"math/big"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/event"
	"github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/p2p"
	"github.com/ethereum/go-ethereum/rpc"

	"cattery/kitty"
)

// FirstBlock is the head of a new devnet. The blocks up to it are empty.
const FirstBlock = 10

// Config says what a devnet starts with. The zero Config is a game without kitties.
type Config struct {
	// Kitties belong to their Owner, or to [Stranger]. What a kitty leaves
	// unknown is as at its birth. An auction starts now and lasts a day, unless
	// it says otherwise.
	Kitties []kitty.Kitty
	// Supply is the highest id, if that is above those of Kitties. The ids
	// left over are filler kitties of [Stranger].
	Supply kitty.ID

	ContractWallets  []kitty.Address // are given code, and act without a nonce
	DelegatedWallets []kitty.Address // the same, by an EIP-7702 delegation
	UnpayableWallets []kitty.Address // are delegated to code that needs over 2,300 gas to receive ether
	DapperWallets    []DapperWallet
	Science          Science

	Port      int    // 0 for any free one
	GasCap    uint64 // for one eth_call; 0 for 50 million
	Amsterdam bool   // run under the Amsterdam fork's gas rules
	ChainID   uint64 // 0 for 1337
	Archive   bool   // keep the state of every block, not only of the last 128

	NoGame              bool // leave the game's contracts out
	NoUniversalResolver bool // leave ENS with its registry alone
}

// A Node is a running devnet. It is safe for concurrent use.
type Node struct {
	stack   *node.Node
	backend *eth.Ethereum
	client  *ethclient.Client
	// original serves go-ethereum's own versions of the methods that unsignedAPI replaces.
	original *rpc.Client

	submissions event.Subscription
	fillerKey   uint64
	dappers     []DapperWallet
	senders     sync.Map // from the hash of each unsigned transaction to its sender

	mining sync.Mutex
	mined  uint64 // counts blocks, so that none repeats after a reorganisation
}

// Start starts a devnet, which the caller must close.
func Start(config Config) (_ *Node, err error) {
	settings := ethconfig.Defaults
	start := time.Now().Add(-FirstBlock * time.Second)
	fillerKey := registerFillers(config, start)
	settings.Genesis, err = genesis(config, start, fillerKey)
	if err != nil {
		return nil, err
	}
	settings.SyncMode = ethconfig.FullSync
	settings.RPCGasCap = cmp.Or(config.GasCap, settings.RPCGasCap)
	settings.LogNoHistory, settings.NoPrefetch = true, true
	settings.Miner.GasPrice = big.NewInt(GasPrice)
	if config.Archive {
		settings.NoPruning, settings.StateScheme = true, rawdb.HashScheme
	}
	settings.TxPool.NoLocals = true
	settings.DatabaseCache, settings.TrieCleanCache, settings.TrieDirtyCache, settings.SnapshotCache = 16, 16, 16, 16

	stack, err := node.New(&node.Config{
		HTTPHost: "127.0.0.1", HTTPPort: config.Port, HTTPModules: []string{"eth", "net", "web3", "anvil"},
		HTTPVirtualHosts: []string{"localhost"}, HTTPTimeouts: rpc.DefaultHTTPTimeouts,
		BatchRequestLimit: node.DefaultConfig.BatchRequestLimit, BatchResponseMaxSize: node.DefaultConfig.BatchResponseMaxSize,
		P2P: p2p.Config{NoDiscovery: true, NoDial: true},
	})
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, stack.Close())
		}
	}()
	backend, err := eth.New(stack, &settings)
	if err != nil {
		return nil, err
	}
	logs := filters.NewFilterAPI(filters.NewFilterSystem(backend.APIBackend, filters.Config{}))
	n := &Node{fillerKey: fillerKey, dappers: config.DapperWallets, stack: stack, backend: backend}
	unsigned, err := newUnsignedAPI(n)
	if err != nil {
		return nil, err
	}
	stack.RegisterAPIs([]rpc.API{
		{Namespace: "eth", Service: logs}, {Namespace: "eth", Service: unsigned}, {Namespace: "anvil", Service: anvilAPI{n}},
	})
	n.client = ethclient.NewClient(stack.Attach())
	if err := stack.Start(); err != nil {
		return nil, err
	}
	submitted := make(chan core.NewTxsEvent, 64)
	n.submissions = backend.TxPool().SubscribeTransactions(submitted, false)
	go n.mineSubmitted(submitted, n.submissions.Err())
	return n, n.Mine(FirstBlock)
}

// ForTest starts a devnet that is closed when the test ends.
func ForTest(tb testing.TB, config Config) *Node {
	tb.Helper()
	n, err := Start(config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { n.Close() })
	return n
}

// URL returns the node's JSON-RPC endpoint.
func (n *Node) URL() string { return n.stack.HTTPEndpoint() }

// Close stops the node. Its chain is lost.
func (n *Node) Close() error {
	defer fillersByKey.Delete(n.fillerKey)
	n.submissions.Unsubscribe()
	n.mining.Lock()
	defer n.mining.Unlock()
	n.client.Close()
	n.original.Close()
	return n.stack.Close()
}

// Head returns the latest block.
func (n *Node) Head() kitty.Block {
	head := n.backend.BlockChain().CurrentBlock()
	return kitty.Block{Number: head.Number.Uint64(), Hash: head.Hash(), Time: time.Unix(int64(head.Time), 0)}
}
