package web_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cattery/internal/app/session"
	"cattery/internal/testkit"
)

func TestExportImportAndBackUp(t *testing.T) {
	t.Parallel()
	_, sample := serveSample(t)
	save := func(name, content string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	site := serve(t, testkit.Must(session.Open(t.Context(), emptyConfig(t))))
	if r := send(t, site+"/backup", nil); !strings.Contains(r.body, "no collection") {
		t.Errorf("a backup of nothing gave %d", r.status)
	}
	b := newBrowser(t)
	b.open(site)
	b.click(`.welcome a[href="/files"]`)
	for _, upload := range []struct{ name, content, says string }{
		{"bad.csv", "id,genes\n1,zz\n", "bad.csv, line 2"},
		// This one is larger than any other form may be.
		{"all.json", send(t, sample+"/export?json=1", nil).body + strings.Repeat("\n", 1<<20), "120 added"},
		{"all.csv", send(t, sample+"/export", nil).body, "Read 120 kitties: 0 added"},
	} {
		b.do(chromedp.SetUploadFiles(css("#f-file"), []string{save(upload.name, upload.content)}))
		b.click("[enctype] button")
		b.expect("main", upload.says)
	}

	backup := send(t, site+"/backup", nil)
	if backup.status != http.StatusOK || !strings.HasPrefix(backup.header.Get("Content-Disposition"), "attachment") {
		t.Fatalf("the backup came with %d and %v", backup.status, backup.header)
	}
	config := emptyConfig(t)
	config.DB = save("backup.db", backup.body)
	b.open(serve(t, testkit.Must(session.Open(t.Context(), config))))
	b.expect(".overview", "120 kitties")
}
