package vectors

import (
	"context"
	"database/sql"
	"math/bits"
	"slices"

	"rfcpipe/internal/library"
)

// A Range is the vectors numbered from First up to End.
type Range struct{ First, End int32 }

// signs returns the first plane of every vector. Only a search by meaning alone needs it.
func (s *Space) signs(ctx context.Context) ([]uint64, error) {
	return library.Memo(s.lib, "vector signs", func() ([]uint64, error) {
		plane := planeSize(len(s.center))
		words := (s.lib.Status.Chunks + s.lib.Status.Documents) * plane / 8
		signs := make([]uint64, 0, words)
		err := s.lib.Each(ctx, func(rows *sql.Rows) error {
			var data sql.RawBytes
			err := rows.Scan(&data)
			for ; len(data) >= planes*plane; data = data[planes*plane:] {
				for i := 0; i < plane; i += 8 {
					signs = append(signs, little.Uint64(data[i:]))
				}
			}
			return err
		}, `SELECT data FROM vectors ORDER BY id`)
		if err == nil && len(signs) != words {
			err = s.lib.Damaged(errNonsense)
		}
		return signs, err
	})
}

// Shortlist returns, in order of number, the n vectors in the ranges whose signs are nearest to the query.
func (s *Space) Shortlist(ctx context.Context, query *Query, ranges []Range, n int) ([]int32, error) {
	signs, err := s.signs(ctx)
	if err != nil {
		return nil, err
	}
	type near struct{ number, distance int32 }
	var (
		kept   []near
		counts = make([]int, 3*64*len(query.probe)+1) // of those kept, by distance
		limit  = len(counts) - 1                      // no greater distance can be among the n
		within = 0                                    // kept at the limit or nearer
	)
	for _, r := range ranges {
		for number := r.First; number < r.End; number++ {
			if d := query.probe.distance(signs[int(number)*len(query.probe):]); d <= limit {
				kept = append(kept, near{number, int32(d)})
				within++
				counts[d]++
				for ; within-counts[limit] >= n; limit-- {
					within -= counts[limit]
				}
			}
		}
	}
	numbers, ties := make([]int32, 0, n), n-(within-counts[limit])
	for _, k := range kept {
		if int(k.distance) == limit {
			ties--
		}
		if int(k.distance) < limit || int(k.distance) == limit && ties >= 0 {
			numbers = append(numbers, k.number)
		}
	}
	return numbers, nil
}

// A probe is a query's signs, and which of its values are large. A wrong sign
// there counts three times, which keeps much of what one bit a value loses.
type probe []struct{ signs, large uint64 }

func newProbe(vector []float32) probe {
	sizes := make([]float32, len(vector))
	for i, x := range vector {
		sizes[i] = max(x, -x)
	}
	slices.Sort(sizes)
	p := make(probe, planeSize(len(vector))/8)
	for i, x := range vector {
		if x >= 0 {
			p[i/64].signs |= 1 << (i % 64)
		}
		if max(x, -x) > sizes[len(sizes)*3/5] {
			p[i/64].large |= 1 << (i % 64)
		}
	}
	return p
}

func (p probe) distance(signs []uint64) (d int) {
	for i, word := range signs[:len(p)] {
		wrong := word ^ p[i].signs
		d += bits.OnesCount64(wrong) + 2*bits.OnesCount64(wrong&p[i].large)
	}
	return d
}
