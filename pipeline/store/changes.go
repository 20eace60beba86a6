package store

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"strata/internal/parallel"
	"strata/internal/scan"
	"strata/internal/statcache"
	"strata/pipeline/artifact"
	"strata/pipeline/contextfile"
	pb "strata/proto"
)

// OwnOutputs returns what a scan of root must pass over because Strata writes
// it, as paths relative to root. dir is the output folder.
func OwnOutputs(root, dir string) []string {
	data := scan.DataFolder(root)
	own := []string{Folder, Document, contextfile.Name, data + "/intermediate", data + "/tmp"}
	if inside, err := filepath.Rel(root, dir); err == nil && filepath.IsLocal(inside) && inside != "." && inside != Folder {
		own = append(own, filepath.ToSlash(inside))
	}
	return own
}

// Changes lists how a repository differs from the one that a run saw. Paths are relative to its root.
type Changes struct {
	Modified, Added, Deleted []string
}

// Count returns the number of files that differ.
func (c Changes) Count() int { return len(c.Modified) + len(c.Added) + len(c.Deleted) }

// Changes compares the repository with the run's inventory. It reads only the
// files whose size or times have changed, and writes nothing.
func (r *Run) Changes(ctx context.Context) (Changes, error) {
	if r.Root == "" {
		return Changes{}, fmt.Errorf("the graph in %s does not say where its repository is; pass --repo", r.Dir)
	}
	var scanned map[string][]byte
	var selection *scan.Selection
	var cache *statcache.Cache
	err := parallel.All(func() (err error) {
		selection, err = scan.Tree(ctx, r.Root, scan.Options{Exclude: r.Settings.Exclude, Skip: OwnOutputs(r.Root, r.Dir)})
		return err
	}, func() (err error) {
		cache = statcache.Load(filepath.Join(r.Dir, cacheFolder, statFile))
		scanned, err = r.scannedDigests()
		return err
	})
	if err != nil {
		return Changes{}, err
	}
	var changes Changes
	lists := make([]*[]string, len(selection.Files))
	tree := &statcache.Tree{Root: r.Root}
	parallel.For(len(lists), func(i int) {
		path := selection.Files[i].Path
		lists[i] = changes.listFor(tree, path, scanned[path], cache)
	})
	for i, list := range lists {
		path := selection.Files[i].Path
		if list != &changes.Deleted {
			delete(scanned, path)
		}
		// The scan leaves out a name that is not UTF-8.
		if list != nil && list != &changes.Deleted && utf8.ValidString(path) {
			*list = append(*list, path)
		}
	}
	changes.Deleted = slices.Sorted(maps.Keys(scanned))
	return changes, nil
}

// listFor returns the list that a file belongs on, or nil. scanned is its digest in the inventory, if it is there.
func (c *Changes) listFor(tree *statcache.Tree, relative string, scanned []byte, cache *statcache.Cache) *[]string {
	path := tree.Path(relative)
	stamp, err := tree.StampOf(relative)
	switch {
	case err != nil:
		return &c.Deleted
	case scanned == nil:
		if file, err := os.Open(path); err == nil && file.Close() == nil {
			return &c.Added
		}
	default:
		if digest, _ := cache.Digest(path, stamp); !bytes.Equal(digest[:], scanned) {
			return &c.Modified
		}
	}
	return nil
}

func (r *Run) scannedDigests() (map[string][]byte, error) {
	path, err := r.Path("inventory")
	if err != nil {
		return nil, err
	}
	var inventory pb.Inventory
	if err := artifact.Read(path, &inventory); err != nil {
		return nil, err
	}
	digests := make(map[string][]byte, len(inventory.Files))
	for _, file := range inventory.Files {
		digests[file.Path] = file.Digest
	}
	return digests, nil
}
