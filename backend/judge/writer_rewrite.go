package judge

import (
	"context"
	"slices"
	"strings"

	"assize/backend/domain"
)

const (
	mostRules = 3
	// mostMeanings keeps a reply short. Of a longer scale, only the ends are described.
	mostMeanings                                          = 7
	noteCharacters, guidanceCharacters, meaningCharacters = 240, 400, 160
)

type rewriteDraft struct {
	Notes    []string          `json:"notes"`
	Guidance string            `json:"guidance"`
	Meanings map[string]string `json:"meanings"`
}

// Rewrite returns a copy of a judge with up to four more notes, and meanings for levels
// or tags that lack one. It only ever adds, and adds nothing that is there already. Guidance
// is a note too, since a note is kept from the cases that it was drawn from. It reads up to 8 lessons.
func (w Writer) Rewrite(ctx context.Context, spec domain.Judge, lessons []Lesson) (domain.Judge, error) {
	j, err := Compile(spec)
	if err != nil {
		return domain.Judge{}, err
	}
	return write(ctx, w, j, lessons, rewriteTask(j.rubric), func(d rewriteDraft, b briefing) (domain.Judge, bool) {
		var cases []string
		for _, at := range b.shown {
			cases = append(cases, lessons[at].Case)
		}
		slices.Sort(cases)
		d = d.usable(b)
		better := spec
		better.Rubric, better.Notes = d.rubric(j.rubric), d.notes(spec, slices.Compact(cases))
		better.Examples, better.Checks = slices.Clone(spec.Examples), slices.Clone(spec.Checks)
		return better, d.Guidance != "" || len(d.Notes) > 0
	})
}

func rewriteTask(r domain.Rubric) task {
	text := "Work out how the people decide, and teach it to the judge. It will judge other items, " +
		"so write general rules, and name no item, person, thing or topic from above. Answer in JSON, with:\n" +
		`"notes": 1 to 3 different rules that would prevent the judge's mistakes. Each is one sentence of at most 25 words, and says when to give which answer.` + "\n" +
		`"guidance": one or two new sentences that tell the judge what to look at, and what to ignore.`
	properties := []property{{"notes", listSchema(textSchema(noteCharacters), 1, mostRules)}, {"guidance", textSchema(guidanceCharacters)}}
	var (
		labels   []string
		meanings []property
	)
	for _, level := range undescribed(r) {
		labels = append(labels, domain.JSON(labelOf(r, level)))
		meanings = append(meanings, property{labelOf(r, level), textSchema(meaningCharacters)})
	}
	if meanings != nil {
		text += "\n" + `"meanings": for each of ` + strings.Join(labels, ", ") + ", when the judge should give it, in at most 15 words."
		properties = append(properties, property{"meanings", objectSchema(meanings...)})
	}
	return task{
		wanted: "general rules for the judge",
		text:   text,
		tokens: 360 + 50*len(meanings),
		view:   closeView,
		schema: func(int) schema { return objectSchema(properties...) },
	}
}

// undescribed lists the positions of the answers to ask a meaning for. Yes and no
// get none: their question defines them, and a small model describes responses that say yes or no.
func undescribed(r domain.Rubric) (levels []int) {
	if r.Type == domain.YesNo {
		return nil
	}
	for level, answer := range r.Answers {
		isEnd := level == 0 || level == len(r.Answers)-1
		if answer.Meaning == "" && (r.Type != domain.Scale || len(r.Answers) <= mostMeanings || isEnd) {
			levels = append(levels, level)
		}
	}
	return levels[:min(len(levels), mostMeanings)]
}

func labelOf(r domain.Rubric, level int) string {
	if r.Type == domain.Scale {
		return string(r.LevelValue(level))
	}
	return r.Answers[level].Name
}

// usable keeps the texts that are finished and general.
func (d rewriteDraft) usable(b briefing) rewriteDraft {
	keep := func(text string, limit int) string {
		if text = tidy(text, limit); len(wordsOf(text)) > 0 && b.general(text) {
			return text
		}
		return ""
	}
	kept := rewriteDraft{Guidance: keep(d.Guidance, guidanceCharacters), Meanings: map[string]string{}}
	for _, note := range d.Notes {
		if note = keep(note, noteCharacters); note != "" && len(b.shown) > 0 {
			kept.Notes = append(kept.Notes, note)
		}
	}
	for label, meaning := range d.Meanings {
		kept.Meanings[label] = keep(meaning, meaningCharacters)
	}
	return kept
}

func (d rewriteDraft) rubric(r domain.Rubric) domain.Rubric {
	r.Answers = slices.Clone(r.Answers)
	said := distinct{}
	for _, level := range undescribed(r) {
		label := labelOf(r, level)
		said.add(label)
		said.add(r.Answers[level].Name)
		if said.add(d.Meanings[label]) {
			r.Answers[level].Meaning = d.Meanings[label]
		}
	}
	return r
}

func (d rewriteDraft) notes(spec domain.Judge, cases []string) []domain.Note {
	notes, said := slices.Clone(spec.Notes), distinct{}
	for _, note := range spec.Notes {
		said.add(note.Text)
	}
	add := func(text string, room int) {
		if len(notes) < min(MaxNotes, len(spec.Notes)+room) && said.add(text) {
			notes = append(notes, domain.Note{Text: text, Cases: slices.Clone(cases)})
		}
	}
	for _, text := range d.Notes {
		add(text, mostRules)
	}
	old := oneLine(spec.Rubric.Guidance)
	if guidance := strings.TrimSpace(strings.TrimPrefix(d.Guidance, old)); !strings.Contains(old, guidance) {
		add(guidance, mostRules+1)
	}
	return notes
}
