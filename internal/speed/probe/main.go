//go:build linux

// Command probe serves the benchmarks of whole processes.
//
//	probe read FILE       reads the user's kitties and the market, and does no more
//	probe watch CMD...    runs a command, and prints its nanoseconds and peak bytes
//
// Linux counts a parent's memory into its child's peak, so the benchmarks, which
// hold a million kitties, cannot watch a command themselves.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"cattery/collection"
	"cattery/genetics"
)

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "read":
		err = read(args[1])
	case len(args) >= 2 && args[0] == "watch":
		err = watch(args[1], args[2:])
	default:
		log.Fatal("usage: probe read FILE | probe watch CMD...")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func read(path string) error {
	ctx := context.Background()
	db, err := collection.Open(ctx, path, genetics.Builtin())
	if err != nil {
		return err
	}
	defer db.Close()
	return db.View(ctx, func(v *collection.View) error {
		if _, err := v.Kitties(collection.Market); err != nil {
			return err
		}
		_, err := v.Kitties(collection.Own)
		return err
	})
}

func watch(name string, args []string) error {
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%w: %s", err, &stderr)
	}
	fmt.Println(time.Since(start).Nanoseconds(), int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)<<10) //nolint:unconvert // it is an int32 on 32-bit systems
	return nil
}
