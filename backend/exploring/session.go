package exploring

import (
	"cmp"
	"context"
	"slices"
	"time"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// WantedSessions chooses those with a step in a period that passes a filter.
type WantedSessions struct {
	Filter filter.Filter `json:"filter" required:"false"`
	From   time.Time     `json:"from"`
	// To is left out for all that has come since From.
	To   time.Time `json:"to,omitzero" required:"false"`
	Most int       `json:"most" minimum:"1" maximum:"1000"`
}

// SessionRow is a session, cut short for a table.
type SessionRow struct {
	Session string        `json:"session"`
	Time    time.Time     `json:"time"`
	Steps   int           `json:"steps"`
	Failed  int           `json:"failed"`
	Target  domain.Target `json:"target"`
	// Input is how it began, and Output how it ended.
	Input  string `json:"input"`
	Output string `json:"output"`
	// Scores has each evaluator version's lowest, of the steps and the whole.
	Scores   map[int64]Assessment `json:"scores"`
	Labelled bool                 `json:"labelled"`
}

// SessionList is the latest first.
type SessionList struct {
	Rows []SessionRow `json:"rows"`
	// Pick goes with any label that is given in one of them.
	Pick domain.Pick `json:"pick" enum:"random,hand,score"`
}

// Sessions lists them.
func Sessions(ctx context.Context, st *store.Store, wanted WantedSessions) (SessionList, error) {
	rows := []SessionRow{}
	err := st.Snapshot(ctx, func(r store.Reader) error {
		names, err := r.LatestSessions(wanted.Filter, wanted.From, cmp.Or(wanted.To, time.Now().AddDate(1, 0, 0)), wanted.Most)
		if err != nil {
			return err
		}
		var ends, all []int64
		owned := make([][]int64, len(names))
		for i, name := range names {
			steps, wholes, err := placesOf(r, name)
			if err != nil {
				return err
			}
			outer := store.Outermost(steps)
			ends, owned[i] = append(ends, outer[0].ItemID, outer[len(outer)-1].ItemID), store.ItemIDs(slices.Concat(steps, wholes[:min(len(wholes), 1)]))
			rows, all = append(rows, SessionRow{Session: name, Time: steps[len(steps)-1].Time, Steps: len(steps), Scores: map[int64]Assessment{},
				Failed: len(slices.DeleteFunc(slices.Clone(steps), func(p store.Place) bool { return !p.Failed }))}), append(all, owned[i]...)
		}
		items, err1 := r.Items(ends)
		answers, err2 := answersInUse(r, all)
		for i := 0; i < len(rows) && cmp.Or(err1, err2) == nil; i++ {
			rows[i].fill(items[2*i], items[2*i+1], owned[i], answers)
		}
		return cmp.Or(err1, err2)
	})
	chosen, invalid := st.Read(ctx).Expand(wanted.Filter.Sorted(nil))
	return SessionList{rows, chosen.Pick()}, cmp.Or(err, invalid)
}

// placesOf gives a session's steps, and the items that stand for its whole. Where retention has left only those, they are its steps.
func placesOf(r store.Reader, session string) (steps, wholes []store.Place, err error) {
	if steps, err = r.StepsOf(session, store.LongestSession); err == nil {
		wholes, err = r.WholeSessions(session)
	}
	if len(steps) == 0 && len(wholes) == 0 {
		err = cmp.Or(err, domain.Errorf(domain.NotFound, "There is no session %q. Retention may have removed it.", domain.Excerpt(session, 60)))
	} else if len(steps) == 0 {
		steps, wholes = wholes[:1], wholes[1:]
	}
	return steps, wholes, err
}

func answersInUse(r store.Reader, ids []int64) (map[int64]Answers, error) {
	evaluators, err := r.ActiveEvaluators()
	if err != nil {
		return nil, err
	}
	versions := make([]int64, len(evaluators))
	for i, e := range evaluators {
		versions[i] = e.InUse.ID
	}
	return answersOf(r, ids, versions)
}

func (row *SessionRow) fill(first, last domain.Item, ids []int64, answers map[int64]Answers) {
	if row.Target, row.Input = last.Target, inputExcerpt(first.Content); last.Output != nil {
		row.Output = domain.Excerpt(*last.Output, excerptLength)
	}
	for _, id := range ids {
		for _, truth := range answers[id].Truth {
			row.Labelled = row.Labelled || truth.Value != domain.None
		}
		for version, score := range answers[id].Scores {
			if lowest, has := row.Scores[version]; !has || lower(score.Value, lowest.Value) {
				row.Scores[version] = score
			}
		}
	}
}

// lower puts no before yes, more tags before fewer, and any answer before none.
func lower(a, b domain.Value) bool {
	x, isNumber := a.Number()
	y, _ := b.Number()
	return a != domain.None && (b == domain.None || a == domain.No || isNumber && x < y || len(a.Tags()) > len(b.Tags()))
}

// SessionStep is one step with all that was said of it.
type SessionStep struct {
	store.Place
	Item domain.Item `json:"item"`
	Answers
}

// Session is a conversation, or an agent's work.
type Session struct {
	// Steps are oldest first. Cut is set where there may be earlier ones.
	Steps []SessionStep `json:"steps"`
	Cut   bool          `json:"cut"`
	// Wholes are the items that have stood for all of it, the latest first. Current is set where that one still does.
	Wholes  []store.Place `json:"wholes"`
	Current bool          `json:"current"`
}

// ReadSession reads one.
func ReadSession(ctx context.Context, st *store.Store, name string) (s Session, _ error) {
	err := st.Snapshot(ctx, func(r store.Reader) error {
		steps, wholes, err := placesOf(r, name)
		items, err1 := r.Items(store.ItemIDs(steps))
		answers, err2 := answersInUse(r, store.ItemIDs(steps))
		for i, item := range items {
			s.Steps = append(s.Steps, SessionStep{steps[i], item, answers[item.ID]})
		}
		if s.Cut, s.Wholes = len(steps) == store.LongestSession, wholes; len(wholes) > 0 {
			whole, _, err3 := r.Conversation(name)
			s.Current, err = whole.Said() == wholes[0].Said, cmp.Or(err, err3)
		}
		return cmp.Or(err, err1, err2)
	})
	return s, err
}
