// Command cattery is a collection manager for CryptoKitties breeders. It imports
// a wallet's kitties into one SQLite file, decodes their hidden genes, and ranks
// pairs by the exact chance of a target. Run "cattery help" for the commands.
package main

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	// A closed pipe then fails the write, and the file is still closed properly.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once

	c := &console{
		stdin: os.Stdin, stdout: bufio.NewWriter(os.Stdout), stderr: os.Stderr, now: time.Now,
		color: colorTerminal(os.Stdout), live: isTerminal(os.Stderr),
	}
	err := c.Run(ctx, os.Args[1:])
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	os.Exit(c.exitCode(err))
}
