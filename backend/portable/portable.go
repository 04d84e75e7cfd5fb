// Package portable is the form of a portable benchmark: one JSON file that has names
// wherever the database has ids, so that it means the same on any computer.
package portable

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"iter"

	"assize/backend/domain"
)

// Format tells the file from any other JSON. FormatVersion rises whenever an earlier Assize would misread it.
const (
	Format        = "assize-benchmark"
	FormatVersion = 1
)

// File is all of a portable benchmark but its items, which are streamed.
type File struct {
	Format   string      `json:"format"`
	Version  int         `json:"version"`
	About    string      `json:"about,omitempty"`
	Criteria []Criterion `json:"criteria,omitempty"`
	Slices   []Slice     `json:"slices,omitempty"`
	Prompts  []Prompt    `json:"prompts,omitempty"`
	// Models has the digest that each model had when it was last seen.
	Models   map[string]string `json:"models,omitempty"`
	Datasets []string          `json:"datasets,omitempty"`
	Runs     []Run             `json:"runs,omitempty"`
}

// Criterion is an entry of criteria.json, with its evaluators.
type Criterion struct {
	domain.CriterionEntry
	Version    int         `json:"version"`
	Slice      string      `json:"slice,omitempty"`
	Evaluators []Evaluator `json:"evaluators,omitempty"`
}

// Evaluator is as in domain. InUse is a version's number.
type Evaluator struct {
	Name     string               `json:"name"`
	Kind     domain.EvaluatorKind `json:"kind"`
	Sent     bool                 `json:"sent,omitempty"`
	Archived bool                 `json:"archived,omitempty"`
	InUse    int                  `json:"in_use"`
	Versions []Version            `json:"versions"`
}

// Version is as in domain.
type Version struct {
	Number    int                `json:"number"`
	Name      string             `json:"name,omitempty"`
	Tuned     bool               `json:"tuned,omitempty"`
	Validated *domain.Validation `json:"validated,omitempty"`
	Design
}

// Slice is a filter.Saved. In and Out are the items that its function or question has sorted, with the model of that Digest.
type Slice struct {
	Name     string `json:"name"`
	Archived bool   `json:"archived,omitempty"`
	Filter   Filter `json:"filter,omitzero"`
	Design
	Digest string   `json:"digest,omitempty"`
	In     []string `json:"in,omitempty"`
	Out    []string `json:"out,omitempty"`
}

// Prompt is a domain.Maker. Its versions are numbered from 1.
type Prompt struct {
	Target     domain.Target `json:"target"`
	Criteria   []string      `json:"criteria,omitempty"`
	Evaluators []Ref         `json:"evaluators,omitempty"`
	Versions   []Template    `json:"versions,omitempty"`
}

// Run is as in domain. Its outputs are the items of the dataset with its name.
type Run struct {
	Name          string           `json:"name"`
	Source        domain.RunSource `json:"source"`
	CasesFrom     string           `json:"cases_from,omitempty"`
	Target        domain.Target    `json:"target,omitempty"`
	PromptVersion int              `json:"prompt_version,omitempty"`
	Evaluators    []Ref            `json:"evaluators,omitempty"`
	Archived      bool             `json:"archived,omitempty"`
	Cases         []Case           `json:"cases,omitempty"`
}

// Case is one thing that a run was to answer: the items that ask it, and its output or error if it has one.
type Case struct {
	Items  []string `json:"items"`
	Output string   `json:"output,omitempty"`
	Error  string   `json:"error,omitempty"`
}

// Write writes the file with a value on each line, and its items last.
func (f File) Write(w io.Writer, items iter.Seq2[domain.Record, error]) error {
	f.Format, f.Version = Format, FormatVersion
	// A bufio.Writer keeps its first error for Flush.
	out, separator, closing := bufio.NewWriter(w), ",\n  \"items\": [\n    ", "\n}\n"
	_, _ = out.Write(bytes.TrimSuffix(indented(f, ""), []byte("\n}")))
	for record, err := range items {
		if err != nil {
			return err
		}
		// Left in, these would change in every item whenever another version is put in use.
		for i := range record.Scores {
			record.Scores[i].Superseded, record.Scores[i].Tuned = false, false
		}
		record.Criteria = nil
		_, _ = out.WriteString(separator)
		_, _ = out.Write(indented(record, "    "))
		separator, closing = ",\n    ", "\n  ]\n}\n"
	}
	_, _ = out.WriteString(closing)
	return out.Flush()
}

func indented(value any, margin string) []byte {
	var out bytes.Buffer
	// domain.JSON is always valid.
	_ = json.Indent(&out, []byte(domain.JSON(value)), margin, "  ")
	return out.Bytes()
}
