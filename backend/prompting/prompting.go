// Package prompting keeps the product's own prompts and agents: their versions, and what is attached to them.
package prompting

import (
	"cmp"
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/scoring"
	"assize/backend/store"
)

// Edit changes the parts of a prompt or an agent that it gives, and adds one that is not known yet.
type Edit struct {
	Target     domain.Target `json:"target"`
	Criteria   *[]int64      `json:"criteria,omitempty"`
	Evaluators *[]int64      `json:"evaluators,omitempty"`
	// Template becomes the next version, unless the last is the same, and takes the draft's place.
	Template *domain.Template `json:"template,omitempty"`
	// Draft is kept as it is, finished or not, until DiscardDraft is set.
	Draft        *domain.Template `json:"draft,omitempty"`
	DiscardDraft bool             `json:"discard_draft,omitempty"`
}

// Apply applies an edit.
func Apply(ctx context.Context, st *store.Store, edit Edit) (m domain.Maker, err error) {
	target, err := domain.ParseTarget(string(edit.Target))
	if err != nil || target == "" {
		return m, cmp.Or(err, domain.Errorf(domain.Invalid, "Name the prompt or the agent."))
	}
	err = st.Write(ctx, func(tx *store.Tx) error {
		if m, err = tx.Maker(target); err != nil {
			return err
		}
		m.Criteria, m.Evaluators = *cmp.Or(edit.Criteria, &m.Criteria), *cmp.Or(edit.Evaluators, &m.Evaluators)
		if m.Draft = cmp.Or(edit.Draft, m.Draft); edit.DiscardDraft || edit.Template != nil {
			m.Draft = nil
		}
		if err := tx.SaveMaker(m); err != nil || edit.Template == nil {
			return err
		}
		if err := revise(tx, m, *edit.Template); err != nil {
			return err
		}
		m, err = tx.Maker(target)
		return err
	})
	return m, err
}

func revise(tx *store.Tx, m domain.Maker, template domain.Template) error {
	template, err := clean(template)
	switch last := len(m.Versions) - 1; {
	case m.Target.IsAgent():
		return domain.Errorf(domain.Invalid, "An agent runs in your own program, so it has no template here.")
	case err != nil || last >= 0 && domain.JSON(m.Versions[last].Template) == domain.JSON(template):
		return err
	}
	return tx.AddPromptVersion(m.Target, template)
}

func clean(t domain.Template) (domain.Template, error) {
	t, err := t.Clean()
	return t, cmp.Or(err, judge.CheckProduct(t))
}

// Trial is a template with the inputs to try it on: an item's, with any others in their place.
type Trial struct {
	Template domain.Template `json:"template"`
	ItemID   int64           `json:"item_id,omitempty"`
	Inputs   domain.Fields   `json:"inputs,omitempty"`
	// Seed picks among the replies that a temperature above 0 allows.
	Seed int64 `json:"seed,omitempty"`
}

// Played is what a Trial sends, and what came back.
type Played struct {
	Messages []llm.Message `json:"messages"`
	// Problem says why there are no Messages.
	Problem  string        `json:"problem"`
	Output   *string       `json:"output,omitempty"`
	Metadata domain.Fields `json:"metadata,omitempty"`
}

func (t Trial) content(r store.Reader) (c domain.Content, _ error) {
	if t.ItemID != 0 {
		item, err := r.Item(t.ItemID)
		if c = item.Content; err != nil {
			return c, err
		}
	}
	c.Inputs = c.Inputs.With(t.Inputs)
	return c, nil
}

// Preview fills the template in, and asks no model.
func Preview(ctx context.Context, st *store.Store, t Trial) (Played, error) {
	content, err := t.content(st.Read(ctx))
	req, problem := judge.ProductRequest(t.Template, content)
	if problem != nil {
		return Played{Messages: []llm.Message{}, Problem: problem.Error()}, err
	}
	return Played{Messages: slices.Clone(req.Messages)}, err
}

// Play asks the model too, and makes no item of its reply.
func Play(ctx context.Context, s scoring.Scorer, t Trial) (p Played, err error) {
	if t.Template, err = clean(t.Template); err != nil {
		return p, err
	}
	if p, err = Preview(ctx, s.Store, t); err != nil {
		return p, err
	}
	content, err := t.content(s.Store.Read(ctx))
	if err != nil {
		return p, err
	}
	generator, err := s.Generator(ctx, t.Template, t.Seed)
	if err != nil {
		return p, err
	}
	out := generator.One(ctx, content)
	p.Output, p.Metadata = &out.Output, out.Metadata
	return p, out.Failure
}
