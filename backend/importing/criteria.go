package importing

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assize/backend/domain"
	"assize/backend/store"
	"assize/backend/tabular"
)

const maxCriteriaFile = 10 << 20

// ReadCriteria reads a criteria file: a JSON list of domain.CriterionEntry.
func ReadCriteria(src tabular.Source) ([]domain.Criterion, error) {
	if src.Size > maxCriteriaFile {
		return nil, domain.Errorf(domain.Invalid, "%s is larger than the 10 MB that a criteria file can have. Is it the file of items?", src.Name)
	}
	var entries []domain.CriterionEntry
	text, err := io.ReadAll(transform.NewReader(io.NewSectionReader(src.Data, 0, src.Size), unicode.BOMOverride(encoding.UTF8Validator)))
	if err == nil {
		err = placed(json.Unmarshal(text, &entries), text)
	}
	if err != nil {
		return nil, domain.Errorf(domain.Invalid,
			`%s is not a list of criteria (%w). Save it as UTF-8, in the form [{"name": "correct", "type": "yes_no", "question": "..."}].`, src.Name, err)
	}
	var criteria []domain.Criterion
	for _, entry := range entries {
		criterion, err := entry.Criterion()
		if err != nil {
			return nil, domain.Errorf(domain.Invalid, "%s: %w", src.Name, err)
		}
		if indexOf(criteria, criterion.Name) >= 0 {
			return nil, domain.Errorf(domain.Invalid, "%s defines %q twice. Remove one.", src.Name, criterion.Name)
		}
		criteria = append(criteria, criterion)
	}
	return criteria, nil
}

// placed gives a fault in JSON its line, and words it without Go's types.
func placed(err error, text []byte) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s cannot be a JSON %s", line(wrong.Offset), cmp.Or(domain.WrongMember(wrong), "this"), wrong.Value)
	}
	return err
}

func indexOf(criteria []domain.Criterion, name string) int {
	return slices.IndexFunc(criteria, func(c domain.Criterion) bool { return domain.NameKey(c.Name) == domain.NameKey(name) })
}

// overlay lays a criteria file over the stored criteria. A rubric that a
// criterion has had before is passed over, so that importing again undoes no edit.
func overlay(r store.Reader, given []domain.Criterion) ([]domain.Criterion, error) {
	criteria, err := r.Criteria()
	if err != nil {
		return nil, err
	}
	for _, c := range given {
		at := indexOf(criteria, c.Name)
		if at < 0 {
			criteria = append(criteria, c)
			continue
		}
		had, err := r.HadRubric(criteria[at].ID, c.Rubric)
		if err != nil {
			return nil, err
		}
		if !had {
			criteria[at].Rubric = c.Rubric
		}
	}
	return criteria, nil
}

// publishCriteria stores the new and the revised criteria, and fills in their ids and versions.
func (p *publication) publishCriteria() error {
	for i, c := range p.criteria {
		if c.ID == 0 {
			// Start at the newest version that a label names, so that later edits come after it.
			c.Version = p.newestVersion[domain.NameKey(c.Name)]
			added, err := p.tx.AddCriterion(c)
			if err != nil {
				return err
			}
			p.criteria[i], p.result.Criteria = added, append(p.result.Criteria, c.Name)
			continue
		}
		stored, err := p.tx.Criterion(c.ID)
		if err != nil {
			return err
		}
		if stored.Version != c.Version || stored.Name != c.Name {
			return domain.Errorf(domain.Conflict, "The criterion %q was edited during the import, so nothing was imported. Try again.", c.Name)
		}
		if p.criteria[i], err = p.tx.ReviseCriterion(stored, c.Rubric); err != nil {
			return err
		}
	}
	return nil
}
