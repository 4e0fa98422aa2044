// Command devnet serves a local Ethereum chain with kitties on it, for tests and
// for trying cattery without mainnet. See docs/contributing.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"cattery/cmd/internal/load"
	"cattery/internal/devnet"
	"cattery/kitty"
)

var errUsage = errors.New("wrong usage")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	switch {
	case err == nil || errors.Is(err, flag.ErrHelp):
	case errors.Is(err, errUsage):
		os.Exit(2)
	default:
		fmt.Fprintln(os.Stderr, "devnet:", err)
		os.Exit(1)
	}
}

// run serves until ctx ends.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var config devnet.Config
	flags := flag.NewFlagSet("devnet", flag.ContinueOnError)
	flags.SetOutput(stderr)
	file := flags.String("kitties", "", "a `FILE` as cattery import takes it, with optional columns owner, auction and price_wei")
	supply := flags.Uint64("supply", 0, "the highest `ID`; those that the file lacks belong to a stranger")
	blockTime := flags.Duration("block-time", 0, "mine an empty block this often, such as 12s (default never)")
	flags.IntVar(&config.Port, "port", 0, "the `PORT` on 127.0.0.1 (default any free one)")
	flags.Uint64Var(&config.GasCap, "gas-cap", 50_000_000, "the most `GAS` for one eth_call")
	flags.BoolVar(&config.Amsterdam, "amsterdam", false, "run under the Amsterdam fork's gas rules")
	flags.BoolVar(&config.Archive, "archive", false, "keep the state of every block, not only of the last 128")
	flags.Func("dapper", "put a Dapper wallet at an address, with a key that acts alone, as `WALLET:KEY`", addDapper(&config, false))
	flags.Func("dapper-clone", "the same for a wallet that is a clone, as `WALLET:KEY`", addDapper(&config, true))
	if err := flags.Parse(args); err != nil {
		return errors.Join(errUsage, err)
	}
	if problem := usageProblem(flags, *file, *supply, *blockTime, config); problem != "" {
		fmt.Fprintln(stderr, "devnet:", problem)
		flags.Usage()
		return errUsage
	}

	config.Supply = kitty.ID(*supply)
	var err error
	if config.Kitties, err = readKitties(ctx, *file, stderr); err != nil {
		return err
	}
	node, err := devnet.Start(config)
	if err != nil {
		return err
	}
	defer node.Close()
	fmt.Fprintln(stdout, node.URL())

	for ticks := time.Tick(*blockTime); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
			if err := node.Mine(1); err != nil {
				return err
			}
		}
	}
}

// addDapper returns the reader of a flag that names a Dapper wallet and its key.
func addDapper(config *devnet.Config, clone bool) func(string) error {
	return func(text string) error {
		walletText, keyText, _ := strings.Cut(text, ":")
		wallet, walletErr := kitty.ParseAddress(walletText)
		key, keyErr := kitty.ParseAddress(keyText)
		if err := cmp.Or(walletErr, keyErr); err != nil {
			return err
		}
		if wallet == key || wallet.IsZero() || key.IsZero() {
			return errors.New("the wallet and its key are two addresses, and neither is zero")
		}
		config.DapperWallets = append(config.DapperWallets, devnet.DapperWallet{Address: wallet, Key: key, Clone: clone})
		return nil
	}
}

func usageProblem(flags *flag.FlagSet, file string, supply uint64, blockTime time.Duration, config devnet.Config) string {
	switch {
	case flags.NArg() > 0:
		return fmt.Sprintf("unexpected argument %q", flags.Arg(0))
	case file == "":
		return "--kitties is required"
	case supply > math.MaxUint32:
		return "--supply is at most 4294967295"
	case blockTime < 0:
		return "--block-time cannot be negative"
	case config.Port < 0 || config.Port > math.MaxUint16:
		return "--port is from 0 to 65535"
	case config.GasCap == 0:
		return "--gas-cap cannot be 0"
	}
	return ""
}

func readKitties(ctx context.Context, path string, stderr io.Writer) ([]kitty.Kitty, error) {
	kitties, warnings, err := load.Kitties(ctx, path)
	for _, warning := range warnings {
		fmt.Fprintln(stderr, "devnet:", warning)
	}
	return kitties, err
}
