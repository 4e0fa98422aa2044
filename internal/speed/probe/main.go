//go:build linux

// Command probe serves the benchmarks of whole processes.
//
//	probe read FILE       reads the user's kitties and the market, and does no more
//	probe scan FILE       steps through the rows of a census's kitties, and does nothing with them
//	probe watch CMD...    runs a command, and prints its nanoseconds, peak bytes and processor nanoseconds
//
// Linux counts a parent's memory into its child's peak, so the benchmarks, which
// hold a million kitties, cannot watch a command themselves.
package main

import (
	"context"
	"database/sql"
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
	case len(args) == 2 && args[0] == "scan":
		err = scan(args[1])
	case len(args) >= 2 && args[0] == "watch":
		err = watch(args[1], args[2:])
	default:
		log.Fatal("usage: probe read FILE | probe scan FILE | probe watch CMD...")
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
	took, state := time.Since(start), cmd.ProcessState
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // it is an int32 on 32-bit systems
	fmt.Println(took.Nanoseconds(), peak, (state.UserTime() + state.SystemTime()).Nanoseconds())
	return nil
}

func scan(path string) error {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	defer db.Close()
	rows, err := db.Query("SELECT * FROM kitty")
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
	}
	return rows.Err()
}
