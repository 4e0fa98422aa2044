package chain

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

// A node is one endpoint, and what has been learnt about it.
type node struct {
	host    string
	secrets *strings.Replacer
	http    *http.Transport
	eth     *ethclient.Client

	chainID   atomic.Uint64 // 0 until it has been checked
	byNumber  atomic.Bool   // it cannot name a block by hash (EIP-1898)
	dearBytes atomic.Bool   // it charges the Amsterdam fork's price for a reply

	mu         sync.Mutex
	answeredAt time.Time
	toldAt     time.Time
	notBefore  time.Time // it has asked for no calls until then
	window     float64   // how many calls it bears side by side
	maxWindow  float64
}

func newNode(rawURL string, concurrency int) (*node, error) {
	u, err := url.Parse(strings.TrimSpace(rawURL))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, hint.With(errors.New("a node's URL must start with https:// or http:// and name a host"),
			"give the provider's HTTPS endpoint, such as "+DefaultURL)
	}
	n := &node{
		host: redact.Host(u.Host), secrets: redact.Secrets(u),
		http: &http.Transport{
			Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: concurrency, IdleConnTimeout: time.Minute,
			// Without pings, every retry would go down the same dead connection.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second},
		},
		window: float64(concurrency), maxWindow: float64(concurrency),
	}
	client, err := rpc.DialOptions(context.Background(), u.String(), rpc.WithHTTPClient(&http.Client{Transport: transport{n.http}}))
	if err != nil {
		return nil, n.diagnose(err)
	}
	n.eth = ethclient.NewClient(client)
	return n, nil
}

func (n *node) close() {
	n.eth.Close()
	n.http.CloseIdleConnections()
}

// checkChain accepts mainnet and the usual ids of development chains. Finding
// the contract is not enough: forks such as PulseChain have a copy of the game.
func (n *node) checkChain(ctx context.Context) error {
	if n.chainID.Load() != 0 {
		return nil
	}
	id, err := n.eth.ChainID(ctx)
	if err != nil {
		return n.diagnose(err)
	}
	if !id.IsUint64() || id.Uint64() != mainnet && id.Uint64() != 1337 && id.Uint64() != 31337 {
		return n.faultf(wrongChain, "it serves chain %v, not Ethereum mainnet", id)
	}
	n.chainID.Store(id.Uint64())
	return nil
}

const mainnet = 1

// pinned calls byHash, or byNumber for a node that has shown it needs that.
func pinned[T any](n *node, byHash, byNumber func() (T, error)) (T, error) {
	if !n.byNumber.Load() {
		result, err := byHash()
		if err = n.diagnose(err); kindOf(err) != badArgument {
			return result, err
		}
		n.byNumber.Store(true)
	}
	result, err := byNumber()
	return result, n.diagnose(err)
}

// answered widens the window slowly, and slowDown halves it, as TCP does.
func (n *node) answered() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.answeredAt = time.Now()
	n.window = min(n.window+0.5/n.window, n.maxWindow)
}

// slowDown holds back every call, and reports whether they were running before.
func (n *node) slowDown(wait time.Duration) (wasRunning bool) {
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

type pace struct {
	answeredAt, notBefore time.Time
	window                int
}

func (n *node) pace() pace {
	n.mu.Lock()
	defer n.mu.Unlock()
	return pace{n.answeredAt, n.notBefore, int(n.window)}
}

// shouldTell keeps calls that fail side by side from each telling the user.
func (n *node) shouldTell(every time.Duration) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	if time.Since(n.toldAt) < every {
		return false
	}
	n.toldAt = time.Now()
	return true
}
