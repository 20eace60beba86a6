package store

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"

	"strata/internal/parallel"
	"strata/internal/statcache"
	"strata/pipeline/artifact"
	pb "strata/proto"
)

// Changes lists how a repository differs from the one that a run saw. Paths are relative to its root.
type Changes struct {
	Modified, Added, Deleted []string
}

// Count returns the number of files that differ.
func (c Changes) Count() int { return len(c.Modified) + len(c.Added) + len(c.Deleted) }

// Changes compares the repository with the run's inventory. It reads only the
// files whose size or times have changed, and writes nothing.
func (r *Run) Changes(_ context.Context) (Changes, error) {
	var changes Changes
	if r.Root == "" {
		return changes, fmt.Errorf("the graph in %s does not say where its repository is; pass --repo", r.Dir)
	}
	path, err := r.Path("inventory")
	if err != nil {
		return changes, err
	}
	var inventory pb.Inventory
	if err := artifact.Read(path, &inventory); err != nil {
		return changes, err
	}
	cache := statcache.Load(filepath.Join(r.Dir, cacheFolder, statFile))
	lists := make([]*[]string, len(inventory.Files))
	parallel.For(len(lists), func(i int) {
		path := filepath.Join(r.Root, inventory.Files[i].Path)
		if stamp, err := statcache.StampOf(path); err != nil {
			lists[i] = &changes.Deleted
		} else if digest, _ := cache.Digest(path, stamp); !bytes.Equal(digest[:], inventory.Files[i].Digest) {
			lists[i] = &changes.Modified
		}
	})
	for i, list := range lists {
		if list != nil {
			*list = append(*list, inventory.Files[i].Path)
		}
	}
	return changes, nil
}
