package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"assize/backend/domain"
)

// shareFor is how long a shared transaction goes on taking changes, while a person's write may be waiting.
const shareFor = 50 * time.Millisecond

type sharedChange struct {
	change func(*Tx) error
	failed error
	done   chan error
}

// WriteShared is Write for many small changes at once, which wait for the disk together. Each is still all or nothing.
func (s *Store) WriteShared(ctx context.Context, change func(*Tx) error) error {
	own := &sharedChange{change: change, done: make(chan error, 1)}
	s.shared <- own
	for {
		select {
		case err := <-own.done:
			return err
		case s.leading <- struct{}{}:
			if len(own.done) > 0 {
				<-s.leading
			} else {
				s.lead(context.WithoutCancel(ctx))
			}
		}
	}
}

// lead commits the changes that are waiting, and tells each how it ended.
func (s *Store) lead(ctx context.Context) {
	var taken []*sharedChange
	err := errors.New("internal error: the transaction did not end")
	defer func() {
		for _, c := range taken {
			c.done <- cmp.Or(err, s.file.explain(c.failed))
		}
		<-s.leading
	}()
	taken = append(taken, <-s.shared)
	err = s.Write(ctx, func(tx *Tx) error {
		for i, began := 0, time.Now(); i < len(taken); i++ {
			c := taken[i]
			// After a fault of the database's own, such as a full disk, SQLite may have ended the transaction.
			if c.failed = tx.Attempt(func() error { return c.change(tx) }); c.failed != nil && domain.KindOf(c.failed) == domain.Internal {
				return c.failed
			}
			if len(s.shared) > 0 && time.Since(began) < shareFor {
				taken = append(taken, <-s.shared)
			}
		}
		return nil
	})
}
