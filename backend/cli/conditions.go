package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/workspace"
)

// conditionFlags choose items by their text and metadata.
type conditionFlags struct {
	in, contains, matches, raw string
	metadata                   []string
	longer, shorter            int
}

func (f *conditionFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.metadata, "metadata", nil, "`ENTRY=VALUE`; may be repeated")
	flags.StringVar(&f.contains, "contains", "", "`TEXT`, in any letter case")
	flags.StringVar(&f.matches, "matches", "", "a regular `EXPRESSION`")
	flags.IntVar(&f.longer, "longer-than", 0, "so many `CHARACTERS`")
	flags.IntVar(&f.shorter, "shorter-than", 0, "so many `CHARACTERS`")
	flags.StringVar(&f.in, "in", "output", "the `FIELD` that those four look at: output, inputs.NAME, metadata.NAME, history, reference_output or any")
	flags.StringVar(&f.raw, "filter", "", "any other condition, as `JSON`")
}

func (f *conditionFlags) filter(cmd *cobra.Command) (chosen filter.Filter, _ error) {
	part, name, _ := strings.Cut(f.in, ".")
	field, known := map[string]filter.Field{"any": filter.Anything, "output": filter.Output, "reference_output": filter.Reference, "history": filter.History,
		"inputs": filter.Input, "metadata": filter.Metadata}[part]
	if !known || (name == "") == (field == filter.Input || field == filter.Metadata) {
		return chosen, wrongCall{errors.New("--in takes output, inputs.NAME, metadata.NAME, history, reference_output or any.")}
	}
	for flag, condition := range []struct {
		op    filter.Op
		value domain.Value
	}{{filter.Contains, domain.TextValue(f.contains)}, {filter.Matches, domain.TextValue(f.matches)},
		{filter.LongerThan, domain.NumberValue(float64(f.longer))}, {filter.ShorterThan, domain.NumberValue(float64(f.shorter))}} {
		if cmd.Flags().Changed([]string{"contains", "matches", "longer-than", "shorter-than"}[flag]) {
			chosen.All = append(chosen.All, filter.Filter{Field: field, Name: name, Op: condition.op, Value: condition.value})
		}
	}
	for _, pair := range f.metadata {
		entry, value, ok := strings.Cut(pair, "=")
		if chosen.All = append(chosen.All, filter.Operand{Field: filter.Metadata, Name: entry}.Is(domain.TextValue(value))); !ok {
			return chosen, wrongCall{errors.New("--metadata takes ENTRY=VALUE.")}
		}
	}
	if f.raw != "" {
		var more filter.Filter
		decoder := json.NewDecoder(strings.NewReader(f.raw))
		if decoder.DisallowUnknownFields(); decoder.Decode(&more) != nil {
			return chosen, wrongCall{errors.New(`--filter takes JSON, such as {"field": "output", "op": "contains", "value": "sorry"}.`)}
		}
		chosen.All = append(chosen.All, more)
	}
	return chosen, nil
}

// trafficFlags adds the flags that choose live traffic, and gives what reads them.
func trafficFlags(cmd *cobra.Command) func(context.Context, *workspace.Benchmark) (filter.Filter, error) {
	var f conditionFlags
	f.add(cmd)
	target := cmd.Flags().String("target", "", "only this `prompt:NAME` or agent:NAME")
	step := cmd.Flags().String("step", "", "only this `KIND`: completion, trace or tool")
	scores := cmd.Flags().StringArray("score", nil, "`EVALUATOR=ANSWER`, or <=NUMBER or >=NUMBER; CRITERION/EVALUATOR where the name is not enough; may be repeated")
	return func(ctx context.Context, b *workspace.Benchmark) (filter.Filter, error) {
		chosen, err := f.filter(cmd)
		if kind := domain.StepKind(*step); kind == domain.Completion || kind == domain.Trace || kind == domain.Tool {
			chosen.All = append(chosen.All, filter.OfKind(kind))
		} else if kind != "" {
			return chosen, wrongCall{errors.New("--step takes completion, trace or tool.")}
		}
		if *target != "" {
			parsed, invalid := domain.ParseTarget(*target)
			maker, unread := b.Read(ctx).Maker(parsed)
			chosen.All, err = append(chosen.All, filter.Operand{Field: filter.Target}.Is(domain.TextValue(string(maker.Target)))), cmp.Or(err, invalid, unread)
		}
		for _, text := range *scores {
			condition, invalid := scoreCondition(ctx, b, text)
			chosen.All, err = append(chosen.All, condition), cmp.Or(err, invalid)
		}
		return chosen, err
	}
}

func scoreCondition(ctx context.Context, b *workspace.Benchmark, text string) (f filter.Filter, _ error) {
	name, answer, found := strings.Cut(text, "=")
	if f.Op = filter.Is; !found || answer == "" {
		return f, wrongCall{errors.New("--score takes EVALUATOR=ANSWER, such as judge=no or 'quality<=2'.")}
	} else if rest, atMost := strings.CutSuffix(name, "<"); atMost {
		name, f.Op = rest, filter.AtMost
	} else if rest, atLeast := strings.CutSuffix(name, ">"); atLeast {
		name, f.Op = rest, filter.AtLeast
	}
	e, err := evaluatorAt(ctx, b, name)
	if err != nil {
		return f, err
	}
	c, err := b.Read(ctx).Criterion(e.CriterionID)
	if f.Operand = (filter.Operand{Field: filter.Score, Version: e.InUse.ID}); err != nil {
		return f, err
	}
	if f.Value, err = c.Parse(answer); err != nil {
		return f, domain.Errorf(domain.Invalid, "That is not an answer to %q: %w.", c.Name, err)
	} else if tags := f.Value.Tags(); c.Type == domain.MultiSelect && len(tags) == 1 {
		f.Op, f.Value = filter.HasTag, domain.TextValue(tags[0])
	}
	return f, nil
}

// evaluatorAt finds EVALUATOR, or CRITERION/EVALUATOR.
func evaluatorAt(ctx context.Context, b *workspace.Benchmark, path string) (domain.Evaluator, error) {
	e, err := b.Read(ctx).EvaluatorNamed("", path)
	if criterion, name, found := strings.Cut(path, "/"); found && err != nil {
		return b.Read(ctx).EvaluatorNamed(criterion, name)
	}
	return e, err
}
