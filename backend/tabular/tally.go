package tabular

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"assize/backend/domain"
)

const (
	// A rating or a category is at most this many bytes long, and a guessed tag this many words.
	shortAnswer = 40
	tagWords    = 4
)

// tally is what the answers to a criterion that does not exist yet have in
// common. It takes the same room however many it has seen.
type tally struct {
	name string
	// chosen is the type that the user picked, if any.
	chosen domain.Type

	count, yesNos, numbers int
	fractions              bool
	fractionalScore        bool
	labelled               bool
	low, high              float64

	lists, severalTags, wordyTag, long bool
	// distinct and tags stop growing just past domain.MaxAnswers.
	distinct, tags spellings
}

// spellings keeps the first spelling of each name, in the order seen.
type spellings struct {
	names []string
	seen  map[string]bool
}

func (s *spellings) overflowed() bool { return len(s.names) > domain.MaxAnswers }

func (s *spellings) add(name string) {
	if s.overflowed() || s.seen[domain.NameKey(name)] {
		return
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[domain.NameKey(name)], s.names = true, append(s.names, strings.TrimSpace(name))
}

func (t *tally) add(v domain.Value, role Role) {
	if v == domain.None {
		return
	}
	text := v.Text()
	t.count++
	t.labelled, t.long = t.labelled || role == RoleLabel, t.long || len(text) > shortAnswer
	// Most answers repeat, and a repeat has no new tags.
	if key := domain.Excerpt(text, excerptLength); key != text || !t.distinct.seen[domain.NameKey(key)] {
		t.distinct.add(key)
		t.addTags(asList(v))
	}
	if _, ok := domain.ParseYesNo(text); ok {
		t.yesNos++
	}
	t.addNumber(v, role)
}

func (t *tally) addNumber(v domain.Value, role Role) {
	n, ok := asNumber(v).Number()
	if text := v.Text(); !ok && len(text) <= shortAnswer {
		n, ok = domain.ParseNumber(text)
	}
	if !ok {
		return
	}
	if t.numbers++; t.numbers == 1 {
		t.low, t.high = n, n
	}
	t.low, t.high = min(t.low, n), max(t.high, n)
	if n != math.Trunc(n) {
		t.fractions, t.fractionalScore = true, t.fractionalScore || role == RoleScore
	}
}

func (t *tally) addTags(v domain.Value) {
	var tags []string
	if strings.HasPrefix(string(v), "[") {
		tags, t.lists = v.Tags(), true
	} else if t.tags.overflowed() {
		return
	} else if none, _ := (domain.Rubric{Type: domain.MultiSelect}).Check(v); none == domain.None {
		tags = domain.SplitTags(v.Text())
	}
	t.severalTags = t.severalTags || len(tags) > 1
	for _, tag := range tags {
		t.wordyTag = t.wordyTag || len(strings.Fields(tag)) > tagWords
		t.tags.add(domain.Excerpt(tag, excerptLength))
	}
}

// entry defines the criterion, or says why the answers do not settle it. slips is set where some of them do not fit it.
func (t *tally) entry() (_ domain.CriterionEntry, slips bool, _ error) {
	e := domain.CriterionEntry{Name: t.name, Type: t.chosen}
	var err error
	if e.Type == "" {
		if e.Type, err = t.guess(); err != nil {
			return e, false, err
		}
	}
	switch e.Type {
	case domain.YesNo:
		slips = t.yesNos < t.count
	case domain.Number:
		slips = t.numbers < t.count
	case domain.Scale:
		slips = t.numbers < t.count || t.fractions
		e.Min, e.Max, err = t.levels()
	case domain.MultiSelect:
		e.Options = slices.SortedFunc(slices.Values(t.tags.names), func(a, b string) int { return cmp.Compare(domain.NameKey(a), domain.NameKey(b)) })
		if t.tags.overflowed() {
			err = invalid("The answers to %q have more than %d different tags. Choose the type text for it.", t.name, domain.MaxAnswers)
		}
	}
	if err != nil {
		return e, false, err
	}
	e.Question = defaultQuestion(e)
	_, err = e.Criterion()
	return e, slips, err
}

func (t *tally) guess() (domain.Type, error) {
	const otherwise = "choose a type for it in the preview, or define it in a criteria file (--criteria)"
	switch {
	case t.count == 0:
		return "", invalid("Nothing in the file shows what type of criterion %q is. Create it first, or %s.", t.name, otherwise)
	case t.yesNos == t.count:
		return domain.YesNo, nil
	case t.numbers == t.count && (t.fractionalScore || !t.labelled && t.high-t.low >= domain.MaxAnswers):
		return domain.Number, nil
	case t.lists:
		return domain.MultiSelect, nil
	// A few odd values among ratings are slips, and are reported as such.
	case 2*t.numbers >= t.count && t.numbers >= t.yesNos:
		return domain.Scale, nil
	case 2*t.yesNos >= t.count:
		return domain.YesNo, nil
	case t.severalTags && !t.wordyTag && !t.tags.overflowed():
		return domain.MultiSelect, nil
	case t.distinct.overflowed() || (t.long || t.wordyTag) && 2*len(t.distinct.names) > t.count:
		return domain.Text, nil
	}
	return "", invalid("The answers to %q are words that Assize cannot tell good from bad by: %s. Say which is which (--means WORD=yes), "+
		"or have them be tags or text.",
		t.name, quoted(t.distinct.names[:min(len(t.distinct.names), 6)]))
}

func (t *tally) levels() (low, high *int, err error) {
	from, to := math.Floor(t.low), math.Ceil(t.high)
	switch {
	case t.numbers == 0 || from >= 1 && to <= 5:
		from, to = 1, 5
	case from == to:
		from, to = min(from, 1), max(to, 1)
	}
	if to-from >= domain.MaxAnswers || max(-from, to) > math.MaxInt32 {
		return nil, nil, invalid("The answers to %q run from %g to %g, which is too wide for a scale. Correct them, or choose the type number.", t.name, t.low, t.high)
	}
	return new(int(from)), new(int(to)), nil
}

// defaultQuestion stands in until the user writes one.
func defaultQuestion(e domain.CriterionEntry) string {
	name := strings.ReplaceAll(e.Name, "_", " ")
	switch {
	case strings.HasSuffix(name, "?") && strings.Contains(name, " "):
		return name
	case e.Type == domain.YesNo:
		return fmt.Sprintf("Does the output meet the criterion “%s”?", name)
	case e.Type == domain.Scale:
		return fmt.Sprintf("How does the output rate on “%s”, from %d (worst) to %d (best)?", name, *e.Min, *e.Max)
	case e.Type == domain.MultiSelect:
		return fmt.Sprintf("Which “%s” tags apply to the output?", name)
	case e.Type == domain.Number:
		return fmt.Sprintf("What does the output measure on “%s”?", name)
	}
	return fmt.Sprintf("What is there to say about the output under “%s”?", name)
}
