package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"cattery/internal/devnet"
	"cattery/internal/sample"
	"cattery/internal/testkit"
	"cattery/kitty"
)

var update = flag.Bool("update", false, "rewrite the output in the docs' console examples")

func manual() []string {
	return append(testkit.Must(filepath.Glob("../../docs/*.md")), "../../README.md")
}

func fenced(language string) *regexp.Regexp {
	return regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
}

// shell runs a line as it would be typed, in the given directory.
func (u *user) shell(dir, line string) string {
	u.t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		testkit.Missing(u.t, "sh")
	}
	sh := *u
	sh.program, sh.dir = "sh", dir
	return string(sh.run("-c", line))
}

var simulates = regexp.MustCompile(`^cattery (plan|chase)`)

// A console block is a transcript, on the sample. Output that ends in "..." is
// the start of the real output, and a command with none shown only has to succeed.
func TestTranscriptsInTheDocs(t *testing.T) {
	t.Parallel()
	transcripts := 0
	for _, path := range manual() {
		text := string(testkit.Must(os.ReadFile(path)))
		u, dir := newUser(t), t.TempDir()
		u.env = append(u.env, fullEffort+"=1")
		if fenced("console").MatchString(text) && !strings.Contains(text, "$ cattery import sample.csv") {
			u.shell(dir, "cattery demo --export | cattery import -")
		}
		fresh := fenced("console").ReplaceAllStringFunc(text, func(block string) string {
			parts := strings.Split(strings.TrimSuffix(block, "\n```"), "\n$ ")
			for i, part := range parts[1:] {
				line, shown, _ := strings.Cut(part, "\n")
				lines := strings.Split(strings.TrimSuffix(u.shell(dir, line), "\n"), "\n")
				if n := strings.Count(shown, "\n"); strings.HasSuffix(shown, "...") && n < len(lines) {
					lines = append(lines[:n], "...")
				}
				// Other processors round floats differently, which sends a simulated chase another way.
				if transcripts++; shown != "" && (runtime.GOARCH == "amd64" || !simulates.MatchString(line)) {
					parts[i+1] = line + "\n" + strings.Join(lines, "\n")
				}
				if parts[i+1] != part && !*update {
					t.Errorf("%s is out of date; go test ./cmd/cattery -run Transcripts -update gives:\n$ %s", path, parts[i+1])
				}
			}
			return strings.Join(parts, "\n$ ") + "\n```"
		})
		if *update && fresh != text {
			if err := os.WriteFile(path, []byte(fresh), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	if transcripts == 0 {
		t.Error("no transcripts were found")
	}
}

var (
	anyURL     = regexp.MustCompile(`https?://[^\s"']+`)
	exampleRun = regexp.MustCompile(`^cattery `)
	// Servers and watches never end, and have tests of their own.
	exampleSkip = regexp.MustCompile(`serve|cattery watch|\| source`)
)

// The examples in the help, and the cattery lines of the docs' sh blocks, run
// against a devnet where yourname.eth holds every tenth kitty and a few more.
func TestExamplesInTheHelpAndTheDocs(t *testing.T) {
	t.Parallel()
	var lines []string
	for _, cmd := range commands() {
		lines = append(lines, cmd.examples...)
	}
	for _, path := range manual() {
		for _, block := range fenced("sh").FindAllStringSubmatch(string(testkit.Must(os.ReadFile(path))), -1) {
			lines = append(lines, strings.Split(block[1], "\n")...)
		}
	}

	kitties := sample.Family(1, 1200, 60, 16)
	wallet, price := testkit.Must(kitty.ParseAddress(alice)), testkit.Must(kitty.ParseAmount("0.01", "eth"))
	for i := range kitties {
		if i%10 == 0 {
			kitties[i].Owner = wallet
		} else if i%100 == 1 {
			kitties[i].Auction = &kitty.Auction{Kind: kitty.Siring, StartPrice: price, EndPrice: price}
		}
	}
	node := devnet.ForTest(t, devnet.Config{Kitties: kitties})
	if err := errors.Join(node.SetName("yourname.eth", wallet), node.SetName("oldname.eth", testkit.Must(kitty.ParseAddress(bob)))); err != nil {
		t.Fatal(err)
	}
	first, start := newUser(t), t.TempDir()
	first.connect(node)
	first.shell(start, strings.Join([]string{
		"cattery sync yourname.eth oldname.eth --market", "cattery census --census census.db",
		"cattery export >kitties.csv", "cattery export --json >friends.json",
		// Only a file tells of these two, so they can be removed.
		fmt.Sprintf(`printf 'id,genes\n3043,%s\n5438,%s\n' | cattery import --others -`, kitties[0].Genes, kitties[1].Genes),
		"cattery backup start.db",
	}, " && "))

	for _, line := range lines {
		if !exampleRun.MatchString(line) || exampleSkip.MatchString(line) {
			continue
		}
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			u, dir := newUser(t), t.TempDir()
			if err := os.CopyFS(dir, os.DirFS(start)); err != nil {
				t.Fatal(err)
			}
			u.connect(node)
			u.env = append(u.env, "CATTERY_DB=start.db")
			u.shell(dir, anyURL.ReplaceAllString(line, node.URL()))
		})
	}
}

// mentions reports whether some code in the text begins with the whole of a name, so that --without is not --with.
func mentions(text, name string) bool {
	return strings.Contains(text, "`"+name+"`") || strings.Contains(text, "`"+name+" ")
}

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	text := string(testkit.Must(os.ReadFile("../../docs/reference.md")))
	for _, cmd := range commands() {
		if cmd.group != "" && !mentions(text, cmd.name) {
			t.Errorf("the command %s is missing", cmd.name)
		}
		for _, f := range append(cmd.flags, globalFlags()...) {
			if !mentions(text, "--"+f.Names()[0]) {
				t.Errorf("%s --%s is missing", cmd.name, f.Names()[0])
			}
		}
	}
}
