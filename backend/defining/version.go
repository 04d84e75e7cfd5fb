package defining

import (
	"context"
	"strings"

	"assize/backend/domain"
	"assize/backend/scoring"
	"assize/backend/store"
)

// VersionEdit changes what is said of a version. An empty text takes that away.
type VersionEdit struct {
	Name *string `json:"name,omitempty"`
	// Validated is the reason for trusting it without labels in this benchmark.
	Validated *string `json:"validated,omitempty" maxLength:"2000"`
}

// EditVersion applies an edit.
func EditVersion(ctx context.Context, st *store.Store, id int64, edit VersionEdit) (v domain.Version, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		var criterion domain.Criterion
		if v, _, criterion, err = tx.VersionInContext(id); err != nil {
			return err
		}
		if v.Name = strings.TrimSpace(given(edit.Name, v.Name)); v.Name != "" {
			if _, err := domain.CleanName("the version", v.Name); err != nil {
				return err
			}
		}
		if edit.Validated != nil {
			v.Validated = nil
		}
		if reason := strings.TrimSpace(given(edit.Validated, "")); reason != "" {
			v.Validated = &domain.Validation{Reason: reason, CriterionVersion: criterion.Version}
			if v.Validated.Digest, err = scoring.LatestDigest(tx.Reader, v.Design); err != nil {
				return err
			}
		}
		return tx.SaveVersionNotes(v)
	})
	return v, err
}
