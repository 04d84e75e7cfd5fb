package domain

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	yesWords  = []string{"yes", "y", "true", "t", "1", "1.0", "1,0", "pass", "passed", "✓", "✔"}
	noWords   = []string{"no", "n", "false", "f", "0", "0.0", "0,0", "fail", "failed", "✗", "✘"}
	noneWords = []string{"(none)", "none", "[]"}
	// A number, alone or followed by its level's name: "4", "4,0", "4 - good", "4 (good)".
	leadingNumber = regexp.MustCompile(`^([+-]?\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?)(?:(?:\s*[-–—:=(.)]\s*|\s+)(\pL.*))?$`)
	// Words that make a number one of several, or a part of another: "3 or four", "3 to 4", "4 out of 10".
	secondNumber = regexp.MustCompile(`(?i)\pN|^(or|to|and|of|out of)\b`)
	// "1,234" is about one in Berlin and over a thousand in Boston.
	ambiguousComma = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
	tagSeparators  = regexp.MustCompile(`[,;|\n]`)
)

// ParseYesNo reads yes or no as people type it.
func ParseYesNo(text string) (Value, bool) {
	word := NameKey(text)
	yes := slices.Contains(yesWords, word)
	return BoolValue(yes), yes || slices.Contains(noWords, word)
}

// ParseNumber reads a number as people type a rating, unless it could mean another.
func ParseNumber(text string) (float64, bool) {
	n, words, ok := splitNumber(text)
	return n, ok && !secondNumber.MatchString(words)
}

// splitNumber parts a leading number from the words that follow it.
func splitNumber(text string) (n float64, words string, ok bool) {
	match := leadingNumber.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil || ambiguousComma.MatchString(match[1]) {
		return 0, "", false
	}
	n, err := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
	return n, strings.TrimSuffix(match[2], ")"), err == nil
}

// SplitTags reads several tags from one cell, or from a JSON list in it.
func SplitTags(text string) []string {
	var tags []string
	for _, tag := range tagSeparators.Split(strings.Trim(strings.TrimSpace(text), "[]"), -1) {
		if tag = strings.Trim(strings.TrimSpace(tag), `"'`); tag != "" {
			tags = append(tags, tag)
		}
	}
	return tags
}

// Check turns any JSON that answers the rubric into its one stored spelling.
// None stays None: no answer is never an answer.
func (r Rubric) Check(v Value) (Value, error) {
	if r.Type == MultiSelect && strings.HasPrefix(string(v), "[") {
		return r.checkTags(v.Tags())
	}
	if n, ok := v.Number(); ok && r.Type == Number {
		return NumberValue(n), nil
	}
	return r.Parse(v.Text())
}

// Parse reads an answer as people type it into a cell. Blank is None.
func (r Rubric) Parse(text string) (Value, error) {
	if strings.TrimSpace(text) == "" {
		return None, nil
	}
	switch r.Type {
	case YesNo:
		if v, ok := ParseYesNo(text); ok {
			return v, nil
		}
		return None, Errorf(Invalid, "%q is neither yes nor no", Excerpt(text, 40))
	case Scale:
		return r.parseLevel(text)
	case MultiSelect:
		if r.answerNamed(text) >= 0 {
			return r.checkTags([]string{text})
		}
		if slices.Contains(noneWords, NameKey(text)) {
			return TagsValue(nil), nil
		}
		return r.checkTags(SplitTags(text))
	case Number:
		if n, ok := ParseNumber(text); ok {
			return NumberValue(n), nil
		}
		return None, Errorf(Invalid, "%q is not a number", Excerpt(text, 40))
	}
	return TextValue(text), nil
}

func (r Rubric) parseLevel(text string) (Value, error) {
	n, words, ok := splitNumber(text)
	// A name such as "2 errors" wins over its number. A bare number is how levels are stored, so it never is a name.
	if level := r.answerNamed(text); level >= 0 && (!ok || words != "") {
		return r.LevelValue(level), nil
	}
	if level := r.answerNamed(words); level >= 0 {
		ok = ok && n == float64(r.Min+level)
	} else {
		ok = ok && !secondNumber.MatchString(words)
	}
	if !ok || n != math.Trunc(n) || n < float64(r.Min) || n > float64(r.Max()) {
		return None, Errorf(Invalid, "%q is not a level of the scale from %d to %d", Excerpt(text, 40), r.Min, r.Max())
	}
	return r.LevelValue(int(n) - r.Min), nil
}

func (r Rubric) checkTags(tags []string) (Value, error) {
	selected := make([]bool, len(r.Answers))
	for _, tag := range tags {
		at := r.answerNamed(tag)
		if at < 0 {
			return None, Errorf(Invalid, "%q is not one of the criterion's tags", Excerpt(tag, 40))
		}
		selected[at] = true
	}
	return r.SelectedValue(selected), nil
}

// Find is the position in Answers of yes or no, a level's number or name, or a tag. It is -1 for anything else.
func (r Rubric) Find(answer string) int {
	if v, err := r.Parse(answer); err == nil && v != None && (r.Type == YesNo || r.Type == Scale) {
		return r.Level(v)
	}
	return r.answerNamed(answer)
}

func (r Rubric) answerNamed(name string) int {
	key := NameKey(name)
	return slices.IndexFunc(r.Answers, func(a Answer) bool { return key != "" && NameKey(a.Name) == key })
}
