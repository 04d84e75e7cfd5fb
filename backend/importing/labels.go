package importing

import (
	"cmp"
	"slices"
	"time"

	"assize/backend/domain"
)

// publishLabels appends those of a row's labels that its item lacks. earlier has all that each known item has, and gets these too.
func (p *publication) publishLabels(e *entry, earlier map[int64][]domain.Label) error {
	for _, c := range p.criteria {
		var added, all []domain.Label
		for _, label := range earlier[e.ID] {
			if label.CriterionID == c.ID {
				all = append(all, label)
			}
		}
		for i, given := range e.labels {
			if given.Criterion == c.Name && !isKnown(given, e.labels[i+1:], all) {
				added = append(added, p.label(e, c, given))
			}
		}
		if len(added) == 0 {
			continue
		}
		all = append(all, added...)
		slices.SortStableFunc(all, func(a, b domain.Label) int { return a.Time.Compare(b.Time) })
		if err := p.tx.AppendLabels(added, c.Settle(all, e.Fingerprint[:])); err != nil {
			return err
		}
		if p.result.Labels += len(added); e.known {
			earlier[e.ID] = append(earlier[e.ID], added...)
		}
	}
	return nil
}

func (p *publication) label(e *entry, c domain.Criterion, given domain.RecordLabel) domain.Label {
	return domain.Label{
		ItemID: e.ID, CriterionID: c.ID, CriterionVersion: min(cmp.Or(given.CriterionVersion, c.Version), c.Version),
		Annotator: annotatorOf(given), Value: given.Value, Note: given.Note,
		Blind: given.Blind == nil || *given.Blind, Pick: cmp.Or(given.Pick, domain.AtRandom),
		Time: cmp.Or(given.Time, p.tx.Now).Truncate(time.Millisecond), ImportID: p.importID,
		Batch: given.Batch, Decision: given.Decision,
	}
}

func annotatorOf(label domain.RecordLabel) string { return cmp.Or(label.Annotator, "imported") }

// isKnown reports whether a file's label adds nothing to those stored. One with a
// time is known by it. Of those without, only an annotator's last can be news: it
// is unless it is their answer now, or is what the last import said and they have
// since changed it in Assize.
func isKnown(given domain.RecordLabel, following []domain.RecordLabel, stored []domain.Label) bool {
	annotator := domain.NameKey(annotatorOf(given))
	var latest, latestImported *domain.Label
	for i, label := range stored {
		if domain.NameKey(label.Annotator) != annotator {
			continue
		}
		if label.Value == given.Value && label.Time.UnixMilli() == given.Time.UnixMilli() {
			return true
		}
		if latest = &stored[i]; label.ImportID != 0 && label.Blind == (given.Blind == nil || *given.Blind) {
			latestImported = latest
		}
	}
	if !given.Time.IsZero() || latest == nil {
		return false
	}
	says := func(l *domain.Label) bool {
		return l != nil && l.Value == given.Value && (given.Note == "" || l.Note == given.Note)
	}
	replaces := func(next domain.RecordLabel) bool {
		return next.Criterion == given.Criterion && domain.NameKey(annotatorOf(next)) == annotator
	}
	return says(latest) || says(latestImported) || slices.ContainsFunc(following, replaces)
}
