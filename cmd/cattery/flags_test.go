// This file keeps the reading of values out of the flags' library.

package main

import (
	"testing"

	"github.com/urfave/cli/v2"
)

func TestEveryFlagReachesTheParsersAsText(t *testing.T) {
	for _, cmd := range commands() {
		for _, flag := range cmd.flags {
			switch flag.(type) {
			case *cli.BoolFlag, *cli.StringFlag, *cli.StringSliceFlag, *cli.GenericFlag:
			default:
				t.Errorf("%s --%s is a %T: make it a string, and read it with session.Parser", cmd.name, flag.Names()[0], flag)
			}
		}
	}
}
