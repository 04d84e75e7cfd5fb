package defining

import (
	"context"

	"assize/backend/domain"
	"assize/backend/judge"
	"assize/backend/llm"
	"assize/backend/store"
)

// Preview is what an editor shows of a judge that is being written.
type Preview struct {
	// Variables are those that the items have, and Unknown those in the instructions that none has.
	Variables []string `json:"variables"`
	Unknown   []string `json:"unknown"`
	// Default is the instructions that a new judge would get.
	Default string `json:"default"`
	// Prompts are exactly what the model would be sent for the item: one, or one for each tag, and then one for each check.
	Prompts [][]llm.Message `json:"prompts"`
	// Problem says why there are no Prompts.
	Problem string `json:"problem"`
}

// PreviewJudge checks a judge against the items, and writes its prompts for one of them unless itemID is 0.
func PreviewJudge(ctx context.Context, st *store.Store, spec domain.Judge, itemID int64) (Preview, error) {
	r := st.Read(ctx)
	inventory, err := r.Inventory()
	if err != nil {
		return Preview{}, err
	}
	shape := judge.ShapeOf(inventory)
	preview := Preview{Variables: judge.Variables(shape), Default: judge.DefaultInstructions(spec.Rubric, shape), Prompts: [][]llm.Message{}}
	unknown, err := judge.Unknown(spec.Instructions, shape)
	preview.Unknown = append([]string{}, unknown...)
	if err == nil && itemID != 0 {
		err = preview.write(r, spec, itemID)
	}
	if err != nil && domain.KindOf(err) == domain.Invalid {
		preview.Problem, err = err.Error(), nil
	}
	return preview, err
}

func (p *Preview) write(r store.Reader, spec domain.Judge, itemID int64) error {
	item, err := r.Item(itemID)
	if err != nil {
		return err
	}
	compiled, err := judge.Compile(spec)
	if err != nil {
		return err
	}
	compiled = compiled.For(item.Case)
	requests, err := compiled.Requests(item.Content)
	if err != nil {
		return err
	}
	checks, err := compiled.CheckRequests(item.Content)
	for _, request := range append(requests, checks...) {
		p.Prompts = append(p.Prompts, request.Messages)
	}
	return err
}
