package main

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cattery/internal/testkit"
)

// BenchmarkPage reports what each view costs beside the commands that give the
// same answers, on the real kitties.
func BenchmarkPage(b *testing.B) {
	program := testkit.Build(b, "cattery/cmd/cattery")
	command := func(line ...string) *exec.Cmd {
		return exec.CommandContext(b.Context(), program, line...)
	}
	b.Setenv("CATTERY_DB", filepath.Join(b.TempDir(), "cattery.db"))
	b.Setenv("CATTERY_OFFLINE", "1")
	testkit.Must(command("import", testkit.DataFile(b, "kitties-100k.csv.gz")).Output())
	server := command("serve", "--port", "0")
	stdout := testkit.Must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = server.Wait() }) // its context kills it
	site, secret, _ := strings.Cut(strings.TrimSpace(testkit.Must(bufio.NewReader(stdout).ReadString('\n'))), "/?")

	for _, view := range []struct{ name, path, commands string }{
		{"collection", "/?q=hidden:cymric", "list hidden:cymric --limit 48"},
		{"kitty", "/kitty/50000?target=laperm+dali", "show 50000; tree 50000; recommend laperm dali --with 50000 --top 5"},
		{"pair", "/pair?a=1001&b=1111", "odds 1001 1111"},
		{"recommend", "/recommend?target=wingtips+cloudwhite", "recommend wingtips cloudwhite"},
		{"genes", "/genes?", "genes; mutations"},
		{"fancies", "/fancies?", "fancies"},
		{"plan", "/plan?target=wingtips+wolfgrey", "plan wingtips wolfgrey"},
	} {
		b.Run(view.name, func(b *testing.B) {
			var page, commands time.Duration
			for b.Loop() {
				start := time.Now()
				reply, err := http.Get(site + view.path + "&" + secret)
				if err != nil || reply.StatusCode != http.StatusOK {
					b.Fatal(reply, err)
				}
				testkit.Must(io.Copy(io.Discard, reply.Body))
				reply.Body.Close()
				page += time.Since(start)

				start = time.Now()
				for line := range strings.SplitSeq(view.commands, ";") {
					testkit.Must(command(strings.Fields(line)...).Output())
				}
				commands += time.Since(start)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(page.Seconds()*1000/float64(b.N), "page-ms")
			b.ReportMetric(float64(page)/float64(commands), "page/command")
		})
	}
}
