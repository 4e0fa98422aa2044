package collection_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cattery/collection"
	"cattery/genetics"
	"cattery/kitty"
)

// This example imports a file into a new collection, and reads the kitties back.
func Example() {
	dir, err := os.MkdirTemp("", "cattery-example-*")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	ctx, catalog := context.Background(), genetics.Builtin()
	db, err := collection.Open(ctx, filepath.Join(dir, "cattery.db"), catalog)
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	const file = "id,name,genes\n1001,Tom,aaaa 7885 22f2 agff 1661 7755 e979 2441 6667 7664 a9aa cfff\n"
	changes, reports, err := db.Import(ctx, collection.ImportRequest{
		Names: []string{"kitties.csv"},
		Open:  func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(file)), nil },
	}, time.Now())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(changes.Added, "added")
	for _, note := range reports[0].Notes {
		fmt.Println(note)
	}

	err = db.View(ctx, func(v *collection.View) error {
		return v.Each(collection.Own, func(k *kitty.Kitty) error {
			fmt.Println(k.ID, k.Name, "shows", catalog.Label(k.Genes.Gene(genetics.Fur, genetics.Primary)))
			return nil
		})
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 added
	// kitties.csv, line 2: no parents are given, so kinship cannot be checked
	// #1001 Tom shows ragamuffin
}
