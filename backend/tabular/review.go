package tabular

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"assize/backend/domain"
)

// The names in a review workbook that its reader goes by.
const (
	ItemsSheet      = "Items"
	CriterionHeader = "Criterion"
	ReviewerHeader  = "Your name"

	correctionHeader = "Your correction"
	commentHeader    = "Your comment"
	metadataPrefix   = "Metadata: "
	reviewKeyPrefix  = "review-"
)

// CorrectionHeader heads the corrections to a criterion, or with no name to the one that each row names.
func CorrectionHeader(criterion string) string { return about(correctionHeader, criterion) }

// CommentHeader is CorrectionHeader for comments.
func CommentHeader(criterion string) string { return about(commentHeader, criterion) }

func about(header, criterion string) string {
	return strings.TrimSuffix(header+":\n"+criterion, ":\n")
}

// MetadataHeader heads the column of one entry of the items' metadata.
func MetadataHeader(name string) string { return metadataPrefix + name }

// ReviewKeyOf ties a row to its item, and says when it was written. Another benchmark's item of that id has another key.
func ReviewKeyOf(item domain.Item, made time.Time) string {
	fingerprint := item.Fingerprint()
	return fmt.Sprintf("%s%d-%x-%s", reviewKeyPrefix, item.ID, fingerprint[:4], strconv.FormatInt(max(0, made.UnixMilli()), 36))
}

// ParseReviewKey gives what ReviewKeyOf was given. The id is 0, which is no item's, for any other text.
func ParseReviewKey(key string) (itemID int64, made time.Time) {
	parts := strings.Split(key, "-")
	if len(parts) != 4 {
		return 0, made
	}
	itemID, _ = strconv.ParseInt(parts[1], 10, 64)
	milliseconds, _ := strconv.ParseInt(parts[3], 36, 64)
	return itemID, time.UnixMilli(milliseconds)
}

// ReviewKey is AssignmentKey for a review workbook. It refuses one that has lost its keys,
// which would otherwise come in as new items, and without its corrections.
func ReviewKey(src Source) (string, error) {
	key, err := firstKey(src)
	if errors.Is(err, errKeyless) {
		return "", invalid("%s is a review workbook that has lost a column. %w Type the corrections into a copy that has it on both Disagreements and Items.", src.Name, err)
	} else if !strings.HasPrefix(key, reviewKeyPrefix) {
		return "", nil
	}
	return key, nil
}

var errKeyless = invalid("A column %q is missing, which ties each row to its item.", KeyHeader)

func isForReview(header tableRow) bool {
	return header.headed(ReviewerHeader) != nil && slices.ContainsFunc(remarkColumns(header), func(c remarkColumn) bool { return !c.isComment })
}

// Remark is what one row of a review workbook says about one criterion: a correction, a comment or both.
type Remark struct {
	Key, Cell string
	// Reviewer is the name in its row, if there is one.
	Reviewer  string
	Criterion domain.Criterion
	Value     domain.Value
	Comment   string
}

// Review is all that was typed into a review workbook's columns for that.
type Review struct {
	Remarks []Remark
	// Reviewers has each name once.
	Reviewers []string
	Problems  []CellProblem
}

// Problem notes a cell that could not be taken.
func (r *Review) Problem(cell, format string, args ...any) {
	r.Problems = append(r.Problems, CellProblem{cell, fmt.Sprintf(format, args...)})
}

// ReadReview reads every sheet that has keys. A cell that makes no sense is a problem, and the rest is still read.
func ReadReview(src Source, criteria []domain.Criterion) (Review, error) {
	review := Review{Reviewers: []string{}, Problems: []CellProblem{}}
	sheets, done, err := keyedSheets(src)
	if err != nil {
		return review, err
	}
	defer done()
	readable := false
	for _, s := range sheets {
		columns, names := remarkColumns(s.header), s.header.headed(ReviewerHeader)
		if readable = readable || len(columns) > 0; len(columns) == 0 {
			continue
		}
		for row, err := range s.body {
			if err != nil {
				return review, err
			}
			reviewer := review.reviewerIn(s, row, names)
			for _, c := range columns {
				review.read(s, row, c, criteria, reviewer)
			}
		}
	}
	if !readable && len(criteria) > 0 {
		return review, invalid("%s has no column %q or %q. Put those headers back above what was typed.", src.Name, correctionHeader, commentHeader)
	}
	return review, nil
}

// remarkColumn holds corrections or comments. Without a criterion, the column at namedAt gives each row's.
type remarkColumn struct {
	at, namedAt int
	isComment   bool
	criterion   string
}

func remarkColumns(header tableRow) (columns []remarkColumn) {
	namedAt := append(header.headed(CriterionHeader), -1)[0]
	for at, cell := range header.cells {
		name, criterion, _ := strings.Cut(cell, ":")
		if key := headerKey(name); key == headerKey(correctionHeader) || key == headerKey(commentHeader) {
			columns = append(columns, remarkColumn{at, namedAt, key == headerKey(commentHeader), tidy(criterion)})
		}
	}
	return columns
}

func (r *Review) reviewerIn(s keyedSheet, row tableRow, columns []int) string {
	for _, at := range columns {
		name := tidy(row.cell(at))
		if !utf8.ValidString(row.cell(at)) {
			r.Problem(s.cellName(row, at), "The name is not UTF-8 text. %s", saveAsUTF8)
		} else if name != "" {
			if !slices.ContainsFunc(r.Reviewers, func(known string) bool { return domain.NameKey(known) == domain.NameKey(name) }) {
				r.Reviewers = append(r.Reviewers, name)
			}
			return name
		}
	}
	return ""
}

func (r *Review) read(s keyedSheet, row tableRow, c remarkColumn, criteria []domain.Criterion, reviewer string) {
	// Programs differ in how they save a line break inside a cell.
	text := strings.ReplaceAll(row.cell(c.at), "\r\n", "\n")
	if blank(text) || s.key(row) == "" && isTotals(row) {
		return
	}
	remark := Remark{Key: s.key(row), Cell: s.cellName(row, c.at), Reviewer: reviewer}
	name := cmp.Or(c.criterion, tidy(row.cell(c.namedAt)))
	var err error
	remark.Criterion, err = criterionShownAs(name, criteria)
	switch {
	case !utf8.ValidString(text):
		r.Problem(remark.Cell, "%q is not UTF-8 text. %s", domain.Excerpt(strings.ToValidUTF8(text, "?"), 40), saveAsUTF8)
	case remark.Key == "":
		r.Problem(remark.Cell, "Column %q is empty in this row, so it is about no item. Copy its key from the workbook that was sent out.", KeyHeader)
	case err != nil:
		r.Problem(remark.Cell, "%s If it has been renamed, type its new name in the workbook.", err)
	case c.isComment:
		remark.Comment = strings.TrimSpace(text)
		r.Remarks = append(r.Remarks, remark)
	default:
		if remark.Value, err = parseAnswer(remark.Criterion.Rubric, text); err != nil {
			r.Problem(remark.Cell, "For %q, %s. %s", remark.Criterion.Name, err, allowed(remark.Criterion.Rubric))
		} else {
			r.Remarks = append(r.Remarks, remark)
		}
	}
}

func criterionShownAs(name string, criteria []domain.Criterion) (domain.Criterion, error) {
	return domain.Named("criterion", name, criteria, func(c domain.Criterion) string { return tidy(c.Name) })
}
