package tabular

import (
	"slices"
	"strings"

	"assize/backend/domain"
)

// mostWords is how many of a criterion's own words a user is asked about.
const mostWords = 20

// Meaning says which answer one of the user's own words stands for.
type Meaning struct {
	// Criterion is empty for all.
	Criterion string `json:"criterion"`
	Word      string `json:"word"`
	// Answer is yes, no or a level. It is empty for no answer at all.
	Answer string `json:"answer"`
}

// Words are those of a criterion's answers that need a Meaning, or have one.
type Words struct {
	Criterion string   `json:"criterion"`
	Words     []string `json:"words"`
	// Choices are the answers that they could stand for.
	Choices []string `json:"choices"`
}

// ParseMeaning reads WORD=ANSWER.
func ParseMeaning(text string) (Meaning, error) {
	at := strings.LastIndex(text, "=")
	if at <= 0 {
		return Meaning{}, invalid(`--means %q does not say what a word stands for. Write it like "Fully attributable=yes".`, text)
	}
	return Meaning{Word: text[:at], Answer: text[at+1:]}, nil
}

// translate gives the answer that a word stands for, and notes the word if it is no answer by itself.
func (c *criteria) translate(criterion string, value domain.Value) domain.Value {
	if !value.IsText() || c.words == nil && c.meanings == nil {
		return value
	}
	word, key := value.Text(), domain.NameKey(criterion)
	known, exists := c.byName[key]
	if len(word) > 2*shortAnswer || exists && known.Type != domain.YesNo && known.Type != domain.Scale {
		return value
	}
	at := slices.IndexFunc(c.meanings, func(m Meaning) bool {
		return domain.NameKey(m.Word) == domain.NameKey(word) && (m.Criterion == "" || domain.NameKey(m.Criterion) == key)
	})
	if c.words != nil {
		if c.words[key] == nil {
			c.words[key] = &vocabulary{name: criterion}
			c.spoken = append(c.spoken, c.words[key])
		}
		c.words[key].hear(word, at >= 0, known.Rubric)
	}
	if at < 0 {
		return value
	}
	return domain.TextValue(c.meanings[at].Answer)
}

// vocabulary is the own words that one criterion's answers have.
type vocabulary struct {
	name       string
	all, plain spellings
}

func (v *vocabulary) hear(word string, explained bool, known domain.Rubric) {
	if key := domain.NameKey(word); v.plain.seen[key] || v.all.seen[key] || key == "" || v.all.overflowed() {
		return
	}
	_, yesNo := domain.ParseYesNo(word)
	_, number := domain.ParseNumber(word)
	_, unfit := known.Check(domain.TextValue(word))
	if explained || known.Type == "" && !yesNo && !number || known.Type != "" && unfit != nil {
		v.all.add(word)
	} else {
		v.plain.add(word)
	}
}

// asked lists the words to ask about. created has the criteria that the file would make.
func (c *criteria) asked(created []domain.CriterionEntry) []Words {
	all := []Words{}
	for _, v := range c.spoken {
		w := Words{Criterion: v.name, Words: v.all.names, Choices: []string{"Yes", "No"}}
		at := slices.IndexFunc(created, func(e domain.CriterionEntry) bool { return domain.NameKey(e.Name) == domain.NameKey(v.name) })
		if len(w.Words) == 0 || len(w.Words) > mostWords || at >= 0 && created[at].Type != domain.YesNo && created[at].Type != domain.Scale {
			continue
		}
		known, exists := c.byName[domain.NameKey(v.name)]
		if at >= 0 && len(v.plain.names) > 0 {
			// Its other answers have settled its type.
			known, _ = created[at].Criterion()
			exists = true
		}
		if !exists {
			known.Rubric = domain.Rubric{Type: domain.Scale, Min: 1, Answers: make([]domain.Answer, max(len(w.Words), 5))}
		} else if known.Type == domain.Scale {
			w.Choices = nil
		}
		for level := 0; level < len(known.Answers) && known.Type == domain.Scale; level++ {
			w.Choices = append(w.Choices, known.LevelValue(level).Text())
		}
		all = append(all, w)
	}
	return all
}

// nameLevels has a new scale keep the words that were all of its answers, as its levels' names.
func (c *criteria) nameLevels(e *domain.CriterionEntry) {
	v := c.words[domain.NameKey(e.Name)]
	if e.Type != domain.Scale || v == nil || len(v.plain.names) > 0 {
		return
	}
	levels := make([]string, *e.Max-*e.Min+1)
	for _, word := range v.all.names {
		if n, ok := domain.ParseNumber(c.translate(e.Name, domain.TextValue(word)).Text()); ok && int(n) >= *e.Min && int(n) <= *e.Max && levels[int(n)-*e.Min] == "" {
			levels[int(n)-*e.Min] = word
		}
	}
	for len(levels) > 2 && levels[len(levels)-1] == "" {
		levels = levels[:len(levels)-1]
	}
	if !slices.Contains(levels, "") {
		e.Levels, e.Max = levels, new(*e.Min+len(levels)-1)
	}
}
