// This file defines the flags that several commands share.

package main

import "github.com/urfave/cli/v2"

func withoutFlag() cli.Flag {
	return &cli.GenericFlag{Name: "without", Value: &words{}, Usage: "`CATTRIBUTES` that must not show"}
}

func onlyFlag() cli.Flag {
	return &cli.GenericFlag{
		Name: "only", Value: &words{}, Usage: "use only parents that pass this `FILTER`, as list takes it",
	}
}

func maxGenFlag() cli.Flag {
	return &cli.StringFlag{Name: "max-gen", Usage: "no kitten above generation `N`", DefaultText: "any"}
}

func maxPriceFlag() cli.Flag {
	return &cli.StringFlag{Name: "max-price", Usage: "only listings that cost at most this many `ETH`"}
}

func feeFlag() cli.Flag {
	return &cli.StringFlag{Name: "fee", Usage: "the fee for one breeding, in `ETH`", DefaultText: "as at the last sync"}
}

func gasPriceFlag() cli.Flag {
	return &cli.StringFlag{Name: "gas-price", Usage: "count gas into the cost, at this many `GWEI`"}
}
