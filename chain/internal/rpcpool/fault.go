// This file sorts the many ways in which nodes fail into a few kinds of fault.

package rpcpool

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/ethereum/go-ethereum/rpc"

	"cattery/internal/hint"
)

// A Kind sorts faults by what can be done about them.
type Kind int

// The kinds of fault, each with what to do about it.
const (
	NoFault     Kind = iota
	Unreliable       // a dropped connection, a server error or nonsense: ask again
	Silent           // no answer in time: ask again, for less
	Throttled        // ask more slowly
	TooMuch          // ask for less
	OutOfGas         // allow more gas for the reply, or ask for less
	StateGone        // ask about a newer block
	Behind           // wait for the backend to reach the block
	Trailing         // wait for the node to reach the last sync
	BadArgument      // ask in another way
	Reverted         // the contract's own answer

	// From here on, another node is the better hope.

	Unreachable // no connection, or no JSON-RPC at the URL
	Refused     // a bad key or a spent quota
	WrongChain
	OtherChain // not the one that the caller's facts came from
	Outdated   // far behind the last sync
)

// AnotherNode is the advice for a fault that has no better one.
var AnotherNode = hint.Textf("try again, or give another node with %s", hint.RPCURL)

// Advice tells the user what to do when a fault of this kind has not passed.
func (k Kind) Advice() hint.Text {
	switch k {
	case Throttled:
		return hint.Textf("wait a little and try again, or give a node with a higher limit with %s", hint.RPCURL)
	case TooMuch, OutOfGas:
		return hint.Textf("this node allows too little in one call; give another with %s", hint.RPCURL)
	case StateGone:
		return hint.Textf("this node forgets a block before cattery has read it; %s", AnotherNode)
	case Unreachable:
		return hint.Textf("check the network, and the node's URL and key, or give another node with %s", hint.RPCURL)
	case Refused:
		return hint.Textf("this endpoint is closed, or needs a key: check the URL, its key and your plan's quota, "+
			"or give another node with %s", hint.RPCURL)
	case WrongChain:
		return hint.Textf("give an Ethereum mainnet node with %s", hint.RPCURL)
	case OtherChain:
		return hint.Textf("give a node of the collection's chain with %s, or another file with %s", hint.RPCURL, hint.DB)
	case Trailing, Outdated:
		return hint.Textf("wait for the node to catch up, or give another with %s; a restarted devnet needs a new %s",
			hint.RPCURL, hint.DB)
	}
	return AnotherNode
}

// A Fault is a node's failure to answer. It holds only text that is safe to
// print, and not the error behind it, which may quote the URL.
type Fault struct {
	node       *Node
	Kind       Kind
	text       string
	retryAfter time.Duration
	RevertData string // in hex
	// Unexplained is set for Besu's "Internal error", which stands for missing state or for too little gas.
	Unexplained bool
	// AsksForLess is set by a call whose next try will be smaller. The node is not given up before that.
	AsksForLess bool
}

func (f *Fault) Error() string { return "node " + f.node.Host + ": " + f.text }

// Faultf returns a fault of this node. The text must be safe to print.
func (n *Node) Faultf(k Kind, format string, args ...any) *Fault {
	return &Fault{node: n, Kind: k, text: fmt.Sprintf(format, args...)}
}

// Nonsense returns the fault for a reply that could not be read, or nil if err is nil.
func (n *Node) Nonsense(err error) error {
	if err == nil {
		return nil
	}
	return n.Faultf(Unreliable, "its reply makes no sense: %v", err)
}

// KindOf returns the kind of the fault in err, or NoFault.
func KindOf(err error) Kind {
	if f, ok := errors.AsType[*Fault](err); ok {
		return f.Kind
	}
	return NoFault
}

// LacksBlock reports whether an error says that the node cannot serve a block, because it has forgotten the block or
// has not reached it.
func LacksBlock(err error) bool {
	kind := KindOf(err)
	return kind == StateGone || kind == Behind
}

