package portable

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
)

// Lines is a text that the file holds as a list of its lines, so that a diff shows which of them changed.
type Lines string

// MarshalJSON writes the list.
func (l Lines) MarshalJSON() ([]byte, error) {
	return []byte(domain.JSON(strings.Split(string(l), "\n"))), nil
}

// UnmarshalJSON reads the list, or a plain text.
func (l *Lines) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(l))
	}
	var lines []string
	err := json.Unmarshal(data, &lines)
	*l = Lines(strings.Join(lines, "\n"))
	return err
}

// Design is as in domain, but that its fit's signal "evaluator:N" is the score of the Nth of Reads.
type Design struct {
	Judge    *Judge      `json:"judge,omitempty"`
	Code     *Code       `json:"code,omitempty"`
	Embedder string      `json:"embedder,omitempty"`
	Reads    []Ref       `json:"reads,omitempty"`
	Fit      *domain.Fit `json:"fit,omitempty"`
}

// Judge is as in domain.
type Judge struct {
	domain.Judge
	Instructions Lines `json:"instructions"`
}

// Code is as in domain.
type Code struct {
	domain.Code
	Source Lines `json:"source"`
}

// Design names what a design reads.
func (n *Names) Design(d domain.Design) Design {
	out := Design{Embedder: d.Embedder}
	if d.Judge != nil {
		out.Judge = &Judge{*d.Judge, Lines(d.Judge.Instructions)}
	}
	if d.Code != nil {
		out.Code = &Code{*d.Code, Lines(d.Code.Source)}
	}
	out.Fit = renumbered(d.Fit, func(id int64) int64 {
		ref := n.Versions.Name(id)
		if !slices.Contains(out.Reads, ref) {
			out.Reads = append(out.Reads, ref)
		}
		return int64(slices.Index(out.Reads, ref) + 1)
	})
	return out
}

// Stored is the inverse of Names.Design, given the ids of its Reads.
func (d Design) Stored(reads []int64) (out domain.Design, err error) {
	if out.Embedder = d.Embedder; d.Judge != nil {
		out.Judge = new(d.Judge.Judge)
		out.Judge.Instructions = string(d.Judge.Instructions)
	}
	if d.Code != nil {
		out.Code = new(d.Code.Code)
		out.Code.Source = string(d.Code.Source)
	}
	out.Fit = renumbered(d.Fit, func(place int64) int64 {
		if place < 1 || place > int64(len(reads)) {
			err = domain.Errorf(domain.Invalid, `Its fit has the signal "%s%d", and "reads" has no such entry. Add it, or remove the term.`, domain.SourcePrefix, place)
			return 0
		}
		return reads[place-1]
	})
	return out, err
}

// renumbered is a copy of a fit, with another number in each signal that is a score.
func renumbered(f *domain.Fit, number func(int64) int64) *domain.Fit {
	if f == nil {
		return nil
	}
	out := &domain.Fit{Heads: slices.Clone(f.Heads), Labels: f.Labels}
	for i := range out.Heads {
		terms := slices.Clone(out.Heads[i].Terms)
		for j, term := range terms {
			for _, source := range domain.SourcesOf([]string{term.Signal}) {
				terms[j].Signal = fmt.Sprint(domain.SourcePrefix, number(source)) + strings.TrimPrefix(term.Signal, fmt.Sprint(domain.SourcePrefix, source))
			}
		}
		out.Heads[i].Terms = terms
	}
	return out
}

// Template is as in domain.
type Template struct {
	domain.Template
	Messages []Turn `json:"messages"`
}

// Turn is as in domain.
type Turn struct {
	Role    string `json:"role"`
	Content Lines  `json:"content,omitempty"`
}

// TemplateOf converts a template.
func TemplateOf(t domain.Template) Template {
	out := Template{Template: t}
	for _, turn := range t.Messages {
		out.Messages = append(out.Messages, Turn{turn.Role, Lines(turn.Content)})
	}
	return out
}

// Stored is the inverse of TemplateOf.
func (t Template) Stored() domain.Template {
	t.Template.Messages = nil
	for _, turn := range t.Messages {
		t.Template.Messages = append(t.Template.Messages, domain.Turn{Role: turn.Role, Content: string(turn.Content)})
	}
	return t.Template
}
