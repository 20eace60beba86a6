// Package glance tells quickly that nothing in a tree has changed since it was
// last looked at, so that an answer about the tree can be used again.
//
// A Glance lists the tree's folders and the files that matter, with one digest
// of their sizes, times and inodes. Checking it takes a stat call for each, and
// needs neither git nor ignore rules: a new or deleted file shows in its folder's
// time. Where it cannot be sure it says that something has changed.
package glance

import (
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"strata/internal/parallel"
)

const (
	// tick is the coarsest clock of a file system: a file that changed less long ago could change again unseen.
	tick = 2 * time.Second
	// maxBareFolders bounds the search through folders with no file that matters.
	// Beyond that they are ignored trees, such as node_modules.
	maxBareFolders = 500
)

// Glance is the state of a tree.
type Glance struct {
	// Folders each have a relative path and then the names in it, joined by zero bytes.
	Folders []string
	Digest  [sha256.Size]byte
}

// Take looks at the tree at root, in which files matter, and so do the files
// that say what is ignored. It leaves out the paths in skip. It returns nil if
// something changed too recently for another change to show.
func Take(root string, files, skip []string) *Glance {
	names := map[string][]string{".": nil}
	for _, file := range files {
		folder := path.Dir(file)
		names[folder] = append(names[folder], path.Base(file))
		for _, known := names[path.Dir(folder)]; !known; _, known = names[path.Dir(folder)] {
			folder = path.Dir(folder)
			names[folder] = nil
		}
	}
	g := &Glance{Folders: []string{".git/info\x00exclude"}}
	bare := 0
	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		folder := queue[0]
		// A folder that cannot be read has a stamp all the same.
		entries, _ := os.ReadDir(filepath.Join(root, folder))
		watched := append([]string{folder, "."}, names[folder]...)
		for _, entry := range entries {
			inner := path.Join(folder, entry.Name())
			_, matters := names[inner]
			switch {
			case slices.Contains(skip, inner):
			case entry.Name() == ".git":
				watched = append(watched, ".git/index")
			case !entry.IsDir():
				if strings.HasSuffix(entry.Name(), "ignore") {
					watched = append(watched, entry.Name())
				}
			case matters:
				queue = append(queue, inner)
			case bare < maxBareFolders:
				queue, bare = append(queue, inner), bare+1
			}
		}
		g.Folders = append(g.Folders, strings.Join(watched, "\x00"))
	}
	var newest time.Time
	if g.Digest, newest = g.stamp(root); time.Since(newest) < tick {
		return nil
	}
	return g
}

// Holds reports whether the tree at root is as it was.
func (g *Glance) Holds(root string) bool {
	digest, _ := g.stamp(root)
	return len(g.Folders) > 1 && strings.HasPrefix(g.Folders[1], ".\x00.") && digest == g.Digest
}

// stamp is what the file system says of a file, or zeros if it has none.
type stamp struct{ size, modified, changed, inode int64 }

func (g *Glance) stamp(root string) (digest [sha256.Size]byte, newest time.Time) {
	parts, latest := make([]byte, sha256.Size*len(g.Folders)), make([]int64, len(g.Folders))
	parallel.For(len(g.Folders), func(i int) {
		folder, names, _ := strings.Cut(g.Folders[i], "\x00")
		if !filepath.IsLocal(folder) {
			return
		}
		encoded := []byte(g.Folders[i])
		stampEach(filepath.Join(root, folder), names, func(s stamp) {
			for _, field := range [...]int64{s.size, s.modified, s.changed, s.inode} {
				encoded = binary.LittleEndian.AppendUint64(encoded, uint64(field))
			}
			latest[i] = max(latest[i], s.changed)
		})
		part := sha256.Sum256(encoded)
		copy(parts[i*sha256.Size:], part[:])
	})
	return sha256.Sum256(parts), time.Unix(0, slices.Max(append(latest, 0)))
}
