// This file holds one node: its connection, its chain, and how fast it may be called.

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

	mu         sync.Mutex
	answeredAt time.Time
	toldAt     time.Time
	notBefore  time.Time // it has asked for no calls until then
	window     float64   // how many calls it bears side by side
	maxWindow  float64
}

func newNode(rawURL string, concurrency int) (*Node, error) {
	u, err := url.Parse(strings.TrimSpace(rawURL))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, hint.With(errors.New("a node's URL must start with https:// or http:// and name a host"),
			"give the provider's HTTPS endpoint, such as "+DefaultURL)
	}
	n := &Node{
		Host: redact.Host(u.Host), secrets: redact.Secrets(u),
		http: &http.Transport{
			Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: concurrency, IdleConnTimeout: time.Minute,
			// Without pings, every retry would go down the same dead connection.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		},
		window: float64(concurrency), maxWindow: float64(concurrency),
	}
	httpClient := &http.Client{Transport: transport{n.http}}
	client, err := rpc.DialOptions(context.Background(), u.String(), rpc.WithHTTPClient(httpClient))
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

// answered records a success. It raises the number of calls that may run side by side
// slowly, and slowDown halves it, as TCP does with its window.
func (n *Node) answered() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.answeredAt = time.Now()
	n.window = min(n.window+0.5/n.window, n.maxWindow)
}

// slowDown holds back every call, and reports whether they were running before.
func (n *Node) slowDown(wait time.Duration) (wasRunning bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if wasRunning = !time.Now().Before(n.notBefore); wasRunning {
		n.window = max(n.window/2, 1)
	}
	if until := time.Now().Add(wait); until.After(n.notBefore) {
		n.notBefore = until
	}
	return wasRunning
}

// A pace is how fast a node may be called at the moment.
type pace struct {
	answeredAt, notBefore time.Time
	window                int
}

func (n *Node) pace() pace {
	n.mu.Lock()
	defer n.mu.Unlock()
	return pace{n.answeredAt, n.notBefore, int(n.window)}
}

// ShouldTell reports true at most once in an interval. It keeps calls that fail
// side by side from each telling the user.
func (n *Node) ShouldTell(every time.Duration) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if time.Since(n.toldAt) < every {
		return false
	}
	n.toldAt = time.Now()
	return true
}
