// Package parallel runs work on a bounded number of goroutines.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// InOrder calls prepare for 0 to n-1 concurrently, and consume with each result
// in order on one goroutine. It holds a bounded number of results.
func InOrder[T any](ctx context.Context, n, workers int, prepare func(ctx context.Context, i int) (T, error), consume func(T) error) error {
	workers = Workers(workers)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(workers + 1)
	pending := make(chan chan T, 80+4*workers) // room for the others to go on while one takes long
	group.Go(func() error {
		for slot := range pending {
			select {
			case result := <-slot:
				if err := consume(result); err != nil {
					return err
				}
			case <-groupCtx.Done():
				return nil
			}
		}
		return nil
	})
	for i := 0; i < n && groupCtx.Err() == nil; i++ {
		slot := make(chan T, 1)
		select {
		case pending <- slot:
			group.Go(func() error {
				result, err := prepare(groupCtx, i)
				if err == nil {
					slot <- result
				}
				return err
			})
		case <-groupCtx.Done():
		}
	}
	close(pending)
	return cmp.Or(group.Wait(), ctx.Err())
}

// Each calls work for 0 to n-1 on a bounded number of goroutines, and stops at the first error.
func Each(ctx context.Context, n, workers int, work func(ctx context.Context, i int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, Workers(workers)) { // each goes on to the next, since a new goroutine must grow its stack anew
		group.Go(func() (err error) {
			for i := int(next.Add(1) - 1); i < n && err == nil && groupCtx.Err() == nil; i = int(next.Add(1) - 1) {
				err = work(groupCtx, i)
			}
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// Workers returns the number of goroutines that a --workers value asks for.
func Workers(asked int) int {
	if asked > 0 {
		return asked
	}
	return runtime.GOMAXPROCS(0)
}
