package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/scoring"
	"assize/backend/slicing"
	"assize/backend/workspace"
)

func (s *session) slicesCommand() *cobra.Command {
	list := s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		c, err := b.Slicer.Coverage(ctx)
		if err != nil {
			return err
		}
		return s.print(c, "%s\nIn no slice: %s.", table("SLICE\tITEMS\tCASES\tUNSORTED\t", c.Slices, func(z slicing.Size) []any {
			return []any{z.Name, z.Items, z.Cases, z.Unsorted, cmp.Or(z.Error, map[bool]string{true: "too small to judge by"}[z.Thin])}
		}), domain.Count(c.Outside, "item"))
	})
	archive := &cobra.Command{Use: "archive NAME", Short: "Put a slice away", Args: cobra.ExactArgs(1)}
	restore := archive.Flags().Bool("restore", false, "bring it back")
	archive.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		slice, err := b.Read(ctx).SliceNamed(args[0])
		if err == nil {
			err = b.Slicer.Archive(ctx, slice.ID, !*restore)
		}
		if err != nil {
			return err
		}
		return s.print(map[string]string{"slice": slice.Name}, "%s", marked(slice.Name, !*restore))
	})
	return listing("slices", "List and add slices, and find the weak ones", list, s.addSlice(), archive, s.proposeSlices(), s.boardCommand(), s.weakCommand(), s.fillCommand())
}

type sliceFlags struct {
	conditionFlags
	code     string
	question slicing.Question
}

func (f sliceFlags) draft(cmd *cobra.Command) (d slicing.Draft, err error) {
	if d.Filter, err = f.filter(cmd); err != nil {
		return d, err
	}
	if f.question.Text != "" {
		d.Question = &f.question
	}
	if f.code != "" {
		d.Code = &domain.Code{}
		d.Code.Language, d.Code.Source, err = readCode(f.code)
	}
	return d, err
}

func (s *session) addSlice() *cobra.Command {
	var f sliceFlags
	cmd := &cobra.Command{Use: "add NAME", Short: "Add a slice of the items that meet every condition given", Args: cobra.ExactArgs(1)}
	flags := cmd.Flags()
	f.add(cmd)
	flags.StringVar(&f.code, "code", "", "a .py or .js `FILE` whose evaluate returns true for the slice's items")
	flags.StringVar(&f.question.Text, "question", "", "a yes/no `QUESTION` for a model")
	flags.StringVar(&f.question.Model, "model", "", "the `MODEL` that answers it")
	flags.BoolVar(&f.question.WithOutput, "with-output", false, "show the model the output too")
	hostFlag(cmd, &f.question.Host)
	replace := flags.Bool("replace", false, "redefine the slice of that name")
	cmd.MarkFlagsRequiredTogether("question", "model")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		d, err := f.draft(cmd)
		if d.Name = args[0]; err == nil && *replace {
			var old filter.Saved
			old, err = b.Read(ctx).SliceNamed(d.Name)
			d.ID = old.ID
		}
		if err != nil {
			return err
		}
		slice, err := b.Slicer.Save(ctx, d)
		if err == nil {
			_, err = s.sortSlices(ctx, b, filter.Scope{Slice: slice.Name}, false)
		}
		if err != nil {
			return err
		}
		items, err := b.Read(ctx).Count(slice.Members())
		return cmp.Or(err, s.print(map[string]any{"slice": slice.Name, "items": items}, "%q has %s.", slice.Name, domain.Count(items, "item")))
	})
	return cmd
}

// sortSlices puts the function or question of the scope's slice, or of all, to the items, and says how many it put.
func (s *session) sortSlices(ctx context.Context, b *workspace.Benchmark, scope filter.Scope, all bool) (sorted int, _ error) {
	saved, err := b.Read(ctx).Slices()
	if err != nil {
		return 0, err
	}
	chosen, err := b.Read(ctx).Resolve(filter.Scope{Dataset: scope.Dataset, Split: scope.Split})
	for _, slice := range saved {
		if err == nil && slice.VersionID != 0 && (all && !slice.Archived || domain.NameKey(slice.Name) == domain.NameKey(scope.Slice)) {
			sorted++
			var result runResult
			if err = s.runEvaluator(ctx, b, scoring.Sorting(slice, chosen), false, &result); result.Errors > 0 {
				s.say("%s could not be sorted into or out of %q.", domain.Count(result.Errors, "item"), slice.Name)
			}
		}
	}
	return sorted, err
}

func (s *session) proposeSlices() *cobra.Command {
	cmd := &cobra.Command{Use: "propose", Short: "List the slices that the metadata suggests", Args: cobra.NoArgs}
	entry := cmd.Flags().String("add", "", "add those of this metadata `ENTRY`")
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, _ []string) error {
		all, err := b.Slicer.Propose(ctx)
		proposals := []slicing.Proposal{}
		for _, p := range all {
			if err == nil && (*entry == "" || domain.NameKey(*entry) == domain.NameKey(p.Entry)) {
				if proposals = append(proposals, p); *entry != "" {
					_, err = b.Slicer.Save(ctx, slicing.Draft{Name: p.Name, Filter: filter.And(p.Filter)})
				}
			}
		}
		if err == nil && *entry != "" && len(proposals) == 0 {
			err = fmt.Errorf("No slice is proposed for %q. List the proposals without --add.", *entry)
		}
		if err != nil {
			return err
		}
		return s.print(proposals, "%s", table("SLICE\tITEMS", proposals, func(p slicing.Proposal) []any { return []any{p.Name, p.Items} }))
	})
	return cmd
}

func (s *session) fillCommand() *cobra.Command {
	var fill slicing.Fill
	cmd := &cobra.Command{Use: "write NAME", Short: "Have a model write test inputs like a slice's, as lines to review and then import", Args: cobra.ExactArgs(1)}
	cmd.Flags().StringVar(&fill.Model, "model", "", "the `MODEL` that writes")
	cmd.Flags().StringVar(&fill.Input, "input", "", "the `NAME` of the input to write anew (default the conversation's last turn)")
	cmd.Flags().IntVar(&fill.Count, "count", 10, "how many")
	hostFlag(cmd, &fill.Host)
	cmd.RunE = s.onBenchmark(func(ctx context.Context, b *workspace.Benchmark, args []string) error {
		slice, err := b.Read(ctx).SliceNamed(args[0])
		if fill.SliceID = slice.ID; err != nil {
			return err
		}
		s.markHost(fill.Host)
		if err := runDescribed(ctx, s, b, b.Slicer.FillJob, fill); err != nil {
			return err
		}
		written, err := b.Slicer.Waiting(ctx, slice.ID)
		for _, w := range written {
			item, failure := w.Item(b.Read(ctx))
			if err = cmp.Or(err, failure); err == nil {
				// Import works the case out again, from the text as it has been edited.
				item.Case = ""
				_, err = fmt.Fprintln(s.Out, domain.JSON(item.Record()))
			}
		}
		return err
	})
	return required(cmd, "model")
}
