package tabular

import (
	"fmt"
	"slices"
	"strings"

	"assize/backend/domain"
)

// The headers of an assignment's columns, but for those of inputs and criteria.
const (
	HistoryHeader   = "History"
	ToolCallsHeader = "Tool calls"
	OutputHeader    = "Output"
	ReferenceHeader = "Reference output"
	GoldenHeader    = "Golden response"
	NoteHeader      = "Note"
	UnclearHeader   = "Question unclear"
	KeyHeader       = "Assize key"
)

// InstructionsTitle opens an assignment's other sheet, and gives away a CSV file that was saved from it.
const InstructionsTitle = "Instructions for labelling"

const (
	inputPrefix  = "Input: "
	answerPrefix = "Answer: "
)

var fixedHeaders = []string{HistoryHeader, ToolCallsHeader, OutputHeader, ReferenceHeader, GoldenHeader, NoteHeader, UnclearHeader, KeyHeader}

// InputHeader heads the column of one of an item's inputs.
func InputHeader(name string) string { return inputPrefix + name }

// AnswerHeaders heads each criterion's column with its name, or with "Answer: " and
// its name where that could pass for another column, or in a CSV file for a formula.
// It takes no account of the items, since the reader does not have them.
func AnswerHeaders(criteria []domain.Criterion) []string {
	headers, taken := make([]string, len(criteria)), map[string]bool{}
	for i, c := range criteria {
		name := tidy(c.Name)
		if misleads(name) {
			name = answerPrefix + name
		}
		// Two names can differ in their spaces alone.
		headers[i] = name
		for n := 2; taken[headerKey(headers[i])]; n++ {
			headers[i] = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[headerKey(headers[i])] = true
	}
	return headers
}

func misleads(name string) bool {
	key := headerKey(name)
	return key == "" || strings.ContainsAny(key[:1], "=+-@") ||
		strings.HasPrefix(key, headerKey(inputPrefix)) || strings.HasPrefix(key, headerKey(answerPrefix)) ||
		slices.ContainsFunc(fixedHeaders, func(fixed string) bool { return headerKey(fixed) == key })
}

var dropSpaces = strings.NewReplacer(" ", "", "_", "")

// headerKey is what is left of a header however it is retyped.
func headerKey(header string) string { return dropSpaces.Replace(domain.NameKey(tidy(header))) }

// headed lists the positions of the cells that are this header.
func (r tableRow) headed(header string) (positions []int) {
	key := headerKey(header)
	for at, cell := range r.cells {
		// A long cell is an item's text, and not worth tidying.
		if len(cell) <= len(header)+domain.MaxName && headerKey(cell) == key {
			positions = append(positions, at)
		}
	}
	return positions
}
