package sandbox

import (
	"cmp"
	"context"
	"sync"
	"time"

	"assize/backend/domain"
)

// Outcome is what came of one item.
type Outcome struct {
	domain.Verdict
	// Error is why there is neither an answer nor an abstention.
	Error string `json:"error,omitempty"`
	// Line is where in the user's code the error arose, or 0.
	Line    int     `json:"line,omitempty"`
	Printed string  `json:"printed"`
	Seconds float64 `json:"seconds"`
	// Returned is the type of what the function gave, where it is a type of result.
	Returned domain.ResultType `json:"returned,omitempty" enum:"boolean,float"`
}

// Program is one evaluator's code with its workers. It is safe for concurrent use.
type Program struct {
	sandbox *Sandbox
	code    domain.Code
	rubric  domain.Rubric

	mu   sync.Mutex
	idle []*process
	// unloadable is how the code failed before any item. Every item then fails in that way.
	unloadable *Outcome
}

// Open readies code to answer a rubric. It starts nothing yet.
func (s *Sandbox) Open(code domain.Code, rubric domain.Rubric) *Program {
	return &Program{sandbox: s, code: code, rubric: rubric}
}

// Close ends the workers.
func (p *Program) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, worker := range p.idle {
		worker.stop()
	}
	p.idle = nil
}

// Load runs the code's top level, and says how it failed, if it did.
func (p *Program) Load(ctx context.Context) (*Outcome, error) {
	worker, failure, err := p.take(ctx)
	p.give(worker)
	return failure, err
}

// Run hands each item's outcome to found, in order, and stops at found's first error.
// Whatever the code does is an outcome. An error is the sandbox's own, or the context's.
func (p *Program) Run(ctx context.Context, items []Variables, found func(at int, o Outcome) error) error {
	limit := cmp.Or(p.sandbox.Timeout, time.Duration(Stated.Seconds)*time.Second)
	for done := 0; done < len(items); {
		worker, failure, err := p.take(ctx)
		if err != nil {
			return err
		}
		next := func(o Outcome) error { done++; return found(done-1, o) }
		if failure != nil {
			err = next(*failure)
		} else {
			err = worker.converse(ctx, items[done:], limit, func(r report) error { return next(p.outcomeOf(r)) })
			p.give(worker)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// take starts workers one at a time, so that Python is compiled once and a failure to load is met once.
func (p *Program) take(ctx context.Context) (worker *process, failure *Outcome, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		worker, p.idle = p.idle[last], p.idle[:last]
		return worker, nil, nil
	}
	if p.unloadable != nil {
		return nil, p.unloadable, nil
	}
	worker = p.sandbox.fresh(p.code.Language)
	if err = worker.await(ctx); err == nil {
		source := Variables(domain.JSON(p.code.Source))
		err = worker.converse(ctx, []Variables{source}, time.Duration(Stated.LoadSeconds)*time.Second, func(r report) error {
			if r.Type == failedType || r.Type == memoryType {
				p.unloadable = new(p.outcomeOf(r))
			}
			return nil
		})
	}
	if err != nil || p.unloadable != nil {
		worker.stop()
		return nil, p.unloadable, err
	}
	return worker, nil, nil
}

func (p *Program) give(worker *process) {
	if worker != nil && !worker.stopped.Load() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, worker)
	}
}
