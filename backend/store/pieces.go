package store

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
)

// mostPieces is how many connections share a query that reads every item.
const mostPieces = 4

// leastPiece is the fewest items that are worth a connection of their own.
var leastPiece int64 = 10_000

// inPieces runs what a compiler has made side by side, each core on a range of ids. read gets the query with its
// range, and the lists that it gives are joined in order. The query ends in its WHERE clause.
func inPieces[T any](c *compiler, query string, read func(r Reader, query string, args []any) ([]T, error)) ([]T, error) {
	var first, last int64
	r, basis := c.reader, c.basis("")
	if !basis.fleeting {
		if err := r.scan(`SELECT coalesce((SELECT min(id) FROM items), 0), coalesce((SELECT max(id) FROM items), 0)`, nil, &first, &last); err != nil {
			return nil, err
		}
	}
	count := min((last-first)/leastPiece, int64(runtime.GOMAXPROCS(0)), mostPieces)
	if count < 2 {
		return read(r, query+` ORDER BY i.id`, c.args)
	}
	pieces, size := make([][]T, count), (last-first)/count+1
	readPiece := func(r Reader, i int64) (err error) {
		pieces[i], err = read(r, query+` AND i.id BETWEEN ? AND ? ORDER BY i.id`, append(slices.Clip(c.args), first+i*size, first+(i+1)*size-1))
		return err
	}
	var group errgroup.Group
	done := make([]bool, count)
	for i := int64(1); i < count; i++ {
		group.Go(func() (err error) {
			defer domain.Recover(&err)
			return r.store.snapshot(r.ctx, r.store.helpers, func(helper Reader) error {
				// A later moment will do only if nothing that the query reads has changed.
				if done[i] = helper.basis("", append(slices.Clip(c.parts), allItems)...).stamp == basis.stamp; !done[i] {
					return nil
				}
				return readPiece(helper, i)
			})
		})
	}
	err := readPiece(r, 0)
	err = cmp.Or(err, group.Wait())
	for i := int64(1); i < count && err == nil; i++ {
		if !done[i] {
			err = readPiece(r, i)
		}
	}
	return append([]T{}, slices.Concat(pieces...)...), err
}
