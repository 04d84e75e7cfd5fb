package importing

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"assize/backend/domain"
	"assize/backend/store"
	"assize/backend/tabular"
)

// A piece is written in one short transaction, so that labels keep saving between pieces.
const (
	pieceRows  = 2000
	pieceBytes = 1 << 20
)

// entry is all of a row but its text, which is on disk by the time that the import is published.
type entry struct {
	store.Identity
	place string
	// known is set for a row that an earlier import brought in. Only then is reference kept.
	known     bool
	reference *string
	datasets  []string
	labels    []domain.RecordLabel
	scores    []domain.RecordScore
}

type stagedText struct {
	entry   *entry
	content domain.Content
}

// rowFault is a fault of one row that only the benchmark's contents show.
type rowFault struct{ error }

func (f rowFault) Unwrap() error { return f.error }

// stage is an import that no one can see yet.
type stage struct {
	store    *store.Store
	request  Request
	criteria []domain.Criterion
	importID int64
	// earlierImports is how many had been published when the stage looked for known rows.
	earlierImports int

	// asked is set where the file answers a dataset.
	asked   *asked
	entries []*entry
	// attachments is set once a row has had only answers.
	attachments *attachments
	// skipped counts the rows that were left out, and problems has the first faults.
	skipped  int
	problems []string
	// unclaimed holds, by dataset and fingerprint, the stored items that no row has yet been recognised as.
	unclaimed     map[string]map[[16]byte][]int64
	fields        []domain.FieldCount
	fieldAt       map[domain.FieldCount]int
	newestVersion map[string]int
}

func beginStage(ctx context.Context, st *store.Store, req Request, criteria []domain.Criterion) (*stage, error) {
	s := &stage{store: st, request: req, criteria: criteria, skipped: req.skipped, problems: req.problems,
		unclaimed: map[string]map[[16]byte][]int64{}, fieldAt: map[domain.FieldCount]int{}, newestVersion: map[string]int{}}
	if target, err := domain.ParseTarget(string(req.Target)); err != nil {
		return nil, err
	} else if s.request.Target = target; req.Answers != "" {
		var err error
		if s.asked, err = askedIn(st.Read(ctx), req.Answers); err != nil {
			return nil, err
		}
	}
	return s, st.WriteQuickly(ctx, func(tx *store.Tx) (err error) {
		if s.earlierImports, err = tx.PublishedImports(); err != nil {
			return err
		}
		s.importID, err = tx.BeginImport(req.Source.Name)
		return err
	})
}

// run reads the next piece while it writes the last, and then publishes them all.
func (s *stage) run(ctx context.Context, rows iter.Seq2[tabular.Row, error]) (Result, error) {
	pieces := make(chan []stagedText, 2)
	group, staging := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(pieces)
		return s.read(staging, rows, pieces)
	})
	group.Go(func() error {
		for piece := range pieces {
			if err := s.store.WriteQuickly(staging, func(tx *store.Tx) error { return s.write(tx, piece) }); err != nil {
				return err
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	s.request.report(Progress{Step: "Finishing"})
	return s.publish(ctx)
}

func (s *stage) read(ctx context.Context, rows iter.Seq2[tabular.Row, error], pieces chan<- []stagedText) error {
	var piece []stagedText
	size := 0
	send := func() error {
		select {
		case pieces <- piece:
			piece, size = nil, 0
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		var e *entry
		if s.request.report(Progress{"Storing", len(s.entries), s.request.rows}); row.Answers {
			err = s.attach(s.store.Read(ctx), row)
		} else {
			e, err = s.enter(s.store.Read(ctx), &row)
		}
		if _, own := errors.AsType[rowFault](err); own && s.request.Plan.Skip {
			s.skipped, s.problems = s.skipped+1, append(s.problems, err.Error())[:min(len(s.problems)+1, tabular.MostFaults)]
		} else if err != nil {
			return err
		} else if e != nil && !e.known {
			piece, size = append(piece, stagedText{e, row.Content}), size+row.Size()
		}
		if len(piece) >= pieceRows || size >= pieceBytes {
			if err := send(); err != nil {
				return err
			}
		}
	}
	return send()
}

func (s *stage) write(tx *store.Tx, piece []stagedText) error {
	texts := make([]domain.Content, len(piece))
	for i, text := range piece {
		texts[i] = text.content
	}
	first, err := tx.StageTexts(s.importID, texts)
	for i, text := range piece {
		text.entry.ID = first + int64(i)
	}
	return err
}

// enter notes a row, and recognises it by its dataset, id, content and occurrence.
func (s *stage) enter(r store.Reader, row *tabular.Row) (*entry, error) {
	datasets, err := s.request.datasetsOf(row.Record)
	if err != nil {
		return nil, err
	}
	if row.Target = cmp.Or(row.Target, domain.RecordTarget(s.request.Target)); s.asked != nil {
		if err := s.asked.complete(r, row); err != nil {
			return nil, rowFault{domain.Errorf(domain.Invalid, "%s, %s: %w", s.request.Source.Name, row.Place, err)}
		}
	}
	if len(s.entries) > 0 && slices.Equal(datasets, s.entries[len(s.entries)-1].datasets) {
		datasets = s.entries[len(s.entries)-1].datasets
	}
	item := row.Item()
	// Every entry stays in memory, so it holds no spare room.
	e := &entry{place: row.Place, datasets: datasets, labels: slices.Clone(row.Labels), scores: slices.Clone(row.Scores), Identity: store.IdentityOf(item)}
	s.entries = append(s.entries, e)
	for _, label := range row.Labels {
		key := domain.NameKey(label.Criterion)
		s.newestVersion[key] = max(s.newestVersion[key], label.CriterionVersion)
	}

	key := domain.NameKey(datasets[0])
	if s.unclaimed[key] == nil {
		if s.unclaimed[key], err = r.Fingerprints(key); err != nil {
			return nil, err
		}
	}
	if ids := s.unclaimed[key][e.Fingerprint]; len(ids) > 0 {
		e.ID, e.known, e.reference, s.unclaimed[key][e.Fingerprint] = ids[0], true, row.Reference, ids[1:]
		return e, nil
	}
	for part, name := range item.Present() {
		field := domain.FieldCount{Part: part, Name: name}
		if _, seen := s.fieldAt[field]; !seen {
			s.fieldAt[field], s.fields = len(s.fields), append(s.fields, field)
		}
		s.fields[s.fieldAt[field]].Items++
	}
	return e, nil
}
