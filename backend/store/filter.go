package store

import (
	"regexp"
	"slices"
	"strings"

	"assize/backend/domain"
	"assize/backend/filter"
)

// maxConditions keeps a filter well inside SQLite's limit on an expression's depth.
const maxConditions = 200

// compiler turns filters into SQL over `items i`. Users' text only ever becomes a parameter.
type compiler struct {
	reader     Reader
	args       []any
	conditions int
	err        error
	// joins is set by a query that takes its tables from from, which is quicker where it reads many texts.
	joins, readsTexts bool
	// parts are those that the SQL reads beside the items. fleeting is set where it reads more.
	parts    []part
	fleeting bool
}

func (c *compiler) from() string {
	if c.readsTexts {
		return `items i CROSS JOIN item_texts x ON x.id = i.id`
	}
	return `items i`
}

// ofText is an expression of the item's texts.
func (c *compiler) ofText(sql string, args ...any) string {
	if c.readsTexts = c.joins; !c.joins {
		sql = "(SELECT " + sql + " FROM item_texts WHERE id = i.id)"
	}
	return c.with(sql, args...)
}

func (c *compiler) ofTruth(sql string, criterionID int64) string {
	c.parts = append(c.parts, part{"ground_truth", criterionID})
	return c.with("(SELECT "+sql+" FROM ground_truth WHERE criterion_id = ? AND item_id = i.id)", criterionID)
}

func (c *compiler) ofScore(sql string, versionID int64) string {
	c.parts = append(c.parts, part{"scores", versionID})
	return c.with("(SELECT "+sql+" FROM scores WHERE version_id = ? AND item_id = i.id AND NOT stale)", versionID)
}

func (r Reader) compile(f filter.Filter) (where string, args []any, err error) {
	c := compiler{reader: r}
	where = c.filter(f)
	return where, c.args, c.err
}

func (c *compiler) with(sql string, args ...any) string {
	c.args = append(c.args, args...)
	return sql
}

func (c *compiler) refuse(format string, args ...any) string {
	c.err = domain.Errorf(domain.Invalid, format, args...)
	return "false"
}

func (c *compiler) filter(f filter.Filter) string {
	if c.conditions++; c.conditions > maxConditions {
		return c.refuse("A filter can have %d conditions at most, those of its slices included, and a slice cannot be within itself. Remove some.", maxConditions)
	}
	parts := []string{"true"}
	for _, part := range f.All {
		parts = append(parts, c.filter(part))
	}
	if len(f.Any) > 0 {
		choices := make([]string, len(f.Any))
		for i, choice := range f.Any {
			choices[i] = c.filter(choice)
		}
		parts = append(parts, "("+strings.Join(choices, " OR ")+")")
	}
	if f.Not != nil {
		// A test of a missing field is NULL, and its opposite must pass.
		parts = append(parts, c.filter(*f.Not)+" IS NOT true")
	}
	if f.Field != "" || f.Op != "" {
		parts = append(parts, c.condition(f))
	}
	return "(" + strings.Join(parts, " AND ") + ")"
}

func (c *compiler) condition(f filter.Filter) string {
	text := f.Value.Text()
	number, isNumber := f.Value.Number()
	switch {
	case f.Field == filter.Anything && f.Op == filter.Contains:
		return c.ofText(`item_contains(?, i.source_id, output, reference, inputs, metadata, history, tool_calls)`, text)
	case f.Op == filter.Matches && !c.isPattern(text):
		return "false"
	case f.Field == filter.Anything && f.Op == filter.Matches:
		return c.ofText(`item_matches(?, i.source_id, output, reference, inputs, metadata, history, tool_calls)`, text)
	case f.Field == filter.History && f.Op == filter.Contains:
		return c.ofText(`item_contains(?, '', '', '', history)`, text)
	case f.Field == filter.History && f.Op == filter.Matches:
		return c.ofText(`item_matches(?, '', '', '', history)`, text)
	case f.Field == filter.Slice && f.Op == filter.Is:
		slice, err := c.reader.Slice(int64(number))
		if err != nil {
			return c.refuse("%w", err)
		}
		return c.filter(slice.Members())
	case f.Field == filter.Dataset && f.Op == filter.Is:
		c.parts = append(c.parts, part{table: "dataset_items"})
		return c.with(`EXISTS (SELECT 1 FROM dataset_items WHERE dataset_id = ? AND item_id = i.id)`, int64(number))
	case f.Field == filter.Item && f.Op == filter.OneOf && strings.HasPrefix(string(f.Value), "["):
		return c.with("i.id"+inList, string(f.Value))
	case f.Field == filter.Output && f.Op == filter.Exists:
		return "i.has_output"
	case slices.Contains([]filter.Op{filter.AtLeast, filter.AtMost, filter.LongerThan, filter.ShorterThan}, f.Op) && !isNumber:
		return c.refuse("%q is not a number, so nothing can be compared with it.", text)
	}
	value := c.operand(f.Operand)
	switch f.Op {
	case filter.Exists:
		return value + " IS NOT NULL"
	case filter.Is:
		if holdsAnswers(f.Field) {
			text = string(f.Value)
		}
		return c.with("CAST("+value+" AS TEXT) = ?", text)
	case filter.Contains:
		if holdsAnswers(f.Field) {
			return c.with("answer_contains("+value+", ?)", text)
		}
		return c.with("text_contains("+value+", ?)", text)
	case filter.Matches:
		return c.with("text_matches("+value+", ?)", text)
	case filter.LongerThan:
		return c.with("length("+value+") > ?", number)
	case filter.ShorterThan:
		return c.with("length("+value+") < ?", number)
	case filter.HasTag:
		return c.with("has_tag("+value+", ?)", text)
	case filter.AtLeast:
		return c.with("as_number("+value+") >= ?", number)
	case filter.AtMost:
		return c.with("as_number("+value+") <= ?", number)
	}
	return c.refuse("%q is not a test that a filter can make.", f.Op)
}

