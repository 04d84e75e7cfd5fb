package importing

import (
	"cmp"
	"slices"

	"assize/backend/domain"
	"assize/backend/fit"
	"assize/backend/judge"
	"assize/backend/portable"
)

// unpackEvaluators puts the file's version in use only if it is new here, so that importing again undoes no choice.
func (u *unpacking) unpackEvaluators() error {
	known, err := u.tx.AllVersions()
	if err != nil {
		return err
	}
	for _, c := range u.file.Criteria {
		for _, e := range c.Evaluators {
			for i, v := range e.Versions {
				if _, err := u.unpackVersion(portable.Ref{Criterion: c.Name, Evaluator: e.Name, Version: v.Number}); err != nil {
					return err
				} else if _, unpacked := u.unpacked[&e.Versions[i]]; !unpacked {
					return domain.Errorf(domain.Invalid, "It defines version %d of %q twice. Remove one.", v.Number, e.Name)
				}
			}
			id, err := u.unpackVersion(portable.Ref{Criterion: c.Name, Evaluator: e.Name, Version: e.InUse})
			if err == nil && !slices.ContainsFunc(known, func(v domain.Version) bool { return v.ID == id }) {
				err = u.use(id)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *unpacking) use(versionID int64) error {
	v, e, _, err := u.tx.VersionInContext(versionID)
	if e.InUse = v; err != nil {
		return err
	}
	return u.tx.SaveEvaluator(e)
}

func (u *unpacking) find(ref portable.Ref) (portable.Evaluator, *portable.Version, error) {
	for _, c := range u.file.Criteria {
		for _, e := range c.Evaluators {
			at := slices.IndexFunc(e.Versions, func(v portable.Version) bool { return v.Number == ref.Version })
			if at >= 0 && ref.Version > 0 && domain.NameKey(c.Name) == domain.NameKey(ref.Criterion) && domain.NameKey(e.Name) == domain.NameKey(ref.Evaluator) {
				return e, &e.Versions[at], nil
			}
		}
	}
	return portable.Evaluator{}, nil, portable.Undefined(ref)
}

// unpackVersion gives a version's id, having stored it after those that it reads.
func (u *unpacking) unpackVersion(ref portable.Ref) (int64, error) {
	e, given, err := u.find(ref)
	if id, begun := u.unpacked[given]; err != nil || id != 0 {
		return id, err
	} else if begun {
		return 0, domain.Errorf(domain.Invalid, `In it, %v reads its own scores. Correct its "reads".`, ref)
	}
	u.unpacked[given] = 0
	reads := make([]int64, len(given.Reads))
	for i, source := range given.Reads {
		if reads[i], err = u.unpackVersion(source); err != nil {
			return 0, err
		}
	}
	design, err := given.Stored(reads)
	if err = cmp.Or(err, checkDesign(design), checkKind(e.Kind, design)); err != nil {
		return 0, domain.Errorf(domain.Invalid, "In %v: %w", ref, err)
	}
	v, err := u.storeVersion(ref, e, domain.Version{Number: given.Number, Name: given.Name, Tuned: given.Tuned, Validated: given.Validated, Design: design})
	u.unpacked[given] = v.ID
	return v.ID, err
}

func (u *unpacking) storeVersion(ref portable.Ref, given portable.Evaluator, wanted domain.Version) (v domain.Version, err error) {
	c := u.criteria[indexOf(u.criteria, ref.Criterion)]
	e, err := u.tx.EvaluatorNamed(c.Name, given.Name)
	if domain.KindOf(err) == domain.NotFound {
		e = domain.Evaluator{CriterionID: c.ID, Kind: given.Kind, Sent: given.Sent, Archived: given.Archived, InUse: wanted}
		if e.Name, err = domain.CleanName("the evaluator", given.Name); err == nil {
			e, err = u.tx.AddEvaluator(e)
		}
		v = e.InUse
		u.added.Evaluators++
	} else if err == nil {
		var versions []domain.Version
		versions, err = u.tx.Versions(e.ID)
		at := slices.IndexFunc(versions, func(v domain.Version) bool { return v.Number == wanted.Number })
		switch wanted.EvaluatorID = e.ID; {
		case err != nil:
		case e.Kind != given.Kind || at >= 0 && domain.JSON(versions[at].Design) != domain.JSON(wanted.Design):
			err = errDiffers("%v", ref)
		case at >= 0:
			return versions[at], nil
		default:
			v, err = u.tx.AddVersion(wanted)
		}
	}
	if v.Validated = wanted.Validated; err != nil {
		return v, err
	}
	u.added.Versions++
	return v, u.tx.SaveVersionNotes(v)
}

func checkKind(kind domain.EvaluatorKind, d domain.Design) error {
	fits := map[domain.EvaluatorKind]bool{
		domain.JudgeKind: d.Judge != nil && d.Code == nil, domain.CodeKind: d.Code != nil && d.Judge == nil && d.Fit == nil,
		domain.TrainedKind: d.Fit != nil && d.Code == nil, domain.ClientKind: !d.Runs(),
	}
	if !fits[kind] {
		return domain.Errorf(domain.Invalid, `Its "judge", "code" and "fit" are not those of an evaluator of the kind %q. Correct the kind, or them.`, kind)
	}
	return nil
}

// checkDesign runs nothing. It goes by the design alone, since an old version need not suit today's criterion.
func checkDesign(d domain.Design) (err error) {
	if d.Judge != nil {
		_, err = judge.Compile(*d.Judge)
	}
	if err == nil && d.Code != nil {
		r := domain.Rubric{Type: domain.YesNo}
		if d.Code.Result == domain.Float {
			r = domain.Rubric{Type: domain.Scale, Answers: make([]domain.Answer, len(d.Code.Thresholds)+1)}
		}
		_, err = d.Code.Clean(r)
	}
	if err == nil && d.Fit != nil {
		r := domain.Rubric{Type: domain.YesNo}
		for _, head := range d.Fit.Heads {
			if head.Tag != "" {
				r.Type, r.Answers = domain.MultiSelect, append(r.Answers, domain.Answer{Name: head.Tag})
			} else if len(head.Cuts) > 1 {
				r.Type, r.Answers = domain.Scale, make([]domain.Answer, len(head.Cuts)+1)
			}
		}
		err = fit.Check(r, *d.Fit)
	}
	return err
}

// orderScores puts each score after those that its version reads, since their arrival would make it stale.
func (u *unpacking) orderScores() (err error) {
	id := func(score domain.RecordScore) int64 {
		version, failure := u.versionOf(score)
		err = cmp.Or(err, failure)
		return version.ID
	}
	for _, e := range u.entries {
		slices.SortStableFunc(e.scores, func(a, b domain.RecordScore) int { return cmp.Compare(id(a), id(b)) })
	}
	return err
}
