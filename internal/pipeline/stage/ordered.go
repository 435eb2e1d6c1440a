package stage

import (
	"cmp"
	"context"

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
