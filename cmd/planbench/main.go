// Command planbench judges the planner in a closed loop: it asks what to breed, lets time pass, draws each kitten with
// mixGenes, and asks again until the target is born. Each pace has a baseline that runs the same cases. See
// docs/methods.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"cattery/cmd/internal/load"
	"cattery/kitty"
)

var errUsage = errors.New("wrong usage")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	switch {
	case err == nil || errors.Is(err, flag.ErrHelp):
	case errors.Is(err, errUsage):
		os.Exit(2)
	default:
		fmt.Fprintln(os.Stderr, "planbench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := flag.NewFlagSet("planbench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	casesFile := flags.String("cases", "", "a CSV `FILE` with the columns kind, target and wallet (ids, separated by spaces)")
	kittiesFile := flags.String("kitties", "", "the `FILE` of kitties that wallets are taken from (default generated kitties)")
	generate := flags.Int("generate", 0, "add `N` random cases of the kind \"random\"")
	base := flags.Int("base", 0, "add `N` cases of the kind \"base\": an M3 from a wallet of base genes")
	size := flags.Int("wallet", 40, "`N` kitties in the wallet of an added case")
	var s settings
	flags.IntVar(&s.chases, "chases", 30, "`N` chases a case for the planner")
	flags.IntVar(&s.readyChases, "ready-chases", 100, "`N` chases a case for each breeder of the best ready pairs")
	flags.Float64Var(&s.effort, "effort", 1, "the `SHARE` of a plan's usual simulation that goes into its stated figures")
	flags.Uint64Var(&s.seed, "seed", 1, "the `SEED` of the added cases and of the births")
	if err := flags.Parse(args); err != nil {
		return errors.Join(errUsage, err)
	}
	var problem string
	switch {
	case flags.NArg() > 0:
		problem = fmt.Sprintf("unexpected argument %q", flags.Arg(0))
	case *casesFile == "" && *generate <= 0 && *base <= 0:
		problem = "no cases: give -cases, -generate or -base"
	case *casesFile != "" && *kittiesFile == "":
		problem = "-cases needs -kitties"
	case s.chases < 2 || s.readyChases < 2:
		problem = "a standard error takes at least 2 chases"
	case s.effort <= 0:
		problem = "-effort must be above 0"
	case *size < minWallet:
		problem = fmt.Sprintf("-wallet must be at least %d", minWallet)
	}
	if problem != "" {
		fmt.Fprintln(stderr, "planbench:", problem)
		flags.Usage()
		return errUsage
	}

	kitties, err := readKitties(*kittiesFile)
	if err != nil {
		return err
	}
	cases, err := readCases(*casesFile, kitties)
	if err != nil {
		return err
	}
	added, err := generateCases(s.seed, *generate, *base, *size, kitties)
	if err != nil {
		return err
	}
	cases = append(cases, added...)

	var results []result
	for i := range cases {
		fmt.Fprintf(stderr, "case %d of %d: %s\n", i+1, len(cases), cases[i].text)
		measured, err := s.measure(ctx, &cases[i], uint64(i))
		if err != nil {
			return err
		}
		results = append(results, measured...)
	}
	return report(stdout, results)
}

func readKitties(path string) ([]kitty.Kitty, error) {
	if path == "" {
		return nil, nil
	}
	kitties, _, err := load.Kitties(context.Background(), path)
	return kitties, err
}
