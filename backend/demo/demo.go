// Package demo holds the demo benchmark: a made-up shop's support bot, under two prompt versions.
package demo

import (
	_ "embed"
	"strings"

	"assize/backend/tabular"
)

// The demo's names, and what it says of itself.
const (
	Name    = "Support bot demo"
	Dataset = "Support chats"
	About   = "This demo is made up. A language model wrote its questions and answers, and its labels are model-labelled: no person gave them."
)

var (
	//go:embed items.jsonl
	items string
	//go:embed criteria.json
	criteria string
)

// Items is the demo's items with their labels. It has no scores.
func Items() tabular.Source { return source("items.jsonl", items) }

// Criteria is the demo's criteria file.
func Criteria() tabular.Source { return source("criteria.json", criteria) }

func source(name, text string) tabular.Source {
	return tabular.Source{Name: name, Data: strings.NewReader(text), Size: int64(len(text))}
}
