// This file is the HTTP layer under the JSON-RPC client.

package rpcpool

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

// maxReply bounds the memory that one reply can take. Only logs come near it.
const maxReply = 8 << 20

// A statusError is an HTTP reply other than success. Providers put their
// JSON-RPC errors in such replies too.
type statusError struct {
	code       int
	body       []byte
	retryAfter time.Duration
}

func (e *statusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", e.code, http.StatusText(e.code))
}

// transport keeps Retry-After, which rpc.HTTPError drops, and limits a reply's
// size. A redirect is an error too, since following it would pass the key on.
type transport struct{ next http.RoundTripper }

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	request, err := withData(request)
	if err != nil {
		return nil, err
	}
	reply, err := t.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode/100 == 2 {
		reply.Body = http.MaxBytesReader(nil, reply.Body, maxReply)
		return reply, nil
	}
	defer reply.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(reply.Body, 16<<10))
	return nil, &statusError{reply.StatusCode, body, retryAfter(reply.Header.Get("Retry-After"))}
}

// withData renames a call's "input", as ethclient spells it, to "data". Every node reads that,
// and some old ones take a call that has only "input" for an empty one.
func withData(request *http.Request) (*http.Request, error) {
	defer request.Body.Close()
	body, err := io.ReadAll(request.Body)
	body = bytes.ReplaceAll(body, []byte(`"input":`), []byte(`"data":`))
	request = request.Clone(request.Context())
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return request, err
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date))
	}
	return 0
}
