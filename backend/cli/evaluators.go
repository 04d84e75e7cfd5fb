package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"assize/backend/defining"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/workspace"
)

type listedEvaluator struct {
	Criterion string `json:"criterion"`
	domain.Evaluator
}

func (s *session) evaluatorsCommand() *cobra.Command {
	list := s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		evaluators, err := b.Read(ctx).Evaluators()
		if err != nil {
			return err
		}
		listed := make([]listedEvaluator, len(evaluators))
		for i, e := range evaluators {
			c, err := b.Read(ctx).Criterion(e.CriterionID)
			if err != nil {
				return err
			}
			listed[i] = listedEvaluator{c.Name, e}
		}
		return s.print(listed, "%s", table("CRITERION\tEVALUATOR\tKIND\tVERSION\tMODEL", listed, func(e listedEvaluator) []any {
			return []any{e.Criterion, marked(e.Name, e.Archived), e.Kind, e.InUse.Number, strings.Join(e.InUse.Models(), ", ")}
		}))
	})
	return listing("evaluators", "List, add and edit evaluators", list, s.addEvaluator(), s.editEvaluator(), s.versionsCommand(), s.compareCommand(),
		s.refitCommand(), s.patternsCommand(), s.contestCommand(), s.splitCommand(), s.tryCommand(), s.checksCommand())
}

type judgeFlags struct {
	criterion, host, model, instructions string
	rationaleFirst                       bool
}

func (f *judgeFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.criterion, "criterion", "", "the `CRITERION` that it answers")
	cmd.Flags().StringVar(&f.model, "model", "", "the `MODEL` that it runs on")
	hostFlag(cmd, &f.host)
	cmd.Flags().StringVar(&f.instructions, "instructions", "", "a `FILE` of mustache instructions (default written for you)")
	cmd.Flags().BoolVar(&f.rationaleFirst, "rationale-first", false, "reason before each verdict, which is slower")
}

var judgeFlagNames = []string{"host", "model", "instructions", "rationale-first"}

// readText is empty where no file was named. what is the flag that names it.
func readText(path, what string) (string, error) {
	if path == "" {
		return "", nil
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	}
	if err != nil {
		return "", domain.Errorf(domain.Invalid, "The %s cannot be read (%w). Check the path, and save the file as UTF-8.", what, err)
	}
	if strings.TrimSpace(string(data)) == "" {
		return "", domain.Errorf(domain.Invalid, "%s is empty. Write the %s in it, or leave out --%[2]s.", path, what)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n"), nil
}

func (f *judgeFlags) add(ctx context.Context, b *workspace.Benchmark, name string) (e domain.Evaluator, _ error) {
	if f.criterion == "" {
		return e, wrongCall{errors.New("Name the judge's criterion with --criterion.")}
	}
	c, err := b.Read(ctx).CriterionNamed(f.criterion)
	if err != nil {
		return e, err
	}
	wanted := defining.NewJudge{CriterionID: c.ID, Name: name, Host: f.host, Model: f.model, RationaleFirst: f.rationaleFirst}
	if wanted.Instructions, err = readText(f.instructions, "instructions"); err != nil {
		return e, err
	}
	return defining.AddJudge(ctx, b.Store, wanted)
}

func (s *session) addEvaluator() *cobra.Command {
	var flags judgeFlags
	var code codeFlags
	cmd := &cobra.Command{Use: "add NAME", Short: "Add a judge, or code, which without --criterion stands alone as a measure", Args: cobra.ExactArgs(1),
		RunE: s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) (err error) {
			var e domain.Evaluator
			var draft defining.CodeDraft
			if !code.given() {
				e, err = flags.add(ctx, b, args[0])
			} else if draft, err = code.draft(ctx, b, args[0], flags.criterion); err == nil {
				e, err = defining.SaveCode(ctx, b.Scorer, draft)
			}
			if err != nil {
				return err
			}
			return s.printEvaluator(ctx, b, e)
		})}
	flags.addTo(cmd)
	code.addTo(cmd, judgeFlagNames...)
	cmd.MarkFlagsOneRequired("model", "code", "check")
	return cmd
}

