package tabular

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"assize/backend/domain"
)

// notesHeader heads the last column of an export, and marks the file as one.
const notesHeader = "assize.notes"

// rowNotes is what a row's cells cannot say, kept in a column of its own so
// that they stay plain to read. Most rows need none. Columns go by their headers.
type rowNotes struct {
	Criteria  []domain.CriterionEntry `json:"criteria,omitempty"`
	Target    domain.RecordTarget     `json:"target,omitempty"`
	Synthetic bool                    `json:"synthetic,omitempty"`
	// JSON lists the cells that hold a number, a list or the like, and not text.
	JSON []string `json:"json,omitempty"`
	// Absent and Present list the blank cells that mean the opposite of what their role makes of a blank.
	Absent  []string               `json:"absent,omitempty"`
	Present []string               `json:"present,omitempty"`
	Answers map[string]answerNotes `json:"answers,omitempty"`
}

// answerNotes is what decides whether a label or score counts in a headline figure, and a label's note.
type answerNotes struct {
	Note      string      `json:"note,omitempty"`
	NotBlind  bool        `json:"not_blind,omitempty"`
	Pick      domain.Pick `json:"pick,omitempty"`
	Decision  bool        `json:"decision,omitempty"`
	Tuned     bool        `json:"tuned,omitempty"`
	Abstained bool        `json:"abstained,omitempty"`
	Stale     bool        `json:"stale,omitempty"`
}

func (n rowNotes) absent(column, text string) bool {
	return text == "" && slices.Contains(n.Absent, column)
}
func (n rowNotes) present(column string) bool { return slices.Contains(n.Present, column) }

func (n rowNotes) value(column, text string) domain.Value {
	if slices.Contains(n.JSON, column) {
		if v := jsonValue(text); v != domain.None || text == "null" {
			return v
		}
	}
	return domain.TextValue(text)
}

func (n rowNotes) label(c Column, text string) domain.RecordLabel {
	notes := n.Answers[c.Name]
	label := domain.RecordLabel{Criterion: c.Criterion, Annotator: c.By, Value: answerIn(text), Note: notes.Note, Pick: notes.Pick, Decision: notes.Decision}
	if notes.NotBlind {
		label.Blind = new(false)
	}
	return label
}

func (n rowNotes) score(c Column, text string) domain.RecordScore {
	notes := n.Answers[c.Name]
	return domain.RecordScore{Criterion: c.Criterion, Evaluator: c.By, Value: answerIn(text), Abstained: notes.Abstained, Tuned: notes.Tuned, Stale: notes.Stale}
}

func answerIn(cell string) domain.Value {
	if blank(cell) {
		return domain.None
	}
	return domain.TextValue(cell)
}

// exportColumns finds the columns of an export that belong to others, and so take no role of their own.
type exportColumns struct {
	hasNotes bool
	notes    int
	// besides holds the positions of each score's rationale and error, and each label's note, or -1.
	besides map[int][2]int
	held    map[int]bool
}

func findExportColumns(header []string) exportColumns {
	e := exportColumns{notes: slices.Index(header, notesHeader), besides: map[int][2]int{}}
	e.hasNotes, e.held = e.notes >= 0, map[int]bool{e.notes: true}
	for at, name := range header {
		if role, answerer := explicitRole(name); role == RoleScore {
			rationale, failure := slices.Index(header, "rationale."+answerer), slices.Index(header, "error."+answerer)
			e.besides[at], e.held[rationale], e.held[failure] = [2]int{rationale, failure}, true, true
		} else if note := slices.Index(header, "note."+answerer); role == RoleLabel && note >= 0 {
			e.besides[at], e.held[note] = [2]int{note, -1}, true
		}
	}
	return e
}

// exact reports whether the file is an export, whose text is read back to the letter.
func (e exportColumns) exact() bool       { return e.hasNotes }
func (e exportColumns) holds(at int) bool { return e.held[at] }

func (e exportColumns) beside(at int) (words, failure int) {
	if beside, found := e.besides[at]; found {
		return beside[0], beside[1]
	}
	return -1, -1
}

func (e exportColumns) notesOf(row tableRow) (notes rowNotes, err error) {
	if text := row.cell(e.notes); !blank(text) && json.Unmarshal([]byte(text), &notes) != nil {
		return notes, spot{row.place, notesHeader}.errorf("the cell is not as Assize wrote it. Clear it, or export the file again.")
	}
	return notes, nil
}

var negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)

// needsGuard reports whether a spreadsheet could take the text for a formula.
// It looks past apostrophes, so that those of the text itself survive unguard.
func needsGuard(text string) bool {
	text = strings.TrimLeft(text, "' \t\r\n")
	return text != "" && strings.IndexByte("=+-@", text[0]) >= 0 && !negativeNumber.MatchString(text)
}

func guard(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

func unguard(cell string) string {
	if needsGuard(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
