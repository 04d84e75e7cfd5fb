package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"assize/backend/checks"
	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/workspace"
)

func targetFlag(cmd *cobra.Command, target *domain.Target, usage string) {
	cmd.Flags().Func("target", usage+": prompt:NAME or agent:NAME", func(text string) (err error) {
		*target, err = domain.ParseTarget(text)
		return err
	})
}

type codeFlags struct {
	cmd                           *cobra.Command
	file, check, result, embedder string
	settings                      []string
	target                        domain.Target
	thresholds                    []float64
	lowerIsBetter                 bool
}

var codeFlagNames = []string{"code", "check", "set", "result", "target", "threshold", "lower-is-better", "embedder"}

func (f *codeFlags) addTo(cmd *cobra.Command, excluded ...string) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.file, "code", "", "a `FILE` of code: .py or .js")
	flags.StringVar(&f.check, "check", "", "the `NAME` of a ready-made check, in place of code")
	flags.StringArrayVar(&f.settings, "set", nil, "a setting of the check, as `NAME=VALUE`; may be repeated")
	flags.StringVar(&f.result, "result", "", "the `TYPE` that the code returns: boolean or float (default what it is seen to return)")
	targetFlag(cmd, &f.target, "score only the items of this `TARGET`")
	flags.Float64SliceVar(&f.thresholds, "threshold", nil, "the `NUMBER` from which a float is a yes, or one for each step of a scale")
	flags.BoolVar(&f.lowerIsBetter, "lower-is-better", false, "a float meets a threshold by being at most that")
	flags.StringVar(&f.embedder, "embedder", "", "the Ollama `MODEL` behind "+domain.SimilarityVariable)
	cmd.MarkFlagsMutuallyExclusive("code", "check")
	for _, name := range codeFlagNames {
		for _, other := range excluded {
			cmd.MarkFlagsMutuallyExclusive(name, other)
		}
	}
}

func (f *codeFlags) given() bool { return slices.ContainsFunc(codeFlagNames, f.cmd.Flags().Changed) }

func readCode(path string) (language domain.Language, source string, err error) {
	if language = map[string]domain.Language{".py": domain.Python, ".js": domain.JavaScript}[strings.ToLower(filepath.Ext(path))]; language == "" {
		return "", "", wrongCall{fmt.Errorf("The name of %s must end in .py or .js.", path)}
	}
	source, err = readText(path, "code")
	return language, source, err
}

// apply changes a draft where a flag was given.
func (f *codeFlags) apply(ctx context.Context, b *workspace.Benchmark, d defining.CodeDraft) (_ defining.CodeDraft, err error) {
	code := &d.Code
	if f.file != "" {
		code.Check = nil
		if code.Language, code.Source, err = readCode(f.file); err != nil {
			return d, err
		}
	}
	if f.check != "" {
		template, err := checks.Named(f.check)
		if err != nil {
			return d, err
		}
		code.Check, code.Result, code.LowerIsBetter = &domain.Check{Name: template.Name}, template.Result, template.LowerIsBetter && f.thresholds != nil
	}
	for _, setting := range f.settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok || code.Check == nil {
			return d, wrongCall{errors.New("--set takes NAME=VALUE, and is for a ready-made check. See `assize evaluators checks`.")}
		}
		code.Check.Settings = append(code.Check.Settings, domain.Field{Name: name, Value: domain.TextValue(value)})
	}
	if f.thresholds != nil {
		code.Thresholds, code.Result = f.thresholds, cmp.Or(code.Result, domain.Float)
	}
	code.Target = *cmp.Or(ifGiven(f.cmd, "target", f.target), &code.Target)
	code.LowerIsBetter = *cmp.Or(ifGiven(f.cmd, "lower-is-better", f.lowerIsBetter), &code.LowerIsBetter)
	if d.Embedder, code.Result = cmp.Or(f.embedder, d.Embedder), cmp.Or(domain.ResultType(f.result), code.Result); f.file != "" && f.result == "" {
		code.Result, err = defining.ResultOf(ctx, b.Scorer, d)
	}
	if err == nil && f.thresholds != nil && (code.Result != domain.Float || d.CriterionID == 0) {
		err = wrongCall{errors.New("--threshold turns a float into a criterion's answer. Give --criterion and code that returns a float, or leave it out.")}
	}
	return d, err
}

