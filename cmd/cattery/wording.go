// This file words the fields and remedies in messages as flags and commands.

package main

import (
	"maps"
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

// commandLine writes what to type for a remedy.
func commandLine(r hint.Remedy) string {
	var args, flags []string
	for _, field := range slices.Sorted(maps.Keys(r.Input)) {
		switch value := r.Input[field]; field {
		case hint.Kitty, hint.Partner, hint.Target, hint.Filter, hint.Wallet:
			args = append(args, value)
		case hint.Market, hint.All, hint.Ready, hint.Full, hint.Disjoint:
			flags = append(flags, field.String())
		default:
			flags = append(flags, field.String(), value)
		}
	}
	return strings.Join(slices.Concat([]string{"cattery", r.Command}, args, flags), " ")
}