// Providers share no codes, and use one code for several things, so their words
// decide. The first match counts.
var wordings = []struct {
	Kind  Kind
	words *regexp.Regexp
}{
	{Reverted, regexp.MustCompile(`(?i)revert`)},
	{Throttled, regexp.MustCompile(`(?i)rate.?limit|rate exceeded|per second|too many requests|request limit`)},
	{Refused, regexp.MustCompile(`(?i)quota|monthly|daily|` +
		`method .*(not found|does not exist|not supported|not allowed)`)},
	{StateGone, regexp.MustCompile(`(?i)missing trie node|historical state|state .*(not available|unavailable)|` +
		`unknown state|no state|archive|pruned|BlockOutOfRange`)},
	{Behind, regexp.MustCompile(`(?i)(header|block)( .*)? not found|unknown block|beyond .*head|not .*canonical`)},
	{Refused, regexp.MustCompile(`(?i)unauthori[sz]ed|authenticat|api.?key|invalid project|cannot fulfill`)},
	{OutOfGas, regexp.MustCompile(`(?i)out ?of ?gas`)},
	{TooMuch, regexp.MustCompile(`(?i)time.?out|timed out|too (large|big|many)|code size|more than \d+|range|exceed|` +
		`intrinsic gas`)},
	{BadArgument, regexp.MustCompile(`(?i)invalid (argument|param|type)|cannot unmarshal`)},
}

var statuses = map[int]Kind{
	http.StatusTooManyRequests:       Throttled,
	http.StatusPaymentRequired:       Refused,
	http.StatusUnauthorized:          Refused,
	http.StatusRequestTimeout:        TooMuch,
	http.StatusRequestEntityTooLarge: TooMuch,
	http.StatusGatewayTimeout:        Silent,
}

func kindOfWords(message string, otherwise Kind) Kind {
	for _, w := range wordings {
		if w.words.MatchString(message) {
			return w.Kind
		}
	}
	return otherwise
}

// Diagnose turns an error from the RPC client into a fault, and nil into nil.
func (n *Node) Diagnose(err error) error {
	if err == nil {
		return nil
	}
	if status, ok := errors.AsType[*statusError](err); ok {
		return n.diagnoseStatus(status)
	}
	if reply, ok := errors.AsType[rpc.Error](err); ok {
		f := n.Faultf(kindOfWords(reply.Error(), Unreliable), "%s", n.quote(reply.Error()))
		f.Unexplained = strings.EqualFold(reply.Error(), "internal error")
		if data, ok := reply.(rpc.DataError); ok {
			f.RevertData, _ = data.ErrorData().(string)
		}
		if f.Kind == Unreliable && kindOfWords(f.RevertData, Unreliable) == Reverted {
			f.Kind = Reverted // Nethermind says "VM execution error", and the rest in the data
		}
		return f
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return n.Faultf(TooMuch, "its reply is too large")
	}
	request, ok := errors.AsType[*url.Error](err)
	if ok && cannotConnect(request.Err) {
		return n.Faultf(Unreachable, "cannot connect: %s", n.quote(request.Err.Error()))
	} else if errors.Is(err, context.DeadlineExceeded) {
		return n.Faultf(Silent, "the call timed out")
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return n.Faultf(Unreliable, "the connection failed: the reply is missing or cut off")
	} else if ok {
		return n.Faultf(Unreliable, "the connection failed: %s", n.quote(request.Err.Error()))
	}
	return n.Faultf(Unreliable, "its reply is cut off or is not the JSON-RPC asked for: %s", n.quote(err.Error()))
}

// diagnoseState is [Node.Diagnose] for a call that reads the state of a particular block.
func (n *Node) diagnoseState(err error) error {
	err = n.Diagnose(err)
	if f, ok := errors.AsType[*Fault](err); ok && f.Unexplained && f.Kind == Unreliable {
		f.Kind = StateGone
	}
	return err
}

func cannotConnect(err error) bool {
	op, isNet := errors.AsType[*net.OpError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isNotTLS := errors.AsType[tls.RecordHeaderError](err)
	return isNet && (op.Op == "dial" || op.Op == "proxyconnect") || isCertificate || isNotTLS
}

func (n *Node) diagnoseStatus(status *statusError) *Fault {
	f := &Fault{node: n, Kind: Unreliable, text: status.Error(), retryAfter: status.retryAfter}
	if status.code < 500 && status.code != http.StatusBadRequest {
		f.Kind = Unreachable
	}
	var reply struct{ Error struct{ Message string } }
	message := string(status.body)
	if json.Unmarshal(status.body, &reply) == nil && reply.Error.Message != "" {
		message = reply.Error.Message
	} else if webPage.MatchString(message) {
		message = ""
	}
	if message = n.quote(message); message != "" {
		f.text += ": " + message
		f.Kind = kindOfWords(message, f.Kind)
	}
	if k, ok := statuses[status.code]; ok {
		f.Kind = k
	}
	return f
}

var webPage = regexp.MustCompile(`^\s*<`)

// quote makes a server's words safe to print: one short line, with no key and
// no terminal controls.
func (n *Node) quote(text string) string {
	words := strings.FieldsFunc(n.secrets.Replace(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > 200 {
		line = append(line[:200], '…')
	}
	return string(line)
}
