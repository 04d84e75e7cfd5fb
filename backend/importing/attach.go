package importing

import (
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
	"assize/backend/tabular"
)

// attachments gathers rows that have only answers, by the id of the item that they are for.
type attachments struct {
	items   map[string][]store.Identity
	entries map[int64]*entry
}

func (s *stage) attach(r store.Reader, row tabular.Row) error {
	if s.attachments == nil {
		all, err := r.Identities(filter.Operand{Field: filter.Output}.Exists())
		if s.attachments = (&attachments{map[string][]store.Identity{}, map[int64]*entry{}}); err != nil {
			return err
		}
		for _, item := range all {
			s.attachments.items[item.SourceID] = append(s.attachments.items[item.SourceID], item)
		}
	}
	found := s.attachments.items[row.ID]
	if len(found) != 1 || row.ID == "" {
		return rowFault{domain.Errorf(domain.Invalid, "%s, %s: its answers are for the id %q, and the benchmark has %s with that id and an output. Import the runs or traces once before them, or skip such rows (--skip-problems).",
			s.request.Source.Name, row.Place, domain.Excerpt(row.ID, 60), domain.Count(len(found), "item"))}
	}
	e := s.attachments.entries[found[0].ID]
	if e == nil {
		fingerprint, err := r.Fingerprint(found[0].ID)
		if err != nil {
			return err
		}
		e = &entry{Identity: found[0], place: row.Place, known: true}
		e.Fingerprint, s.attachments.entries[e.ID], s.entries = [16]byte(fingerprint), e, append(s.entries, e)
	}
	for _, label := range row.Labels {
		// Rows that name no one are of different people, or all but the last would be lost.
		if label.Annotator == tabular.Imported {
			others := slices.DeleteFunc(slices.Clone(e.labels), func(l domain.RecordLabel) bool { return l.Criterion != label.Criterion })
			label.Annotator = domain.FreeName(label.Annotator, others, annotatorOf)
		}
		e.labels = append(e.labels, label)
	}
	e.scores = append(e.scores, row.Scores...)
	return nil
}
