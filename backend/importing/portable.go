package importing

import (
	"context"
	"slices"

	"assize/backend/domain"
	"assize/backend/portable"
	"assize/backend/store"
	"assize/backend/tabular"
)

// Added counts a portable benchmark's parts, other than criteria and items.
type Added struct {
	Evaluators int `json:"evaluators"`
	Versions   int `json:"versions"`
	Slices     int `json:"slices"`
	Prompts    int `json:"prompts"`
	Runs       int `json:"runs"`
}

// Contents is what a file holds, if it is a portable benchmark.
type Contents struct {
	Portable bool `json:"portable"`
	Criteria int  `json:"criteria"`
	Items    int  `json:"items"`
	Added
}

// ContentsOf looks into a file, and needs no benchmark.
func ContentsOf(src tabular.Source) (c Contents, err error) {
	if c.Portable = tabular.IsPortable(src); !c.Portable {
		return c, nil
	}
	file, items, err := tabular.ReadPortable(src)
	c.Criteria, c.Items, c.Slices, c.Prompts, c.Runs = len(file.Criteria), items, len(file.Slices), len(file.Prompts), len(file.Runs)
	for _, criterion := range file.Criteria {
		for _, e := range criterion.Evaluators {
			c.Evaluators, c.Versions = c.Evaluators+1, c.Versions+len(e.Versions)
		}
	}
	return c, err
}

// importPortable only ever adds. Where the file and the benchmark mean different things by one name, it refuses.
func importPortable(ctx context.Context, st *store.Store, req Request) (Result, error) {
	if req.Dataset != "" || req.Target != "" || req.Criteria != nil || req.namesColumns() {
		return Result{}, domain.Errorf(domain.Invalid, "%s is a portable benchmark, which says itself what each part is. Import it on its own, with no options.", req.Source.Name)
	}
	file, _, err := tabular.ReadPortable(req.Source)
	if err != nil {
		return Result{}, err
	}
	criteria, err := portableCriteria(st.Read(ctx), file)
	if err != nil {
		return Result{}, req.refusal(err)
	}
	req.portable = &file
	return bringIn(ctx, st, req, criteria, tabular.PortableRows(req.Source, criteria))
}

func (req Request) namesColumns() bool {
	return len(req.Plan.Columns) > 0 || req.Choices != nil && domain.JSON(req.Choices) != domain.JSON(tabular.Choices{Reading: req.Choices.Reading})
}

func (req Request) refusal(err error) error {
	if kind := domain.KindOf(err); err != nil && kind != domain.Internal {
		return domain.Errorf(kind, "Nothing of %s was imported. %w", req.Source.Name, err)
	}
	return err
}

func errDiffers(what string, args ...any) error {
	return domain.Errorf(domain.Conflict, "It and this benchmark differ on "+what+". Import it into a new benchmark, or rename one of the two.", args...)
}

// portableCriteria lists the stored criteria, and then the file's new ones. One that has been edited here since stays as it is.
func portableCriteria(r store.Reader, file portable.File) ([]domain.Criterion, error) {
	criteria, err := r.Criteria()
	if err != nil {
		return nil, err
	}
	var named []domain.Criterion
	for _, given := range file.Criteria {
		c, err := given.Criterion()
		if err != nil {
			return nil, err
		} else if indexOf(named, c.Name) >= 0 {
			return nil, domain.Errorf(domain.Invalid, "It defines the criterion %q twice. Remove one.", c.Name)
		}
		c.Version, named = given.Version, append(named, c)
		if at := indexOf(criteria, c.Name); at < 0 {
			criteria = append(criteria, c)
		} else if had, err := r.HadRubric(criteria[at].ID, c.Rubric); err != nil {
			return nil, err
		} else if !had {
			return nil, errDiffers("the criterion %q", c.Name)
		}
	}
	return criteria, nil
}

// unpacking publishes what a portable benchmark has beyond items, labels and scores.
type unpacking struct {
	*publication
	file  *portable.File
	added *Added
	// runs are those that the benchmark had before, and limited the new criteria with the slices that they apply to.
	runs    []domain.Run
	limited map[int64]string
	// unpacked has the id of each of the file's versions, which is 0 while it waits for those that it reads.
	unpacked map[*portable.Version]int64
	names    *portable.Names
}

// withPortable adds to an import's steps: evaluators come before their scores, and the rest may name items.
func (p *publication) withPortable(steps ...func() error) []func() error {
	if p.request.portable == nil {
		return steps
	}
	p.result.Added = &Added{}
	u := &unpacking{publication: p, file: p.request.portable, added: p.result.Added, limited: map[int64]string{}, unpacked: map[*portable.Version]int64{}}
	return slices.Concat(u.refusing(u.unpackFacts, u.unpackCriteria, u.unpackEvaluators, u.orderScores), steps,
		u.refusing(u.readNames, u.unpackSlices, u.unpackLimits, u.unpackPrompts, u.unpackRuns))
}

func (u *unpacking) refusing(steps ...func() error) []func() error {
	for i, step := range steps {
		steps[i] = func() error { return u.request.refusal(step()) }
	}
	return steps
}

// unpackFacts leaves alone what the benchmark says of itself, and the digests that this computer has seen.
func (u *unpacking) unpackFacts() (err error) {
	if u.runs, err = u.tx.Runs(); err != nil {
		return err
	}
	if about, err := u.tx.About(); err != nil {
		return err
	} else if about == "" {
		u.request.About = u.file.About
	}
	seen, err := u.tx.LastDigests()
	for model, digest := range u.file.Models {
		if err == nil && seen[model] == "" {
			err = u.tx.SetDigest(model, digest)
		}
	}
	for _, name := range u.file.Datasets {
		if err == nil {
			err = u.addDataset(name)
		}
	}
	return err
}

func (u *unpacking) addDataset(name string) error {
	name, err := domain.CleanName("the dataset", name)
	if err != nil {
		return err
	}
	return u.tx.AddToDataset(name, nil)
}

func (u *unpacking) unpackCriteria() (err error) {
	for _, given := range u.file.Criteria {
		if c := &u.criteria[indexOf(u.criteria, given.Name)]; c.ID == 0 {
			if *c, err = u.tx.AddCriterion(*c); err != nil {
				return err
			}
			if u.result.Criteria = append(u.result.Criteria, c.Name); given.Slice != "" {
				u.limited[c.ID] = given.Slice
			}
		}
	}
	return nil
}