func (c *compiler) isPattern(text string) bool {
	_, err := regexp.Compile(text)
	if err != nil {
		c.refuse("That is not a regular expression (%w). Put \\ before a sign that is meant as it is.", err)
	}
	return err == nil
}

func holdsAnswers(field filter.Field) bool {
	return field == filter.Truth || field == filter.BlindTruth || field == filter.Label || field == filter.Score || field == filter.Member
}

// operand is a field's value, or NULL for an item that lacks it.
func (c *compiler) operand(o filter.Operand) string {
	c.fleeting = c.fleeting || o.Field == filter.Kept || o.Field == filter.Time || o.Field == filter.Label
	switch o.Field {
	case filter.Item:
		return "i.id"
	case filter.ID:
		return "nullif(i.source_id, '')"
	case filter.Case:
		return "i.case_key"
	case filter.Split:
		return "i.split"
	case filter.Synthetic:
		return "iif(i.synthetic, 'true', NULL)"
	case filter.Step:
		return "nullif(i.step, '')"
	case filter.Kept:
		return "iif(i.step = '' OR " + isHeld + ", 'true', NULL)"
	case filter.Time:
		return "(SELECT time FROM steps WHERE item_id = i.id)"
	case filter.History:
		return c.ofText("nullif(history, '')")
	case filter.Target:
		return "nullif(i.target, '')"
	case filter.Output:
		return c.ofText("output")
	case filter.Reference:
		return c.ofText("reference")
	case filter.Input:
		return c.ofText("field_text(inputs, ?)", o.Name)
	case filter.Metadata:
		return c.ofText("field_text(metadata, ?)", o.Name)
	case filter.Truth:
		return c.ofTruth("nullif(value, '')", o.Criterion)
	case filter.BlindTruth:
		return c.ofTruth("nullif(blind, '')", o.Criterion)
	case filter.Unsettled:
		return c.ofTruth("iif(unsettled, 'true', NULL)", o.Criterion)
	case filter.Label:
		return c.with(`(SELECT nullif(value, '') FROM labels WHERE item_id = i.id AND criterion_id = ? AND annotator_key = ?
			AND criterion_version >= (SELECT labels_from FROM criteria WHERE id = criterion_id)
			ORDER BY time DESC, id DESC LIMIT 1)`, o.Criterion, domain.NameKey(o.Name))
	case filter.Score, filter.Member:
		return c.ofScore("nullif(value, '')", o.Version)
	case filter.Error:
		return c.ofScore("nullif(error, '')", o.Version)
	case filter.Abstained:
		return c.ofScore("iif(abstained, 'true', NULL)", o.Version)
	case filter.Distance:
		_, _, criterion, err := c.reader.VersionInContext(o.Version)
		if err != nil && domain.KindOf(err) != domain.NotFound {
			c.err = err
		}
		c.parts = append(c.parts, part{"scores", o.Version}, part{"ground_truth", criterion.ID})
		return c.with(`(SELECT distance(g.value, s.value) FROM ground_truth g CROSS JOIN scores s ON s.version_id = ? AND s.item_id = g.item_id
			WHERE g.criterion_id = ? AND g.item_id = i.id AND NOT s.stale)`, o.Version, criterion.ID)
	}
	return c.refuse("A filter cannot use %q in that way.", o.Field)
}
