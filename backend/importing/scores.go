package importing

import (
	"slices"

	"assize/backend/domain"
)

type versionKey struct {
	criterion, evaluator string
	number               int
}

// publishScores stores those of a row's scores that are new or changed.
func (p *publication) publishScores(e *entry) error {
	for _, given := range e.scores {
		if given.Empty() {
			continue
		}
		version, err := p.versionOf(given)
		if err != nil {
			return err
		}
		score := domain.Score{VersionID: version.ID, ItemID: e.ID, Verdict: given.Verdict, Error: given.Error,
			Stale: given.Stale, ModelDigest: given.ModelDigest, Time: given.Time}
		if score.Error != "" {
			score.Verdict = domain.Verdict{}
		}
		if e.known {
			stored, found, err := p.tx.Score(version.ID, e.ID)
			if err != nil {
				return err
			}
			// Assize's own scores, coming back in an export, are never replaced.
			if found && (version.Runs() || says(stored, score)) {
				continue
			}
			stored.VersionID, stored.ItemID = version.ID, e.ID
			p.journal.Scores = append(p.journal.Scores, stored)
		}
		// A portable benchmark has brought the very version that made its scores.
		if version.Runs() && p.request.portable == nil {
			return domain.Errorf(domain.Conflict,
				"%s, %s: the score is said to be from %q, which runs in this benchmark and did not make it. Rename the evaluator, or leave those scores out.",
				p.request.Source.Name, e.place, given.Evaluator)
		}
		if err := p.tx.PutScore(score); err != nil {
			return err
		}
		p.result.Scores++
	}
	return nil
}

func says(stored, given domain.Score) bool {
	return stored.Value == given.Value && stored.Error == given.Error && (given.Rationale == "" || stored.Rationale == given.Rationale)
}

// versionOf finds the version that a score belongs to, and makes it and its evaluator if need be.
func (p *publication) versionOf(score domain.RecordScore) (domain.Version, error) {
	key := versionKey{score.Criterion, score.Evaluator, max(score.Version, 1)}
	version, found := p.versions[key]
	if found {
		return version, nil
	}
	version, err := p.findVersion(key, score)
	p.versions[key] = version
	return version, err
}

func (p *publication) findVersion(key versionKey, score domain.RecordScore) (domain.Version, error) {
	wanted := domain.Version{Number: key.number, Tuned: score.Tuned}
	name, err := domain.CleanName("the evaluator", key.evaluator)
	if err != nil {
		return wanted, err
	}
	criterionID := p.criteria[indexOf(p.criteria, key.criterion)].ID
	evaluators, err := p.tx.EvaluatorsOf(criterionID)
	if err != nil {
		return wanted, err
	}
	at := slices.IndexFunc(evaluators, func(e domain.Evaluator) bool { return domain.NameKey(e.Name) == domain.NameKey(name) })
	if at < 0 {
		added, err := p.tx.AddEvaluator(domain.Evaluator{CriterionID: criterionID, Name: name, Kind: domain.ClientKind, InUse: wanted})
		return added.InUse, err
	}
	evaluator := evaluators[at]
	versions, err := p.tx.Versions(evaluator.ID)
	if err != nil {
		return wanted, err
	}
	if at := slices.IndexFunc(versions, func(v domain.Version) bool { return v.Number == key.number }); at >= 0 {
		return versions[at], nil
	}
	if evaluator.Kind != domain.ClientKind {
		return wanted, domain.Errorf(domain.Conflict,
			"%s has scores from version %d of %q, and this benchmark's evaluator of that name has no such version. Rename the evaluator, or leave those scores out.",
			p.request.Source.Name, key.number, name)
	}
	wanted.EvaluatorID = evaluator.ID
	if wanted, err = p.tx.AddVersion(wanted); err != nil || score.Superseded {
		return wanted, err
	}
	evaluator.InUse = wanted
	return wanted, p.tx.SaveEvaluator(evaluator)
}
