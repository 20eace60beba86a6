//go:build linux || darwin

package glance

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"strata/internal/e2e"
)

func TestChangesShow(t *testing.T) {
	files := map[string]string{"a/b/c.go": "1", "a/.gitignore": "", "bare/deep/log": "", "out/graph": "", ".git/index": "", ".git/info/exclude": ""}
	// Each change writes one file, or deletes it if it starts with "-".
	holds := map[string]bool{
		"a/b/c.go": false, "-a/b/c.go": false, "a/new.go": false, "bare/deep/new.go": false, "a/.gitignore": false,
		".git/index": false, ".git/info/exclude": false, "bare/deep/log": true, "out/new": true, ".git/FETCH_HEAD": true,
	}
	take := func(root string) *Glance { return Take(root, []string{"a/b/c.go"}, []string{"out"}) }
	roots := map[string]string{}
	for change := range holds {
		roots[change] = e2e.Repo(t, files)
	}
	if start := time.Now(); take(e2e.Repo(t, files)) != nil && time.Since(start) < tick {
		t.Error("a tree that has just changed was trusted")
	}
	time.Sleep(tick)
	for change, want := range holds {
		root := roots[change]
		g := take(root)
		if g == nil || !g.Holds(root) {
			t.Fatal("an unchanged tree does not hold")
		}
		if change[0] != '-' {
			e2e.Write(t, root, map[string]string{change: "2"})
		} else if err := os.Remove(filepath.Join(root, change[1:])); err != nil {
			t.Fatal(err)
		}
		if g.Holds(root) != want {
			t.Errorf("after a change to %s, Holds is %t", change, !want)
		}
	}
}