func (s *session) editEvaluator() *cobra.Command {
	var flags judgeFlags
	cmd := &cobra.Command{Use: "edit NAME", Short: "Give an evaluator a new version, go back to one, rename or archive it", Args: cobra.ExactArgs(1)}
	flags.addTo(cmd)
	name := cmd.Flags().String("name", "", "its new name")
	use := cmd.Flags().Int("use", 0, "the `VERSION` to put in use")
	archived := cmd.Flags().Bool("archived", false, "put it away, keeping its scores; --archived=false restores it")
	versionName := cmd.Flags().String("version-name", "", "a `NAME` for the version that ends up in use")
	validated := cmd.Flags().String("validated", "", "the `REASON` for trusting that version without labels here; empty takes it back")
	var code codeFlags
	code.addTo(cmd, append(judgeFlagNames, "use")...)
	for _, flag := range judgeFlagNames {
		cmd.MarkFlagsMutuallyExclusive("use", flag)
	}
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		e, err := b.Read(ctx).EvaluatorNamed(flags.criterion, args[0])
		if err == nil && code.given() {
			e, err = code.edit(ctx, b, e)
		}
		if err != nil {
			return err
		}
		edit := defining.EvaluatorEdit{Name: ifGiven(cmd, "name", *name), Archived: ifGiven(cmd, "archived", *archived), Use: *use}
		if reasoning := ifGiven(cmd, "rationale-first", flags.rationaleFirst); flags.model != "" || flags.instructions != "" || reasoning != nil || cmd.Flags().Changed("host") {
			instructions, err := readText(flags.instructions, "instructions")
			if err != nil {
				return err
			}
			j := *cmp.Or(e.InUse.Judge, &domain.Judge{})
			j.Host = *cmp.Or(ifGiven(cmd, "host", flags.host), &j.Host)
			j.Model, j.Instructions, j.RationaleFirst = cmp.Or(flags.model, j.Model), cmp.Or(instructions, j.Instructions), *cmp.Or(reasoning, &j.RationaleFirst)
			if edit.Judge = &j; e.InUse.Fit != nil {
				s.say("The fit was made for the earlier prompt, so this version has none. Run `assize evaluators refit` to give it one.")
			}
		}
		if e, err = defining.EditEvaluator(ctx, b.Store, e.ID, edit); err != nil {
			return err
		}
		said := defining.VersionEdit{Name: ifGiven(cmd, "version-name", *versionName), Validated: ifGiven(cmd, "validated", *validated)}
		if e.InUse, err = defining.EditVersion(ctx, b.Store, e.InUse.ID, said); err != nil {
			return err
		}
		return s.printEvaluator(ctx, b, e)
	})
	return cmd
}

func (s *session) printEvaluator(ctx context.Context, b *workspace.Benchmark, e domain.Evaluator) error {
	c, err := b.Read(ctx).Criterion(e.CriterionID)
	if err != nil {
		return err
	}
	if e.InUse.Judge != nil {
		s.markHost(e.InUse.Judge.Host)
		preview, err := defining.PreviewJudge(ctx, b.Store, *e.InUse.Judge, 0)
		if err != nil {
			return err
		}
		if len(preview.Unknown) > 0 {
			s.say("No item has %s, and an item that lacks a variable is an error. The items have: %s.",
				strings.Join(preview.Unknown, ", "), strings.Join(preview.Variables, ", "))
		}
	}
	if items, err := b.Read(ctx).Count(filter.Scorable(c, e.InUse.Design)); err == nil && items == 0 && e.InUse.Code != nil && e.InUse.Code.Target != "" {
		s.say("No item has the target %s, so there is nothing to score yet. Import some with --target.", e.InUse.Code.Target)
	}
	role, rule := fmt.Sprintf("answers %q", c.Name), ""
	if c.Measure {
		role = "stands alone as a measure"
	}
	if code := e.InUse.Code; code != nil && len(code.Thresholds) > 0 {
		rule = " " + code.Rule(c.Rubric) + "."
	}
	return s.print(listedEvaluator{c.Name, e}, "%s %s, with version %d in use.%s", marked(fmt.Sprintf("%q", e.Name), e.Archived), role, e.InUse.Number, rule)
}
