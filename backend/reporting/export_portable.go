package reporting

import (
	"cmp"
	"io"
	"slices"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/portable"
)

// packing fills in a portable file.
type packing struct {
	export
	file  portable.File
	names *portable.Names
}

func (e export) writePortable(w io.Writer) (err error) {
	p := packing{export: e}
	if p.names, err = e.Names(e.ids); err != nil {
		return err
	}
	for _, pack := range []func() error{p.packFacts, p.packCriteria, p.packSlices, p.packPrompts, p.packRuns, p.names.Err} {
		if err := pack(); err != nil {
			return err
		}
	}
	records, _, err := e.records(true)
	if err != nil {
		return err
	}
	return p.file.Write(w, records)
}

func (p *packing) packFacts() (err error) {
	if p.file.About, err = p.About(); err != nil {
		return err
	}
	if p.file.Models, err = p.LastDigests(); err != nil {
		return err
	}
	datasets, err := p.Datasets()
	for _, d := range datasets {
		items, err := p.Count(filter.And(p.chosen, filter.InDataset(d.ID)))
		if err != nil {
			return err
		}
		if !p.choice.NoData && (items > 0 || d.Items == 0) {
			p.file.Datasets = append(p.file.Datasets, d.Name)
		}
	}
	return err
}

func (p *packing) packCriteria() error {
	for _, c := range p.criteria {
		packed := portable.Criterion{CriterionEntry: c.Entry(), Version: c.Version, Slice: p.names.Slices.Name(c.SliceID)}
		evaluators, err := p.EvaluatorsOf(c.ID)
		if err != nil {
			return err
		}
		for _, e := range evaluators {
			versions, err := p.Versions(e.ID)
			if err != nil {
				return err
			}
			one := portable.Evaluator{Name: e.Name, Kind: e.Kind, Sent: e.Sent, Archived: e.Archived, InUse: e.InUse.Number}
			for _, v := range versions {
				one.Versions = append(one.Versions, portable.Version{Number: v.Number, Name: v.Name, Tuned: v.Tuned, Validated: v.Validated, Design: p.names.Design(v.Design)})
			}
			packed.Evaluators = append(packed.Evaluators, one)
		}
		p.file.Criteria = append(p.file.Criteria, packed)
	}
	return nil
}

func (p *packing) packSlices() error {
	saved, err := p.Slices()
	for _, s := range saved {
		packed := portable.Slice{Name: s.Name, Archived: s.Archived, Filter: p.names.Filter(s.Filter, p.aliases.of), Design: p.names.Design(s.Design)}
		if s.VersionID != 0 && len(p.ids) > 0 {
			if err := p.packSorted(s, &packed); err != nil {
				return err
			}
		}
		p.file.Slices = append(p.file.Slices, packed)
	}
	return err
}

func (p *packing) packSorted(s filter.Saved, packed *portable.Slice) error {
	member, abstained := filter.Operand{Field: filter.Member, Version: s.VersionID}, filter.Operand{Field: filter.Abstained, Version: s.VersionID}
	in, inErr := p.Select(filter.And(p.chosen, member.Is(domain.Yes)))
	out, outErr := p.Select(filter.And(p.chosen, filter.Filter{Any: []filter.Filter{member.Is(domain.No), abstained.Exists()}}))
	digests, err := p.ModelDigests(s.VersionID)
	if packed.In, packed.Out = p.names.Items.Names(in), p.names.Items.Names(out); len(digests) == 1 {
		packed.Digest = digests[0]
	}
	return cmp.Or(inErr, outErr, err)
}

func (p *packing) packPrompts() error {
	makers, err := p.Makers()
	for _, m := range makers {
		packed := portable.Prompt{Target: m.Target, Criteria: p.names.Criteria.Names(m.Criteria), Evaluators: p.names.Evaluators.Names(m.Evaluators)}
		for _, v := range m.Versions {
			packed.Versions = append(packed.Versions, portable.TemplateOf(v.Template))
		}
		if len(m.Criteria)+len(m.Evaluators)+len(m.Versions) > 0 {
			p.file.Prompts = append(p.file.Prompts, packed)
		}
	}
	return err
}

// packRuns takes only the runs that are exported whole. With some of its cases gone, a run could pass a gate that it fails.
func (p *packing) packRuns() error {
	runs, err := p.Runs()
	for _, run := range runs {
		needed, err := p.Select(filter.InDataset(run.DatasetID))
		asked, askedErr := p.AskedOf(run.ID)
		if err = cmp.Or(err, askedErr); err != nil {
			return err
		}
		packed := portable.Run{Name: run.Name, Source: run.Source, CasesFrom: p.names.Datasets.Name(run.CasesFrom), Target: run.Target,
			PromptVersion: run.PromptVersion, Evaluators: p.names.Evaluators.Names(run.Evaluators), Archived: run.Archived}
		for _, a := range asked {
			needed = append(needed, a.Alike...)
			packed.Cases = append(packed.Cases, portable.Case{Items: p.names.Items.Names(a.Alike), Output: p.names.Items.Name(a.OutputID), Error: a.Error})
		}
		if !p.choice.NoData && !slices.ContainsFunc(needed, func(id int64) bool { return !p.has(id) }) {
			p.file.Runs = append(p.file.Runs, packed)
		}
	}
	return err
}
