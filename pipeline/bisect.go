package pipeline

import (
	"context"
	"errors"

	"strata/pipeline/store"
)

// parseAroundCrash follows the death of a parse step. It finds the files that
// kill the parser, and parses the shard again with those given up.
func (b *build) parseAroundCrash(ctx context.Context, paths []string, threads int) ([]store.Artifact, error) {
	// If it dies with nothing to read, no file is to blame.
	if _, err := b.parseFiles(ctx, nil, threads); err != nil {
		return nil, err
	}
	culprits, err := culpritsAmong(paths, func(some []string) error {
		_, err := b.parseFiles(ctx, some, threads)
		return err
	})
	if err != nil {
		return nil, err
	}
	var args []string
	for _, path := range culprits {
		args = append(args, "--give-up="+path)
	}
	return b.parseFiles(ctx, paths, threads, args...)
}

// culpritsAmong returns the paths that crash try on their own.
func culpritsAmong(paths []string, try func([]string) error) ([]string, error) {
	var culprits []string
	for _, half := range [][]string{paths[:len(paths)/2], paths[len(paths)/2:]} {
		if len(half) == 0 {
			continue
		}
		err := try(half)
		if _, crashed := errors.AsType[*crash](err); crashed {
			if err = nil; len(half) > 1 {
				half, err = culpritsAmong(half, try)
			}
			culprits = append(culprits, half...)
		}
		if err != nil {
			return nil, err
		}
	}
	return culprits, nil
}
