// This file is the serve command, to see the collection in a browser.

package main

import (
	"cmp"
	"fmt"
	"net"

	"github.com/urfave/cli/v2"

	"cattery/internal/app/follow"
	"cattery/internal/app/session"
	"cattery/internal/hint"
	"cattery/internal/typed"
	"cattery/internal/web"
)

func portFlag() cli.Flag {
	return &cli.StringFlag{Name: "port", Value: "8721", DefaultText: "8721", Usage: "listen on port `N`; 0 takes any free one"}
}

func serveCommand() command {
	return command{
		name: "serve", run: runServe,
		summary: "see the collection in a browser",
		help: "Prints its URL, and serves on this computer only, until Ctrl-C. The URL holds a secret:\n" +
			"only a browser that has opened it gets in. After that, bookmarks work too.",
		examples: []string{"cattery serve", "cattery serve --watch", "cattery serve --port 0"},
		flags: append([]cli.Flag{
			portFlag(), &cli.BoolFlag{Name: "watch", Usage: "follow the chain as watch does, and keep the page up to date"},
		}, watchFlags()...),
	}
}

func runServe(ctx *cli.Context, c *console, s *session.Session) error {
	port, err := typed.Whole(ctx.String("port"))
	if err != nil || port > 65535 {
		return hint.Usage.Errorf("--port must be from 0 to 65535")
	}
	watch, err := serveWatchRequest(ctx, c, s)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return hint.With(err, "--port 0 takes any free port")
	}
	secret, notKept := s.PageSecret()
	c.printf("%s\n", web.URL(listener, secret))
	_ = c.stdout.Flush() // whoever read the URL need not keep the pipe open
	if notKept != nil {
		c.say("note: ", "that URL is good for this run only, since its secret cannot be kept: "+notKept.Error())
	}
	return web.Serve(ctx.Context, listener, s, secret, watch)
}

// serveWatchRequest returns nil without --watch.
func serveWatchRequest(ctx *cli.Context, c *console, s *session.Session) (*follow.WatchRequest, error) {
	if !ctx.Bool("watch") {
		for _, flag := range watchFlags() {
			if name := flag.Names()[0]; ctx.IsSet(name) {
				return nil, hint.Usage.Errorf("--%s needs --watch", name)
			}
		}
		return nil, nil
	}
	request, err := watchRequest(ctx, c, s)
	return &request, cmp.Or(err, s.BareFacts().WhyNoChain)
}
