package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"strata/internal/atomicfile"
	"strata/internal/statcache"
	"strata/pipeline/store"
)

// attempts bounds how often a build starts over because what it was reading changed.
const attempts = 3

// runner holds what lasts from one attempt at a build to the next.
type runner struct {
	target  Target
	options Options
	stages  []stage
	store   *store.Writer
	tools   *toolbox
	stats   *statcache.Cache
	steps   *stepCache
	// slots holds a token for each process that is running.
	slots chan struct{}
}

func newRunner(target Target, writer *store.Writer, stages []stage, options Options) (*runner, error) {
	if options.Jobs <= 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	r := &runner{target: target, options: options, stages: stages, store: writer, slots: make(chan struct{}, options.Jobs)}
	if options.NoCache {
		r.stats, r.steps = statcache.New(), newStepCache(writer)
	} else {
		r.stats, r.steps = statcache.Load(writer.StatCache()), loadStepCache(writer)
	}
	var err error
	r.tools, err = findTools(r.stats)
	return r, err
}

// tidy saves the caches and bounds the store. It also follows a failure, so
// that the steps that did finish are not lost. Its own failure only costs time.
func (r *runner) tidy() {
	_ = r.stats.Save(r.store.StatCache())
	keep := r.steps.save()
	if committed, err := store.Open(r.target.Dir); err == nil {
		for _, a := range committed.Artifacts {
			keep[a.Digest] = true
		}
	}
	r.store.Sweep(keep)
}

// build is one attempt to make every artifact.
type build struct {
	*runner
	budget   *budget
	progress *tracker
	sources  *sources
	// ready has a channel for each artifact, which is closed once that is in the manifest.
	ready    map[string]chan struct{}
	mutex    sync.Mutex
	manifest store.Manifest
}

func (r *runner) build(ctx context.Context, manifest store.Manifest) (*build, error) {
	ctx, budget := startBudget(ctx, manifest.Settings.Depth, r.options)
	defer budget.stop()
	for attempt := 1; ; attempt++ {
		b := &build{runner: r, budget: budget, manifest: manifest, progress: newTracker(r.options.Progress, len(r.stages)+1)}
		b.manifest.Artifacts = map[string]store.Artifact{}
		err := b.run(ctx)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		torn := b.sources != nil && b.sources.torn.Load()
		if attempt == attempts || !torn && (err == nil || b.intact()) {
			return b, err
		}
	}
}

// intact checks the artifacts byte by byte, in case a stage failed on one that had rotted.
func (b *build) intact() bool {
	intact := true
	for _, a := range b.manifest.Artifacts {
		intact = b.store.Check(a) && intact
	}
	return intact
}

func (b *build) run(ctx context.Context) error {
	if err := b.takeNarrative(); err != nil {
		return err
	}
	if err := b.takeModel(); err != nil {
		return err
	}
	b.ready = map[string]chan struct{}{"inventory": make(chan struct{}), allFacts: make(chan struct{})}
	for _, s := range b.stages {
		for _, out := range s.outputs {
			b.ready[out.artifact] = make(chan struct{})
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return b.readSources(ctx) })
	for _, s := range b.stages {
		group.Go(func() error { return b.runStage(ctx, s) })
	}
	return group.Wait()
}

// takeNarrative stores the user's file, so that it is an input like any other and `strata verify` can find it.
func (b *build) takeNarrative() error {
	if b.options.Narrative == "" {
		return nil
	}
	text, err := os.ReadFile(b.options.Narrative)
	if err != nil {
		return fmt.Errorf("cannot read the narrative: %w; give --narrative a JSON file", err)
	}
	temp := b.store.Temp("narrative.json")
	if err := atomicfile.Write(temp, text); err != nil {
		return err
	}
	b.manifest.Artifacts[narrativeInput], err = b.store.Put(temp)
	return err
}

func (b *build) runStage(ctx context.Context, s stage) error {
	var options []string
	if s.options != nil {
		options = s.options(b)
	}
	args, inputs, err := b.gather(ctx, s)
	if err != nil {
		return err
	}
	key, err := b.newKey(s, options...)
	if err != nil {
		return err
	}
	for _, a := range inputs {
		key.add(a.Digest)
	}
	latest, _ := b.newKey(s, "latest")
	done, found := b.reuse(key, s)
	// Looking it up also keeps it in the cache while the step is reused.
	previous, _ := b.steps.get(latest, 1)
	if !found {
		if done.Outputs, err = b.executeAfter(ctx, s, append(args, options...), previous.Outputs); err != nil {
			return b.inUsersTerms(err)
		}
		if memo := done.Outputs[len(s.outputs):]; len(memo) > 0 {
			b.steps.put(latest, step{Outputs: memo})
			done.Outputs = done.Outputs[:len(s.outputs)]
		}
		b.steps.put(key, done)
	}
	if s.incremental && !s.memo {
		b.steps.put(latest, done)
	}
	for i, out := range s.outputs {
		b.record(out.artifact, done.Outputs[i])
		close(b.ready[out.artifact])
	}
	return nil
}

// executeAfter runs a stage with what its last run left, if anything. The outputs end with the memo, if one is made.
func (b *build) executeAfter(ctx context.Context, s stage, args []string, previous []store.Artifact) ([]store.Artifact, error) {
	if s.memo && !b.options.once {
		s.outputs = append(slices.Clip(s.outputs), memoOutput)
	}
	if len(previous) > 0 {
		outputs, err := b.execute(ctx, s, append(args, "--previous", b.store.Path(previous[0])), b.options.Jobs)
		// What only saves time may not be the cause of a failure.
		if err == nil || ctx.Err() != nil {
			return outputs, err
		}
	}
	return b.execute(ctx, s, args, b.options.Jobs)
}

// gather waits for a stage's inputs, and returns them with the arguments that pass them.
func (b *build) gather(ctx context.Context, s stage) (args []string, inputs []store.Artifact, err error) {
	for _, flag := range s.inputs {
		if flag == modelInput {
			folder, files, err := b.layOutModel()
			if err != nil {
				return nil, nil, err
			}
			args, inputs = append(args, "--"+flag, folder), append(inputs, files...)
			continue
		}
		artifacts, err := b.await(ctx, flag)
		if err != nil {
			return nil, nil, err
		}
		for _, a := range artifacts {
			args, inputs = append(args, "--"+flag, b.store.Path(a)), append(inputs, a)
		}
	}
	return args, inputs, nil
}

// inUsersTerms names the user's narrative file in an error about the stored copy.
func (b *build) inUsersTerms(err error) error {
	if b.options.Narrative == "" || !strings.Contains(err.Error(), b.path(narrativeInput)) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), b.path(narrativeInput), b.options.Narrative))
}

func (b *build) reuse(key key, s stage) (step, bool) {
	done, found := b.steps.get(key, len(s.outputs))
	if found {
		b.progress.reuse()
	}
	return done, found
}

// await returns the artifacts that an input stands for, once they exist.
func (b *build) await(ctx context.Context, input string) ([]store.Artifact, error) {
	if ready, awaited := b.ready[input]; awaited {
		select {
		case <-ready:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if input == allFacts {
		library, err := b.await(ctx, "library")
		return append(library, b.sources.shards...), err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if a, exists := b.manifest.Artifacts[input]; exists {
		return []store.Artifact{a}, nil
	}
	return nil, nil
}

func (b *build) record(name string, a store.Artifact) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.manifest.Artifacts[name] = a
}

// path returns the file of an artifact that has been recorded.
func (b *build) path(name string) string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.store.Path(b.manifest.Artifacts[name])
}
