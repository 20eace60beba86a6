package query

import (
	"bytes"
	"context"
	"encoding/gob"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"strata/internal/atomicfile"
	"strata/internal/glance"
	"strata/internal/statcache"
	"strata/pipeline/artifact"
	"strata/pipeline/store"
	pb "strata/proto"
)

const (
	namedChanges = 3
	// A check that is quicker than quickCheck is made for every query. A slower
	// one holds for checkSpacing times as long as it took, so that a burst of
	// queries on a large repository is not spent looking at files.
	quickCheck   = 4 * time.Millisecond
	checkSpacing = 10
	// From largeRepository source files, a full check costs more than the query, so its verdict is kept.
	largeRepository = 1000
)

type watcher struct {
	mutex sync.Mutex
	kept  verdict
	last  Freshness
	until time.Time
}

// verdict is the outcome of a full check, which is true for as long as the glance holds.
type verdict struct {
	Run, Root string
	Glance    *glance.Glance
	Freshness Freshness
}

// Freshness compares the repository with the run.
func (e *Engine) Freshness(ctx context.Context) Freshness {
	if e.run == nil {
		return Freshness{Status: Fresh}
	}
	w := &e.watcher
	w.mutex.Lock()
	defer w.mutex.Unlock()
	start := time.Now()
	if start.Before(w.until) {
		return w.last
	}
	if e.index.FileCount() < largeRepository || e.run.Root == "" {
		w.last = checkInFull(ctx, e.run)
	} else {
		w.last = w.kept.renew(ctx, e.run)
	}
	if took := time.Since(start); took > quickCheck && w.last.Status != Unknown {
		w.until = time.Now().Add(min(checkSpacing*took, time.Second))
	}
	return w.last
}

func checkInFull(ctx context.Context, run *store.Run) Freshness {
	changes, err := run.Changes(ctx)
	if err != nil {
		return Freshness{Status: Unknown, Reason: err.Error()}
	}
	if all := slices.Concat(changes.Modified, changes.Added, changes.Deleted); len(all) > 0 {
		return Freshness{Status: Stale, ChangedFiles: len(all), Examples: first(all, namedChanges)}
	}
	return Freshness{Status: Fresh}
}

// renew makes a full check only if the tree has changed since the last, which may have been another process's.
func (v *verdict) renew(ctx context.Context, run *store.Run) Freshness {
	path := filepath.Join(run.Dir, "cache", "freshness")
	if v.Glance == nil {
		v.load(path)
	}
	if v.Glance != nil && v.Run == run.ID && v.Root == run.Root && v.Glance.Holds(run.Root) {
		return v.Freshness
	}
	// The glance comes first, so that a change during the check is not taken for seen.
	*v = verdict{Run: run.ID, Root: run.Root, Glance: glanceAt(run)}
	if v.Freshness = checkInFull(ctx, run); v.Freshness.Status == Unknown {
		v.Glance = nil
	} else if v.Glance != nil {
		v.save(path)
	}
	return v.Freshness
}

func glanceAt(run *store.Run) *glance.Glance {
	var inventory pb.Inventory
	if path, err := run.Path("inventory"); err != nil || artifact.Read(path, &inventory) != nil {
		return nil
	}
	return glance.Take(run.Root, mapped(inventory.Files, (*pb.InventoryFile).GetPath), store.OwnOutputs(run.Root, run.Dir))
}

// A verdict that cannot be loaded or saved only costs a full check.
func (v *verdict) load(path string) {
	if _, err := statcache.StampOf(path); err != nil {
		return
	}
	if data, err := os.ReadFile(path); err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(v) != nil {
		*v = verdict{}
	}
}

func (v *verdict) save(path string) {
	var data bytes.Buffer
	if folder, err := os.Lstat(filepath.Dir(path)); err == nil && folder.IsDir() && gob.NewEncoder(&data).Encode(v) == nil {
		_ = atomicfile.Write(path, data.Bytes())
	}
}

// forget makes the next query look at the files, as they are known to have changed.
func (w *watcher) forget() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.until = time.Time{}
}
