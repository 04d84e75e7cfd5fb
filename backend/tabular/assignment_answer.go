package tabular

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"assize/backend/domain"
)

// beforeLevelName follows the number of a named level: "4 - good".
const beforeLevelName = " - "

// AnswerText is an answer as an assignment's cells and drop-downs show it. ReadAssignment reads it back.
func AnswerText(r domain.Rubric, v domain.Value) string {
	text := r.Format(v)
	friendlier := text
	switch {
	case v == domain.None:
	case r.Type == domain.Scale && r.Find(text) >= 0:
		friendlier += beforeLevelName + r.Answers[r.Level(v)].Name
	case r.Type == domain.MultiSelect && len(v.Tags()) == 0:
		friendlier = "none"
	case r.Type == domain.MultiSelect && !readsAs(r, text, v):
		// No tag holds a line break, whatever commas it has.
		friendlier = strings.Join(v.Tags(), "\n")
	}
	if readsAs(r, friendlier, v) {
		return friendlier
	}
	return text
}

func readsAs(r domain.Rubric, text string, v domain.Value) bool {
	read, err := parseAnswer(r, text)
	return err == nil && read == v
}

// AnswerHint says what a criterion's cells may hold.
func AnswerHint(r domain.Rubric) string {
	switch r.Type {
	case domain.YesNo:
		return "Choose Yes or No."
	case domain.Scale:
		return fmt.Sprintf("Choose a whole number from %d (worst) to %d (best).", r.Min, r.Max())
	case domain.MultiSelect:
		return fmt.Sprintf("Choose a tag, type several with commas between them, or choose %q.", AnswerText(r, domain.TagsValue(nil)))
	case domain.Number:
		return "Type a number."
	}
	return "Type your answer."
}

// allowed is the hint for someone who does not have the drop-down before them.
func allowed(r domain.Rubric) string {
	if r.Type != domain.MultiSelect {
		return AnswerHint(r)
	}
	names := make([]string, len(r.Answers))
	for i, answer := range r.Answers {
		names[i] = answer.Name
	}
	return AnswerHint(r) + " The tags are " + quoted(names) + "."
}

func parseAnswer(r domain.Rubric, text string) (domain.Value, error) {
	if r.Type == domain.MultiSelect {
		if tags := spelledTags(r, text); len(tags) > 0 {
			return r.Check(domain.TagsValue(tags))
		}
	}
	// Parse takes only words after a number, and a level's name can be anything, such as "2 faults".
	if number, name, ok := strings.Cut(text, beforeLevelName); ok && r.Type == domain.Scale {
		if level := r.Find(number); level >= 0 && !blank(name) && domain.NameKey(name) == domain.NameKey(r.Answers[level].Name) {
			return r.LevelValue(level), nil
		}
	}
	return r.Parse(text)
}

var tagGap = regexp.MustCompile(`^(?:[\s\p{Zs},;|/+&，、]|and\s)`)

// spelledTags reads a text that is nothing but tags and gaps. It looks for the tags'
// names, longest first, since splitting would break a name that holds a comma.
func spelledTags(r domain.Rubric, text string) (tags []string) {
	for rest := domain.NameKey(text); rest != ""; {
		longest := ""
		for _, answer := range r.Answers {
			name := domain.NameKey(answer.Name)
			if after, found := strings.CutPrefix(rest, name); found && len(name) > len(longest) && (after == "" || tagGap.MatchString(after)) {
				longest = name
			}
		}
		if longest != "" {
			tags = append(tags, longest)
		}
		read := cmp.Or(longest, tagGap.FindString(rest))
		if read == "" {
			return nil
		}
		rest = rest[len(read):]
	}
	return tags
}