// draft is a new evaluator's, which stands alone if no criterion is named.
func (f *codeFlags) draft(ctx context.Context, b *workspace.Benchmark, name, criterion string) (defining.CodeDraft, error) {
	d := defining.CodeDraft{Name: name}
	if criterion != "" {
		c, err := b.Read(ctx).CriterionNamed(criterion)
		if d.CriterionID = c.ID; err != nil {
			return d, err
		}
	}
	return f.apply(ctx, b, d)
}

func (f *codeFlags) edit(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator) (domain.Evaluator, error) {
	d, err := defining.DraftOf(e)
	if err == nil {
		d, err = f.apply(ctx, b, d)
	}
	if err != nil {
		return e, err
	}
	return defining.SaveCode(ctx, b.Scorer, d)
}

func (s *session) tryCommand() *cobra.Command {
	var flags codeFlags
	cmd := &cobra.Command{Use: "try", Short: "Run code on a sample of the items, and store nothing", Args: cobra.NoArgs}
	criterion := cmd.Flags().String("criterion", "", "the `CRITERION` that it would answer")
	most := cmd.Flags().Uint("sample", 10, fmt.Sprintf("how many items, up to %d", defining.SampleSize))
	flags.addTo(cmd)
	cmd.MarkFlagsOneRequired("code", "check")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		d, err := flags.draft(ctx, b, "", *criterion)
		if err != nil {
			return err
		}
		ids, err := defining.Sample(ctx, b.Store, d.CriterionID, d.Code.Target)
		all := []defining.Tried{}
		for ids = ids[:min(uint(len(ids)), *most)]; err == nil && len(all) < len(ids); {
			var more []defining.Tried
			more, err = defining.TryCode(ctx, b.Scorer, d, ids[len(all):])
			all = append(all, more...)
		}
		if err != nil {
			return err
		}
		if slices.ContainsFunc(all, func(t defining.Tried) bool { return t.Error != "" }) {
			err = errors.New("The code failed on some of the items.")
		}
		return errors.Join(err, s.print(all, "%s", table("ITEM\tVALUE\tMS\tRATIONALE OR ERROR\tPRINTED", all, func(t defining.Tried) []any {
			return []any{cmp.Or(t.SourceID, fmt.Sprint("#", t.ItemID)), cmp.Or(string(t.Value), map[bool]string{true: "abstained", false: "error"}[t.Abstained]),
				fmt.Sprintf("%.1f", 1000*t.Seconds), cmp.Or(t.Error, t.Rationale), domain.Excerpt(t.Printed, 80)}
		})))
	})
	return cmd
}

func (s *session) checksCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "checks [NAME]", Short: "List the ready-made checks and their settings, or print one as starter code", Args: cobra.MaximumNArgs(1)}
	language := cmd.Flags().String("language", string(domain.Python), "the starter code's `LANGUAGE`: python or javascript")
	cmd.RunE = action(func(_ context.Context, args []string) error {
		if len(args) > 0 {
			source, _, err := checks.Write(domain.Check{Name: args[0]}, domain.Language(domain.NameKey(*language)))
			if err != nil {
				return err
			}
			return s.print(map[string]string{"source": source}, "%s", strings.TrimSpace(source))
		}
		return s.print(checks.All(), "%s", table("CHECK\tRESULT\tWHAT IT SAYS\tSETTINGS", checks.All(), func(t checks.Template) []any {
			var settings []string
			for _, setting := range t.Settings {
				settings = append(settings, setting.Name+"="+string(setting.Default))
			}
			return []any{t.Name, t.Result, t.Summary, strings.Join(settings, " ")}
		}))
	})
	return cmd
}
