package scoring

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/sandbox"
)

// keepEvery is how long slow code's scores may wait to be stored.
const keepEvery = time.Second

// Coder runs code on items. Close it to end its workers.
type Coder struct {
	*sandbox.Program
	withReference bool
	embedder      *model
}

// Coder readies a design's code to answer a rubric. It stores no scores.
func (s Scorer) Coder(ctx context.Context, rubric domain.Rubric, design domain.Design) (*Coder, error) {
	n, err := s.Sensor(ctx, rubric, design)
	if err != nil {
		return nil, err
	}
	return n.coder(s.Sandbox, *design.Code), nil
}

func (n *Sensor) coder(box *sandbox.Sandbox, code domain.Code) *Coder {
	return &Coder{box.Open(code, n.rubric), code.ReadsReference(), n.embedder}
}

// Each hands over every item's outcome, in order. Its failure is the outcome's Error, with its kind.
func (c *Coder) Each(ctx context.Context, items []domain.Item, found func(item domain.Item, o sandbox.Outcome, failure error) error) error {
	// A model takes so long that there is nothing to gain by sending items ahead.
	size := max(len(items), 1)
	if c.embedder != nil {
		size = 1
	}
	for piece := range slices.Chunk(items, size) {
		variables, err := c.variables(ctx, piece)
		if err != nil && ctx.Err() == nil {
			err = found(piece[0], sandbox.Outcome{Error: err.Error()}, err)
		} else {
			err = c.Run(ctx, variables, func(at int, o sandbox.Outcome) error {
				if o.Error != "" {
					return found(piece[at], o, errors.New(o.Error))
				}
				return found(piece[at], o, nil)
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Coder) variables(ctx context.Context, items []domain.Item) (all []sandbox.Variables, _ error) {
	for _, item := range items {
		var similarity *float64
		if c.embedder != nil {
			signals, err := c.embedder.likenesses(ctx, domain.Content{Output: item.Output, Reference: item.Reference}, &Cost{})
			if err != nil {
				return nil, err
			}
			if cosine, has := signals[fit.ReferenceLikeness]; has {
				similarity = &cosine
			}
		}
		all = append(all, sandbox.VariablesOf(item, c.withReference, similarity))
	}
	return all, nil
}

// doCode stores what it has found even if it is stopped.
func (n *session) doCode(ctx context.Context, items []domain.Item, tally *tally) error {
	var scores []domain.Score
	waiting, since, digest := items, time.Now(), n.digest()
	flush := func() error {
		done, found := waiting[:len(scores)], scores
		if waiting, scores, since = waiting[len(found):], nil, time.Now(); len(found) == 0 {
			return nil
		}
		return n.keep(ctx, done, found)
	}
	err := n.coder.Each(ctx, items, func(item domain.Item, o sandbox.Outcome, failure error) (err error) {
		scores = append(scores, domain.Score{VersionID: n.version.ID, ItemID: item.ID, Verdict: o.Verdict, Error: o.Error, ModelDigest: digest})
		if time.Since(since) > keepEvery {
			err = flush()
		}
		return cmp.Or(err, tally.add(true, failure))
	})
	return cmp.Or(flush(), err)
}
