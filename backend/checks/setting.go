package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// The types of setting.
const (
	flagType   = "flag"
	numberType = "number"
	textType   = "text"
	linesType  = "lines"
	choiceType = "choice"
	jsonType   = "json"
)

// Setting is one of a template's constants, as a form asks for it.
type Setting struct {
	Name    string       `json:"name"`
	Label   string       `json:"label"`
	Hint    string       `json:"hint,omitempty"`
	Type    string       `json:"type" enum:"flag,number,text,lines,choice,json"`
	Choices []string     `json:"choices,omitempty"`
	Default domain.Value `json:"default"`
}

func (t Template) filled(given domain.Fields) (all domain.Fields, _ error) {
	values := map[string]domain.Value{}
	for _, field := range given {
		setting, err := domain.Named("setting", field.Name, t.Settings, func(s Setting) string { return s.Name })
		if err != nil {
			return nil, err
		}
		if values[setting.Name], err = setting.read(field.Value); err != nil {
			return nil, err
		}
	}
	for _, setting := range t.Settings {
		all = append(all, domain.Field{Name: setting.Name, Value: cmp.Or(values[setting.Name], setting.Default)})
	}
	return all, nil
}

// read takes a setting's value as JSON, or as the text that was typed for it.
func (s Setting) read(v domain.Value) (value domain.Value, _ error) {
	text, ok, wanted := v.Text(), true, ""
	switch s.Type {
	case flagType:
		value, ok = domain.ParseYesNo(text)
		wanted = "yes or no"
	case numberType:
		var n float64
		n, ok = domain.ParseNumber(text)
		value, wanted = domain.NumberValue(n), "a number"
	case linesType:
		lines := strings.Split(text, "\n")
		if strings.HasPrefix(string(v), "[") {
			lines = v.Tags()
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
		value, ok, wanted = domain.TagsValue(lines), len(lines) > 0, "at least one line"
	case choiceType:
		value, ok, wanted = domain.TextValue(domain.NameKey(text)), slices.Contains(s.Choices, domain.NameKey(text)), "one of "+strings.Join(s.Choices, ", ")
	case jsonType:
		ok, wanted = gjson.Valid(text) && gjson.Parse(text).IsObject() && value.UnmarshalJSON([]byte(text)) == nil, "a JSON object"
	default:
		value = domain.TextValue(text)
	}
	if !ok {
		return value, domain.Errorf(domain.Invalid, "“%s” takes %s, and has %q.", s.Label, wanted, domain.Excerpt(text, 40))
	}
	return value, nil
}

// literal spells JSON in a language, on one line. Users' text is only ever inside a string.
func literal(language domain.Language, v domain.Value) string {
	parsed := gjson.Parse(string(v))
	if parsed.Type != gjson.JSON {
		if word, differs := map[domain.Value]string{domain.Yes: "True", domain.No: "False", "null": "None"}[v]; differs && language == domain.Python {
			return word
		}
		return string(v)
	}
	var members []string
	for key, member := range parsed.ForEach {
		text := literal(language, domain.Value(member.Raw))
		if parsed.IsObject() {
			text = key.Raw + ": " + text
		}
		members = append(members, text)
	}
	return string(v[:1]) + strings.Join(members, ", ") + string(v[len(v)-1:])
}
