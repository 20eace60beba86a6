package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"unicode/utf8"

	"strata/internal/parallel"
	"strata/internal/scan"
	"strata/internal/statcache"
	"strata/pipeline/artifact"
	"strata/pipeline/store"
	pb "strata/proto"
)

// sources is the repository as one attempt sees it.
type sources struct {
	tree statcache.Tree
	// paths are the files that the scan selects. The next three lists are parallel to it.
	paths []string
	// stamps are taken before anything is read.
	stamps []statcache.Stamp
	// faults say why a path is not a regular file, or are "".
	faults []string
	// digests are zero for the files that cannot be read, which the inventory leaves out.
	digests []statcache.Digest
	// leftOut stands for the files that were not selected, as far as the inventory tells of them.
	leftOut string
	shards  []store.Artifact
	// torn is set if a file changed between the steps that read it.
	torn atomic.Bool
}

// readSources runs the two stages that read the repository.
func (b *build) readSources(ctx context.Context) error {
	options := scan.Options{Exclude: b.manifest.Settings.Exclude, Skip: store.OwnOutputs(b.target.Root, b.target.Dir)}
	options.Skip = append(options.Skip, b.options.Skip...)
	selection, err := scan.Tree(ctx, b.target.Root, options)
	if err != nil {
		return err
	}
	b.sources = b.stamp(selection)
	b.budget.allowFor(len(selection.Files))
	inventory, err := b.scan(ctx, options)
	if err != nil {
		return err
	}
	b.record("inventory", inventory)
	close(b.ready["inventory"])
	if err := b.parse(ctx); err != nil {
		return err
	}
	close(b.ready[allFacts])
	return nil
}

func (b *build) stamp(selection *scan.Selection) *sources {
	count := len(selection.Files)
	s := &sources{
		paths: make([]string, count), stamps: make([]statcache.Stamp, count), faults: make([]string, count),
		digests: make([]statcache.Digest, count), leftOut: string(selection.Fingerprint()),
	}
	s.tree.Root = b.target.Root
	parallel.For(count, func(i int) {
		s.paths[i] = selection.Files[i].Path
		var err error
		if s.stamps[i], err = s.tree.StampOf(s.paths[i]); err != nil {
			// The scan warns of a submodule only once it is checked out.
			_, notCheckedOut := os.Lstat(filepath.Join(s.tree.Path(s.paths[i]), ".git"))
			s.faults[i] = fmt.Sprint(err, notCheckedOut)
		}
	})
	return s
}

func (b *build) scan(ctx context.Context, options scan.Options) (store.Artifact, error) {
	var args []string
	for _, patterns := range options.Exclude {
		args = append(args, "--exclude="+patterns)
	}
	for _, path := range options.Skip {
		args = append(args, "--skip="+path)
	}
	// With nothing cached there is no point in reading every file before the stage does.
	if !b.steps.cold {
		b.hashSources(ctx)
		key, err := b.scanKey(args)
		if err != nil {
			return store.Artifact{}, err
		}
		if done, found := b.reuse(key, scanStage); found {
			return done.Outputs[0], nil
		}
	}
	if _, err := b.tools.digest(scanStage.name); err != nil {
		return store.Artifact{}, err
	}
	outputs, err := b.execute(ctx, scanStage, append([]string{"--root", b.target.Root}, args...), b.options.Jobs)
	if err == nil {
		err = b.learnDigests(outputs[0])
	}
	if err != nil {
		return store.Artifact{}, err
	}
	key, err := b.scanKey(args)
	if err == nil && !b.sources.torn.Load() {
		b.steps.put(key, step{Outputs: outputs})
	}
	return outputs[0], err
}

func (b *build) hashSources(ctx context.Context) {
	s := b.sources
	parallel.For(len(s.paths), func(i int) {
		if s.faults[i] == "" && ctx.Err() == nil && utf8.ValidString(s.paths[i]) {
			s.digests[i], _ = b.stats.Digest(s.tree.Path(s.paths[i]), s.stamps[i])
		}
	})
}

func (b *build) scanKey(args []string) (key, error) {
	s := b.sources
	key, err := b.newKey(scanStage, args...)
	key.add(s.leftOut)
	for i, path := range s.paths {
		key.add(path, s.faults[i], string(s.digests[i][:]))
	}
	return key, err
}

// learnDigests takes the digests from the inventory, so that the later keys
// describe what the stage saw and not what the runner saw a moment before.
func (b *build) learnDigests(a store.Artifact) error {
	var inventory pb.Inventory
	if err := artifact.Read(b.store.Path(a), &inventory); err != nil {
		return err
	}
	s := b.sources
	index := make(map[string]int, len(s.paths))
	for i, path := range s.paths {
		index[path] = i
	}
	clear(s.digests)
	for _, file := range inventory.Files {
		if len(file.Digest) != len(statcache.Digest{}) {
			return fmt.Errorf("the inventory has no digest for %s; %s", file.Path, reinstall)
		}
		if i, selected := index[file.Path]; selected && s.faults[i] == "" {
			s.digests[i] = statcache.Digest(file.Digest)
			b.stats.Remember(s.tree.Path(file.Path), s.stamps[i], s.digests[i])
		} else {
			s.torn.Store(true)
			s.paths, s.stamps, s.faults = append(s.paths, file.Path), append(s.stamps, statcache.Stamp{}), append(s.faults, "")
			s.digests = append(s.digests, statcache.Digest(file.Digest))
		}
	}
	return nil
}
