package store

import (
	"database/sql/driver"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/charlievieth/strcase"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/tidwall/gjson"
	"modernc.org/sqlite"

	"assize/backend/domain"
)

// The SQL functions that filters use. SQLite's own ignore letter case in ASCII
// only, and cannot reach a JSON key by every name.
func init() {
	for name, function := range map[string]func(args []string) driver.Value{
		"text_contains":   func(a []string) driver.Value { return a[0] != "" && contains(a[0], a[1]) },
		"answer_contains": func(a []string) driver.Value { return a[0] != "" && itemContains(a[1], nil, a[:1]) },
		"item_contains":   func(a []string) driver.Value { return itemContains(a[0], a[1:4], a[4:]) },
		"item_matches":    func(a []string) driver.Value { return inItem(matching(a[0]), a[1:4], a[4:]) },
		"text_matches":    func(a []string) driver.Value { return a[0] != "" && matching(a[1])(a[0]) },
		"has_tag":         func(a []string) driver.Value { return slices.Contains(domain.Value(a[0]).Tags(), a[1]) },
		"field_text":      func(a []string) driver.Value { return fieldText(a[0], a[1]) },
		"as_number":       func(a []string) driver.Value { return asNumber(a[0]) },
		"distance":        func(a []string) driver.Value { return distance(domain.Value(a[0]), domain.Value(a[1])) },
	} {
		// The arguments are SQLite's own memory, so a function must copy any that it keeps.
		sqlite.MustRegisterFunction(name, &sqlite.FunctionImpl{NArgs: -1, Deterministic: true, VolatileArgs: true, Scalar: func(_ *sqlite.FunctionContext, values []driver.Value) (driver.Value, error) {
			args := make([]string, len(values))
			for i, value := range values {
				if n, ok := value.(int64); ok {
					value = strconv.FormatInt(n, 10)
				}
				args[i], _ = value.(string)
			}
			return function(args), nil
		}})
	}
}

// contains ignores letter case.
func contains(text, sought string) bool {
	return len(text) > 0 && strcase.Contains(undotted(text), undotted(sought))
}

// undotted lets i stand for Turkish İ and ı, which Unicode's case folding keeps apart from it.
func undotted(text string) string {
	if strings.IndexByte(text, "İ"[0]) < 0 {
		return text
	}
	return turkish.Replace(text)
}

var turkish = strings.NewReplacer("İ", "i", "ı", "i")

// itemContains parses only the documents that can have the text: as it stands, or spelt with escapes.
func itemContains(sought string, texts, documents []string) bool {
	if !strings.ContainsFunc(sought, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r == '/' }) {
		documents = slices.DeleteFunc(documents, func(text string) bool { return !contains(text, sought) && !strings.Contains(text, `\u`) })
	}
	return inItem(func(text string) bool { return contains(text, sought) }, texts, documents)
}

// patterns saves compiling a filter's regular expression for every item.
var patterns, _ = lru.New[string, *regexp.Regexp](64)

// matching takes a pattern that is known to compile.
func matching(text string) func(string) bool {
	pattern, known := patterns.Get(text)
	if !known {
		text = strings.Clone(text)
		pattern = regexp.MustCompile(text)
		patterns.Add(text, pattern)
	}
	return pattern.MatchString
}

// inItem looks in texts, and in the values but not the keys of JSON documents.
func inItem(test func(string) bool, texts, documents []string) bool {
	filled := func(text string) bool { return text != "" && test(text) }
	var inValues func(gjson.Result) bool
	inValues = func(r gjson.Result) (found bool) {
		if r.Type != gjson.JSON {
			return filled(r.String())
		}
		r.ForEach(func(_, member gjson.Result) bool { found = inValues(member); return !found })
		return found
	}
	return slices.ContainsFunc(texts, filled) || slices.ContainsFunc(documents, func(text string) bool { return inValues(gjson.Parse(text)) })
}

func fieldText(object, name string) driver.Value {
	for key, value := range gjson.Parse(object).ForEach {
		if key.Str == name && value.Type != gjson.Null {
			return domain.Value(value.Raw).Text()
		}
	}
	return nil
}

func asNumber(text string) driver.Value {
	// Failing to parse costs a copy of the text.
	if text == "" || text[0] > '9' {
		return nil
	}
	if n, ok := domain.Value(text).Number(); ok && !math.IsNaN(n) && !math.IsInf(n, 0) {
		return n
	}
	return nil
}

// distance counts the levels, or the tags, by which two answers differ.
func distance(a, b domain.Value) driver.Value {
	x, xIsNumber := a.Number()
	y, yIsNumber := b.Number()
	switch {
	case a == domain.None || b == domain.None || a.IsText():
		return nil
	case a == b:
		return int64(0)
	case xIsNumber && yIsNumber:
		return int64(math.Ceil(math.Abs(x - y)))
	case a == domain.Yes || a == domain.No:
		return int64(1)
	}
	tags := slices.Sorted(slices.Values(append(a.Tags(), b.Tags()...)))
	both := len(tags)
	return int64(2*len(slices.Compact(tags)) - both)
}
