// This file is the serve command, to see the collection in a browser.

package main

import (
	"fmt"
	"net"

	"github.com/urfave/cli/v2"

	"cattery/internal/app"
	"cattery/internal/hint"
	"cattery/internal/web"
)

func portFlag() cli.Flag {
	return &cli.IntFlag{Name: "port", Base: 10, Value: 8721, Usage: "listen on port `N`; 0 takes any free one"}
}

func serveCommand() command {
	return command{
		name: "serve", group: groupLooking, run: runServe,
		summary:  "see the collection in a browser",
		help:     "Prints its URL, and serves on this computer only, until Ctrl-C.",
		examples: []string{"cattery serve", "cattery serve --port 0"},
		flags:    []cli.Flag{portFlag()},
	}
}

func runServe(ctx *cli.Context, c *console, a *app.App) error {
	port := ctx.Int("port")
	if port < 0 || port > 65535 {
		return app.Usagef("--port must be from 0 to 65535")
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return hint.With(err, "--port 0 takes any free port")
	}
	c.printf("http://%s\n", listener.Addr())
	_ = c.stdout.Flush() // whoever read the URL need not keep the pipe open
	return web.Serve(ctx.Context, listener, a)
}
