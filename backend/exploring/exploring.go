// Package exploring shows items with all that people and evaluators said of them.
package exploring

import (
	"context"
	"maps"
	"strings"

	"assize/backend/domain"
	"assize/backend/stats"
	"assize/backend/store"
)

// excerptLength is more characters than a table cell shows.
const excerptLength = 240

// Assessment is a score beside the ground truth.
type Assessment struct {
	domain.Score
	// Agreement runs from -1 to 1. It is absent without both answers, and for a stale score.
	Agreement *float64 `json:"agreement,omitempty"`
}

// Answers are what was said of one item.
type Answers struct {
	// Truth is keyed by criterion, and Scores by evaluator version.
	Truth  map[int64]domain.GroundTruth `json:"truth"`
	Scores map[int64]Assessment         `json:"scores"`
}

// Row is an item, cut short for a table.
type Row struct {
	ID        int64        `json:"id"`
	SourceID  string       `json:"source_id"`
	Split     domain.Split `json:"split" enum:"train,valid,test"`
	Synthetic bool         `json:"synthetic"`
	Input     string       `json:"input"`
	Output    *string      `json:"output,omitempty"`
	Answers
}

// Detail is a whole item.
type Detail struct {
	Item     domain.Item `json:"item"`
	Datasets []string    `json:"datasets"`
	// Labels holds each annotator's latest for each criterion.
	Labels []domain.Label `json:"labels"`
	Answers
}

// Rows reads the items that have the ids, in that order, with the scores of the versions.
func Rows(ctx context.Context, st *store.Store, ids, versionIDs []int64) ([]Row, error) {
	r := st.Read(ctx)
	items, err := r.Items(ids)
	if err != nil {
		return nil, err
	}
	answers, err := answersOf(r, ids, versionIDs)
	rows := make([]Row, len(items))
	for i, item := range items {
		rows[i] = Row{ID: item.ID, SourceID: item.SourceID, Split: item.Split, Synthetic: item.Synthetic, Input: inputExcerpt(item.Content), Answers: answers[item.ID]}
		if item.Output != nil {
			rows[i].Output = new(domain.Excerpt(*item.Output, excerptLength))
		}
	}
	return rows, err
}

// Item reads one item, with the scores of the versions.
func Item(ctx context.Context, st *store.Store, id int64, versionIDs []int64) (detail Detail, err error) {
	r, ids := st.Read(ctx), []int64{id}
	if detail.Item, err = r.Item(id); err != nil {
		return detail, err
	}
	datasets, err := r.DatasetsOf(ids)
	if err != nil {
		return detail, err
	}
	labels, err := r.LabelsOf(ids)
	if err != nil {
		return detail, err
	}
	answers, err := answersOf(r, ids, versionIDs)
	detail.Datasets, detail.Labels, detail.Answers = datasets[id], domain.Latest(labels[id]), answers[id]
	return detail, err
}

func answersOf(r store.Reader, ids, versionIDs []int64) (map[int64]Answers, error) {
	truth, err := r.TruthOf(ids)
	if err != nil {
		return nil, err
	}
	scores, err := r.ScoresOf(ids, versionIDs)
	if err != nil {
		return nil, err
	}
	criteria := map[int64]domain.Criterion{}
	for _, versionID := range versionIDs {
		if _, _, criteria[versionID], err = r.VersionInContext(versionID); err != nil {
			return nil, err
		}
	}
	all := map[int64]Answers{}
	for _, id := range ids {
		answers := Answers{Truth: map[int64]domain.GroundTruth{}, Scores: map[int64]Assessment{}}
		maps.Copy(answers.Truth, truth[id])
		for versionID, score := range scores[id] {
			assessment, c := Assessment{Score: score}, criteria[versionID]
			if value := truth[id][c.ID].Value; c.Type.HasKappa() && value != domain.None && score.Value != domain.None && !score.Stale {
				assessment.Agreement = new(stats.ItemAgreement(c.Rubric, value, score.Value))
			}
			answers.Scores[versionID] = assessment
		}
		all[id] = answers
	}
	return all, nil
}

// inputExcerpt is the start of what the output answers.
func inputExcerpt(c domain.Content) string {
	var parts []string
	for _, field := range c.Inputs {
		parts = append(parts, domain.Excerpt(field.Value.Text(), excerptLength))
	}
	if len(c.History) > 0 {
		parts = append(parts, domain.Excerpt(c.History[len(c.History)-1].Content, excerptLength))
	}
	return domain.Excerpt(strings.Join(parts, " · "), excerptLength)
}
