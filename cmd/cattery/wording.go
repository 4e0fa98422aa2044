// This file words the fields and remedies in messages as flags and commands.

package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"cattery/internal/hint"
)

// word writes a message for the command line: a field as its flag, and a remedy as a command.
func word(text hint.Text) (words string) {
	for _, part := range text {
		if part.Remedy != nil {
			part.Words = wordRemedy(*part.Remedy)
		}
		words += part.Words
	}
	return words
}

func wordRemedy(r hint.Remedy) string {
	switch r.Label {
	case hint.SyncMarket.Label:
		return "run: " + commandLine(r)
	case hint.AddWallet.Label:
		return "name one: cattery sync 0xYourAddress, or cattery sync yourname.eth"
	case hint.AddKitties.Label:
		return "run cattery sync WALLET, or cattery import FILE"
	case hint.ListWallets.Label:
		return commandLine(r) + " lists them"
	case hint.SeeDue.Label:
		return commandLine(r) + " gives the odds"
	case hint.FetchKitty("").Label:
		return commandLine(r) + " fetches it"
	}
	return r.Label + ": " + commandLine(r)
}

// commandLine writes what to type for a remedy. For one that has no command, it
// writes the flags to change.
func commandLine(r hint.Remedy) string {
	var args, flags []string
	for _, field := range slices.Sorted(maps.Keys(r.Input)) {
		switch value := r.Input[field]; {
		case value == "" && r.Command == "":
			flags = append(flags, "no", field.String())
		case value == "":
		case field == hint.Name:
			args = append(args, shellWord(value))
		case slices.Contains(argumentFields, field):
			args = append(args, mapped(strings.Fields(value), shellWord)...)
		case takesValue(string(field)):
			flags = append(flags, field.String(), shellWord(value))
		default:
			flags = append(flags, field.String())
		}
	}
	if r.Command != "" {
		args = append([]string{"cattery", r.Command}, args...)
	}
	return strings.Join(append(args, flags...), " ")
}

// argumentFields are given without a flag. In the order of their names they are in that of the arguments.
var argumentFields = []hint.Field{hint.Action, hint.Filter, hint.Kitty, hint.Partner, hint.Target, hint.Wallet}

var plainWord = regexp.MustCompile(`^[\w:/.,-]+$`)

// shellWord quotes a word if a shell would change it.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
