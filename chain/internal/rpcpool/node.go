// This file holds one node: its connection, its chain, and how it lets a call name a block.

package rpcpool

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"

	"cattery/internal/hint"
	"cattery/internal/redact"
)

// A Node is one endpoint, and what has been learnt about it.
type Node struct {
	Host string // all of its URL that may be shown
	// Eth's errors may quote the URL, so each must go through [Node.Diagnose].
	Eth *ethclient.Client

	secrets *strings.Replacer
	http    *http.Transport

	chainID  atomic.Uint64 // 0 until it has told
	verified atomic.Bool   // its chain is the right one
	naming   atomic.Int32  // how it lets a call name a block
	used     atomic.Bool   // it has been asked for more than its chain

	mu                sync.Mutex
	lately            standing // but for its window, which is the next field rounded down
	window, maxWindow float64
	toldAt            time.Time
}

func newNode(rawURL string, opts Options) (*Node, error) {
	u, err := url.Parse(strings.TrimSpace(rawURL))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, hint.With(errors.New("a node's URL must start with https:// or http:// and name a host"),
			"give the provider's HTTPS endpoint, or your own node's, such as http://localhost:8545")
	}
	n := &Node{
		Host: redact.Host(u.Host), secrets: redact.Secrets(u),
		http: &http.Transport{
			Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: opts.Concurrency, IdleConnTimeout: time.Minute,
			// Without pings, every retry would go down the same dead connection.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		},
		window: float64(opts.Concurrency), maxWindow: float64(opts.Concurrency),
	}
	httpClient := &http.Client{Transport: transport{n.http}}
	client, err := rpc.DialOptions(context.Background(), u.String(),
		rpc.WithHTTPClient(httpClient), rpc.WithHeader("User-Agent", opts.UserAgent))
	if err != nil {
		return nil, n.Diagnose(err)
	}
	n.Eth = ethclient.NewClient(client)
	return n, nil
}

func (n *Node) close() {
	n.Eth.Close()
	n.http.CloseIdleConnections()
}

// checkChain accepts mainnet and the usual ids of development chains. Finding
// a contract is not enough, since forks such as PulseChain have a copy of each.
func (n *Node) checkChain(ctx context.Context) error {
	id, err := n.Eth.ChainID(ctx)
	if err != nil {
		return n.Diagnose(err)
	}
	if !id.IsUint64() || id.Uint64() != Mainnet && id.Uint64() != 1337 && id.Uint64() != 31337 {
		return n.Faultf(WrongChain, "it serves chain %v, not Ethereum mainnet", id)
	}
	n.chainID.Store(id.Uint64())
	return nil
}

// Mainnet is the id of Ethereum's own chain.
const Mainnet = 1

// ChainID returns the id of the node's chain. It is known inside any call of [Pool.Do].
func (n *Node) ChainID() uint64 { return n.chainID.Load() }

// The ways in which a node lets a call name a block.
const (
	hashUntried    = iota // no call by hash has succeeded yet
	hashWorks             // it takes a hash, as EIP-1898 allows
	numberOnTrial         // a call by hash has failed, and the same is being tried by number
	numberRequired        // that call by number succeeded
)

// UseNumbers makes [AtBlock] name blocks by number from now on, and reports whether that is a change.
func (n *Node) UseNumbers() bool { return n.naming.Swap(numberRequired) != numberRequired }

// AtBlock reads a block's state with byHash, or with byNumber for a node that needs that. Nodes
// refuse a hash in many different words, so until one has worked, any failure is a reason to try
// the number.
func AtBlock[T any](n *Node, byHash, byNumber func() (T, error)) (T, error) {
	if naming := n.naming.Load(); naming == hashUntried || naming == hashWorks {
		result, err := byHash()
		err = n.diagnoseState(err)
		kind := KindOf(err)
		if err == nil {
			n.naming.CompareAndSwap(hashUntried, hashWorks)
		}
		if err == nil || naming == hashWorks && kind != BadArgument {
			return result, err
		}
		n.naming.CompareAndSwap(naming, numberOnTrial)
		if kind == Throttled || kind == Silent {
			return result, err // the next try must wait
		}
	}
	result, err := byNumber()
	if err == nil {
		n.naming.CompareAndSwap(numberOnTrial, numberRequired)
	} else {
		n.naming.CompareAndSwap(numberOnTrial, hashUntried)
	}
	return result, n.diagnoseState(err)
}
