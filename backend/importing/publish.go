package importing

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// publication makes a stage visible, in one transaction.
type publication struct {
	*stage
	tx      *store.Tx
	result  Result
	journal store.Journal
	// versions caches where each evaluator's scores go.
	versions map[versionKey]domain.Version
}

func (s *stage) publish(ctx context.Context) (Result, error) {
	p := publication{stage: s, result: Result{Criteria: []string{}, Datasets: []string{}}, versions: map[versionKey]domain.Version{}}
	err := s.store.Write(ctx, func(tx *store.Tx) error {
		var err error
		p.tx, p.result.Skipped, p.result.Problems, p.journal.Joined = tx, s.skipped, append([]string{}, s.problems...), map[string][]int64{}
		if p.journal.Before, err = tx.Marks(); err != nil {
			return err
		}
		for _, step := range p.withPortable(p.checkAlone, p.publishCriteria, p.dealSplits, p.publishItems, p.publishReferences, p.publishAnswers) {
			if err := step(); err != nil {
				return err
			}
		}
		if s.request.About != "" {
			if err := tx.SetAbout(s.request.About); err != nil {
				return err
			}
		}
		return p.conclude()
	})
	return p.result, err
}

// checkAlone guards against two imports that each take the same rows for new.
func (p *publication) checkAlone() error {
	imports, err := p.tx.PublishedImports()
	if err == nil && imports != p.earlierImports {
		return domain.Errorf(domain.Conflict, "Another import finished or was undone during this one, so nothing was imported. Try again.")
	}
	return err
}

// dealSplits gives each new item its case's split: the one that the case has or is given, or else one by hash.
func (p *publication) dealSplits() error {
	splits, cases, err := p.tx.Cases()
	if err != nil {
		return err
	}
	for _, e := range slices.Backward(p.entries) {
		if _, stored := splits[cases[e.Asked]]; e.Case != "" && !stored {
			cases[e.Asked] = e.Case
		}
	}
	for _, e := range p.entries {
		// A row that names no case joins the one that has its inputs, whatever that is called.
		if e.Case = cmp.Or(e.Case, cases[e.Asked], e.Asked); e.known || e.Split == "" {
			continue
		}
		if other, dealt := splits[e.Case]; dealt && other != e.Split {
			return domain.Errorf(domain.Invalid,
				"%s, %s: the split is %s, but another item of the same case is in %s. Items that answer the same input share a split, or the test split would not be held out. Give them one split, or leave the split out.",
				p.request.Source.Name, e.place, e.Split, other)
		}
		splits[e.Case] = e.Split
	}
	for _, e := range p.entries {
		if e.Split = splits[e.Case]; e.Split == "" {
			e.Split = domain.SplitOf(e.Case)
		}
	}
	return nil
}

func (p *publication) publishItems() error {
	members := map[string][]int64{}
	for _, e := range p.entries {
		for _, name := range e.datasets {
			if members[name] == nil {
				p.result.Datasets = append(p.result.Datasets, name)
			}
			members[name] = append(members[name], e.ID)
		}
		if e.known {
			if p.result.Known++; len(e.datasets) > 1 {
				if err := p.noteJoined(e); err != nil {
					return err
				}
			}
			continue
		}
		if err := p.tx.AddItem(e.Identity); err != nil {
			return err
		}
		p.result.Items++
	}
	for _, name := range p.result.Datasets {
		if err := p.tx.AddToDataset(name, members[name]); err != nil {
			return err
		}
	}
	for _, field := range p.fields {
		if err := p.tx.CountField(field); err != nil {
			return err
		}
	}
	return nil
}

// publishReferences updates known items' references, which makes stale the scores that read them.
func (p *publication) publishReferences() error {
	had := map[int64]*string{}
	for _, e := range p.entries {
		if e.reference == nil {
			continue
		}
		// The file that the items came from must not take back a golden response.
		if replaced, err := p.tx.WasReplaced(e.ID, *e.reference); err != nil {
			return err
		} else if replaced {
			continue
		}
		earlier, err := p.tx.SetReference(e.ID, e.reference)
		if err != nil {
			return err
		}
		if earlier == nil || *earlier != *e.reference {
			had[e.ID] = earlier
		}
	}
	p.result.References = len(had)
	outputs, err := passOn(p.tx, had)
	maps.Copy(had, outputs)
	return cmp.Or(err, p.noteReferences(had), scoring.OutdateReferences(p.tx, slices.Collect(maps.Keys(had))))
}

func (p *publication) publishAnswers() error {
	for piece := range slices.Chunk(p.entries, pieceRows) {
		var known []int64
		for _, e := range piece {
			if e.known && len(e.labels) > 0 {
				known = append(known, e.ID)
			}
		}
		earlier, err := p.tx.LabelsOf(known)
		if err != nil {
			return err
		}
		for _, e := range piece {
			if err := p.publishLabels(e, earlier); err != nil {
				return err
			}
			if err := p.publishScores(e); err != nil {
				return err
			}
		}
	}
	return nil
}
