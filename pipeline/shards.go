package pipeline

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"strata/internal/facts"
	"strata/internal/statcache"
	"strata/pipeline/artifact"
	"strata/pipeline/filelist"
	"strata/pipeline/store"
)

const (
	filesPerShard = 512
	maxShards     = 64
)

// shardCount is a power of two, so that it seldom changes as a repository grows.
func shardCount(files int) int {
	count := 1
	for count < maxShards && count*filesPerShard < files {
		count *= 2
	}
	return count
}

// shard is one parse step.
type shard struct {
	// files are indexes into the lists of sources.
	files []int
	key   key
	// latest is the key under which this executable's last output for this
	// shard is kept, whatever its files were. Parse copies from it those that have not changed.
	latest key
	done   step
}

func (b *build) parse(ctx context.Context) error {
	shards, err := b.layOutShards()
	if err != nil {
		return err
	}
	b.progress.expect(len(shards))
	var stale []*shard
	for _, s := range shards {
		var found bool
		if s.done, found = b.reuse(s.key, parseStage); !found {
			stale = append(stale, s)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.options.Jobs)
	for _, s := range stale {
		// The shards that run together share the threads.
		group.Go(func() error { return b.parseShard(ctx, s, (b.options.Jobs+len(stale)-1)/len(stale)) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	sourceFiles := 0
	for i, s := range shards {
		b.steps.put(s.latest, s.done)
		b.record(store.FactsName(i), s.done.Outputs[0])
		b.sources.shards = append(b.sources.shards, s.done.Outputs[0])
		sourceFiles += s.done.Sources
	}
	b.budget.allowFor(sourceFiles)
	return nil
}

func (b *build) layOutShards() ([]*shard, error) {
	var files []int
	for i, digest := range b.sources.digests {
		if digest != (statcache.Digest{}) {
			files = append(files, i)
		}
	}
	shards := make([]*shard, shardCount(len(files)))
	for i := range shards {
		key, err := b.newKey(parseStage)
		if err != nil {
			return nil, err
		}
		latest, _ := b.newKey(parseStage, "latest", strconv.Itoa(i), strconv.Itoa(len(shards)))
		shards[i] = &shard{key: key, latest: latest}
	}
	for _, i := range files {
		s := shards[artifact.ShardOf(b.sources.paths[i], len(shards))]
		s.files = append(s.files, i)
		s.key.add(b.sources.paths[i], string(b.sources.digests[i][:]))
	}
	return shards, nil
}

func (b *build) parseShard(ctx context.Context, s *shard, threads int) error {
	files := make([]filelist.Entry, len(s.files))
	for i, file := range s.files {
		files[i] = filelist.Entry{Path: b.sources.paths[file], Digest: b.sources.digests[file][:]}
	}
	var extra []string
	if previous, found := b.steps.get(s.latest, 1); found {
		extra = []string{"--previous", b.store.Path(previous.Outputs[0])}
	}
	outputs, err := b.parseFiles(ctx, files, threads, extra...)
	if _, crashed := errors.AsType[*crash](err); crashed {
		outputs, err = b.parseAroundCrash(ctx, files, threads)
	} else if err != nil && extra != nil {
		outputs, err = b.parseFiles(ctx, files, threads)
	}
	if err != nil {
		return err
	}
	parsed, err := facts.Read([]string{b.store.Path(outputs[0])}, 0)
	if err != nil {
		return err
	}
	s.done = step{Outputs: outputs, Sources: len(parsed.Sources)}
	if !b.sawScannedBytes(s, parsed.Sources) {
		b.sources.torn.Store(true)
	} else if !slices.ContainsFunc(parsed.Sources, func(f *facts.File) bool { return f.Flags.Has(facts.Stopped) }) {
		b.steps.put(s.key, s.done)
	}
	return nil
}

func (b *build) parseFiles(ctx context.Context, files []filelist.Entry, threads int, extra ...string) ([]store.Artifact, error) {
	list := b.store.Temp("files.json")
	if err := filelist.Write(list, files); err != nil {
		return nil, err
	}
	return b.execute(ctx, parseStage, append([]string{"--files", list, "--root", b.target.Root}, extra...), threads)
}

// sawScannedBytes reports whether parse read the same bytes as the scan. A
// source file's digest is in its facts; of a manifest only the stamp can tell.
func (b *build) sawScannedBytes(s *shard, parsed []*facts.File) bool {
	digests := make(map[string][]byte, len(parsed))
	for _, file := range parsed {
		digests[file.Path] = file.Digest
	}
	return !slices.ContainsFunc(s.files, func(i int) bool {
		path := b.sources.paths[i]
		if digest := digests[path]; len(digest) > 0 {
			return !bytes.Equal(digest, b.sources.digests[i][:])
		}
		stamp, _ := b.sources.tree.StampOf(path)
		return stamp != b.sources.stamps[i]
	})
}
