package pipeline

import (
	"context"
	"fmt"
	"time"
)

const (
	baseBudget  = 120 * time.Second
	extraBudget = 60 * time.Second
	// deepAbove is the count of source files above which depth is deep. Each further such count earns extraBudget.
	deepAbove = 500
)

// budget ends a build that takes too long.
type budget struct {
	depth string
	// fixed is the user's --timeout.
	fixed   time.Duration
	stretch time.Duration
	start   time.Time
	timer   *time.Timer
	cancel  context.CancelCauseFunc
}

func startBudget(ctx context.Context, depth string, options Options) (context.Context, *budget) {
	ctx, cancel := context.WithCancelCause(ctx)
	b := &budget{depth: depth, fixed: options.Timeout, stretch: 1, start: time.Now(), cancel: cancel}
	if len(options.model) > 0 {
		b.stretch = embeddingSlowdown
	}
	b.allowFor(0)
	return ctx, b
}

// allowFor sets the limit for a number of source files. Until they have been
// parsed that number is not known, and the count of all files stands in for it.
func (b *budget) allowFor(sources int) {
	limit := b.fixed
	if limit == 0 {
		limit = b.stretch * timeBudget(b.depth, sources)
	}
	if b.timer != nil {
		b.timer.Stop()
	}
	b.timer = time.AfterFunc(limit-time.Since(b.start), func() {
		b.cancel(fmt.Errorf("the build passed its time budget of %v, and nothing was published; allow more with --timeout, or leave files out with --exclude", limit))
	})
}

func (b *budget) stop() {
	b.timer.Stop()
	b.cancel(nil)
}

func timeBudget(depth string, sources int) time.Duration {
	if depth == "quick" || depth == "standard" || sources <= deepAbove {
		return baseBudget
	}
	return baseBudget + extraBudget*time.Duration((sources-deepAbove)/deepAbove)
}
