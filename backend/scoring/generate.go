package scoring

import (
	"cmp"
	"context"
	"math"
	"strings"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
)

// Generator gets outputs from one of the product's prompts, through the same cache as judges.
type Generator struct {
	template domain.Template
	model    *model
	seed     int64
}

// Generated is one output, or the failure that it met.
type Generated struct {
	Output string
	// Metadata says how it was made.
	Metadata domain.Fields
	Failure  error
}

// Generator readies a template. Above temperature 0, each seed gives other outputs, and the same one the same again.
func (s Scorer) Generator(ctx context.Context, t domain.Template, seed int64) (*Generator, error) {
	m, err := s.chatModel(ctx, t.Host, t.Model)
	if t.Temperature == 0 {
		seed = 0
	}
	return &Generator{t, m, seed}, err
}

// One answers one item.
func (g *Generator) One(ctx context.Context, c domain.Content) Generated {
	return g.generate(ctx, c, &Cost{})
}

func (g *Generator) generate(ctx context.Context, c domain.Content, cost *Cost) (out Generated) {
	req, err := judge.ProductRequest(g.template, c)
	if req.Seed = g.seed; err != nil {
		return Generated{Failure: err}
	}
	out.Failure = g.model.asker(g.model.atLeast(llm.ContextFor(req)), cost)(ctx, req, func(reply llm.Reply) error {
		if reply.Cut && strings.TrimSpace(reply.Text) == "" {
			return domain.Errorf(domain.Invalid, "%s used all its tokens before it wrote a word. Allow a longer reply.", req.Model)
		}
		out.Output, out.Metadata = reply.Text, domain.Fields{{Name: "model", Value: domain.TextValue(req.Model)},
			{Name: "total_tokens", Value: domain.NumberValue(float64(reply.PromptTokens + reply.OutputTokens))},
			{Name: "seconds", Value: domain.NumberValue(math.Round(1000*reply.Seconds) / 1000)}, {Name: "cut_off", Value: domain.BoolValue(reply.Cut)}}
		return nil
	})
	return out
}

// Each answers items side by side, as many at once as the server takes. read and keep may be called at the same time.
func (g *Generator) Each(ctx context.Context, ids []int64, read func(id int64) (domain.Item, error), keep func(domain.Item, Generated) error, report func(domain.Progress)) error {
	tally := newTally(len(ids), 0, report)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(g.model.server.InFlight())
	for _, id := range ids {
		group.Go(func() error {
			item, err := read(id)
			if err = cmp.Or(running.Err(), err); err != nil {
				return err
			}
			var cost Cost
			out := g.generate(running, item.Content, &cost)
			if out.Failure != nil && running.Err() != nil {
				return running.Err()
			}
			return cmp.Or(keep(item, out), tally.add(cost.Called, out.Failure))
		})
		if running.Err() != nil {
			break
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
