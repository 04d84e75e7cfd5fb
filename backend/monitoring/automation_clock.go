package monitoring

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// alertHolds is the least time that an alert stays on, so that a figure near the line does not ring again and again.
const alertHolds = 15 * time.Minute

// change is what an automation has found that it must do. It is found outside any transaction, since that reads much.
type change func(*store.Tx, *filter.Automation) error

// keepTime does what goes by the clock: spot checks, alerts and retention.
func (m *Monitor) keepTime(ctx context.Context) (more bool, _ error) {
	r := m.Store.Read(ctx)
	all, err := r.Automations()
	for _, a := range slices.DeleteFunc(all, func(a filter.Automation) bool { return a.Paused || !a.Action.ByClock() }) {
		look := map[filter.Action]func(store.Reader, filter.Automation) (change, error){filter.SpotCheck: m.spotCheck, filter.Alert: m.alert}[a.Action]
		do, problem := look(r, a)
		if problem != nil && problem.Error() != a.State.Problem {
			do = func(*store.Tx, *filter.Automation) error { return problem }
		} else if problem == nil && do == nil && a.State.Problem != "" {
			do = func(*store.Tx, *filter.Automation) error { return nil }
		}
		if do == nil {
			continue
		}
		more, err = more || problem == nil && a.State.Problem == "", cmp.Or(err, m.Store.Write(ctx, func(tx *store.Tx) error {
			// The user may have changed or removed it meanwhile.
			if now, err := tx.Automation(a.ID); err != nil || domain.JSON(now) != domain.JSON(a) {
				return nil //nolint:nilerr // There is then nothing to do.
			}
			return attempt(tx, a, func(a *filter.Automation) error { a.State.Problem = ""; return do(tx, a) })
		}))
	}
	return more, cmp.Or(err, m.retain(ctx))
}

// spotCheck hands out a random sample of the last period, once that has enough steps or, after the first, any.
func (m *Monitor) spotCheck(r store.Reader, a filter.Automation) (change, error) {
	now := m.Now()
	from := map[string]time.Time{"week": now.AddDate(0, 0, -7), "month": now.AddDate(0, -1, 0)}[a.Every]
	if a.State.Last.After(from) {
		return nil, nil
	}
	f, pick, err := chosenBy(r, a)
	if err != nil {
		return nil, err
	}
	ids, err := r.AtRandom(f, from, now, domain.Lot(a.Name), a.Size)
	if err != nil || len(ids) == 0 || len(ids) < a.Size && a.State.Last.IsZero() {
		return nil, err
	}
	return func(tx *store.Tx, a *filter.Automation) error {
		b, err := newBatch(tx, a, domain.Excerpt(a.Name, domain.MaxName-25)+now.Format(", 2 Jan 2006"), pick)
		if err != nil {
			return err
		}
		samplers, err := m.samplers(tx.Reader)
		for _, s := range samplers {
			// A label says nothing of an evaluator until that has scored the item too.
			if s.InEffect > 0 && slices.Contains(a.Criteria, s.evaluator.CriterionID) {
				f, unread := s.eligible(tx.Reader)
				allowed, invalid := tx.Select(filter.And(filter.Items(ids), f))
				err = cmp.Or(err, unread, invalid, tx.Enqueue(s.EvaluatorID, allowed))
			}
		}
		a.State.Count, a.State.Last = a.State.Count+1, now.UTC()
		text := fmt.Sprintf("The batch “%s” has %s to label.", b.Name, domain.Count(len(ids), "random item"))
		return cmp.Or(err, deal(tx, b, ids), m.tell(tx, *a, filter.Message{Event: "spot_check", Text: text}))
	}, nil
}

// alert speaks when its figure crosses the line, and again when it is back. Too few items change nothing.
func (m *Monitor) alert(r store.Reader, a filter.Automation) (change, error) {
	line, now := *a.Line, m.Now()
	e, criterion, err := watchedBy(r, line)
	if err != nil {
		return nil, err
	} else if e.Archived || criterion.Archived {
		return nil, domain.Errorf(domain.Conflict, "%q is archived, so there is no figure to watch.", e.Name)
	}
	window := time.Duration(line.Minutes) * time.Minute
	point, subject, err := watchedFigure(r, e, criterion, line, store.Period{From: now.Add(-window), To: now.Add(clockSkew), Filter: a.Filter})
	if err == nil && point.N < line.Fewest && point.Errors >= line.Fewest {
		err = domain.Errorf(domain.Conflict, "%q fails on the traffic, so there is no figure to watch. See its errors in Align.", e.Name)
	}
	if err != nil || point.N < line.Fewest {
		return nil, err
	}
	past, on := line.Above && *point.Value > line.Value || !line.Above && *point.Value < line.Value, a.State.Alarm != ""
	if past == on || on && now.Sub(a.State.Last) < min(alertHolds, window) {
		return nil, nil
	}
	side := map[bool]string{true: "above", false: "below"}[line.Above]
	said, unit := filter.Message{Event: "alert"}, unitOf(criterion.Type)
	if !past {
		said.Event, side = "recovery", "no longer "+side
	}
	said.Text = fmt.Sprintf("%s is %s %s: %s, on %s in the last %s.", subject, side, unit.show(line.Value), point.Figure(unit), domain.Count(point.N, "item"), spanOf(line.Minutes))
	return func(tx *store.Tx, a *filter.Automation) error {
		if a.State.Alarm, a.State.Last = "", now.UTC(); past {
			a.State.Alarm, a.State.Count = said.Text, a.State.Count+1
		}
		return m.tell(tx, *a, said)
	}, nil
}

// watchedFigure gives an alert's figure, and what it is of. For failures, that is the kind of step that is worst off: an agent's many tools would hide its own.
func watchedFigure(r store.Reader, e domain.Evaluator, c domain.Criterion, line filter.Line, p store.Period) (worst Point, subject string, _ error) {
	var figures [3]tally
	if e.ID != 0 {
		err := r.EachLiveScore(e, p, figures[0].add)
		if subject = fmt.Sprintf("“%s”, by %s,", c.Name, e.Name); e.Name == c.Name {
			subject = "“" + c.Name + "”"
		}
		return figures[0].point(c.Rubric), subject, err
	}
	err := r.EachCall(p, func(call store.Call) { figures[slices.Index(kinds, call.Kind)].addCall(call) })
	for at, figure := range figures {
		if point := figure.point(yesNo); point.N >= line.Fewest && (worst.N == 0 || line.Above == (*point.Value > *worst.Value)) {
			worst, subject = point, fmt.Sprintf("The share of %ss that fail", kinds[at])
		}
	}
	return worst, subject, err
}

func spanOf(minutes int) string {
	n, unit := minutes, "minute"
	if minutes%(24*60) == 0 {
		n, unit = minutes/(24*60), "day"
	} else if minutes%60 == 0 {
		n, unit = minutes/60, "hour"
	}
	if n == 1 {
		return unit
	}
	return domain.Count(n, unit)
}
