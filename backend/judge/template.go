package judge

import (
	"math"
	"slices"
	"strings"

	"github.com/cbroglie/mustache"
	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// template is a judge's parsed instructions.
type template struct {
	source string
	// uses opens a message about a variable, as in "The instructions use".
	uses   string
	parsed *mustache.Template
	// variables are the names that should be an item's, in order of first use.
	variables []string
	// loops marks the sections that use their entries. Any other section is only
	// a condition, so that {{#history}}{{history}}{{/history}} shows once.
	loops map[string]bool
}

func parseTemplate(instructions string) (*template, error) {
	// The default parser escapes HTML, and lets a partial read any file.
	parsed, err := mustache.ParseStringPartialsRaw(instructions, &mustache.StaticProvider{}, true)
	if err != nil {
		return nil, domain.Errorf(domain.Invalid, "There is a broken tag (%w). Close each {{ with }}, and each {{#name}} with {{/name}}.", err)
	}
	t := &template{source: instructions, uses: "The instructions use", parsed: parsed, loops: map[string]bool{}}
	return t, t.survey(parsed.Tags(), nil)
}

func (t *template) survey(tags []mustache.Tag, sections []string) error {
	for _, tag := range tags {
		name := tag.Name()
		if tag.Type() == mustache.Partial {
			return domain.Errorf(domain.Invalid, "A template cannot include other files. Replace {{>%s}} with the text itself.", name)
		}
		if owner, ok := entryOwner(sections, name); ok {
			t.loops[owner] = true
		} else if !slices.Contains(t.variables, name) {
			t.variables = append(t.variables, name)
		}
		if tag.Type() == mustache.Variable {
			continue
		}
		inner := sections
		if tag.Type() == mustache.Section {
			inner = append(slices.Clip(sections), name)
		}
		if err := t.survey(tag.Tags(), inner); err != nil {
			return err
		}
	}
	return nil
}

// entryOwner finds the innermost section whose entries could have this name.
func entryOwner(sections []string, name string) (string, bool) {
	if isVariable(name) {
		return "", false
	}
	for _, section := range slices.Backward(sections) {
		isJSON := isField(section) || section == inputs || section == metadata || section == toolCalls
		if isJSON || (isVariable(section) && name == ".") || (section == history && slices.Contains(turnFields, name)) {
			return section, true
		}
	}
	return "", false
}

// check refuses instructions that would fail, or be the same, for every item.
func (t *template) check() error {
	for _, name := range t.variables {
		if !isVariable(name) {
			return domain.Errorf(domain.Invalid, "The instructions use {{%s}}, which is not a variable. "+
				"Use inputs.NAME, output, history, reference_output, tool_calls or metadata.NAME.", name)
		}
	}
	if len(t.variables) == 0 {
		return domain.Errorf(domain.Invalid, "The instructions use no variable, so the judge would not see the item. Add {{output}}.")
	}
	return nil
}

// render fills in the variables in one pass, so tags in an item's text stay text.
func (t *template) render(c domain.Content) (string, error) { return t.renderWithin(c, math.MaxInt) }

// renderWithin shortens each variable that is printed whole to so many characters.
func (t *template) renderWithin(c domain.Content, characters int) (string, error) {
	values := make(map[string]gjson.Result, len(t.variables))
	for _, name := range t.variables {
		values[name] = lookUp(c, name)
	}
	if name, ok := t.lacking(t.parsed.Tags(), values, nil); ok {
		return "", domain.Errorf(domain.Invalid, "%s {{%s}}, which this item does not have. "+
			"Remove it, or put it between {{#%[2]s}} and {{/%[2]s}} to make it optional.", t.uses, name)
	}

	scope := object{}
	for _, name := range t.variables {
		if value := values[name]; t.loops[name] {
			scope.put(name, entriesOf(value))
		} else if name == history && exists(value) {
			scope.put(name, abridge(transcript(c.History), characters))
		} else if text, ok := wholeOf(value).(string); ok {
			scope.put(name, abridge(text, characters))
		} else {
			scope.put(name, wholeOf(value))
		}
	}
	text, err := t.parsed.Render(scope)
	return strings.TrimSpace(text), err
}

// lacking finds a variable that would be printed but has no value. Mustache
// would print nothing for it, and its switch for that is a package global.
func (t *template) lacking(tags []mustache.Tag, values map[string]gjson.Result, entries []gjson.Result) (string, bool) {
	for _, tag := range tags {
		value, isItems := values[tag.Name()]
		if !isItems {
			value = entryField(entries, tag.Name())
		}
		switch {
		case tag.Type() == mustache.Variable:
			if !exists(value) {
				return tag.Name(), true
			}
		case filled(value) != (tag.Type() == mustache.Section):
			// The section is hidden.
		case tag.Type() == mustache.InvertedSection || (isItems && !t.loops[tag.Name()]):
			if name, ok := t.lacking(tag.Tags(), values, entries); ok {
				return name, true
			}
		default:
			for _, entry := range value.Array() {
				if name, ok := t.lacking(tag.Tags(), values, append(slices.Clip(entries), entry)); ok {
					return name, true
				}
			}
		}
	}
	return "", false
}

func entryField(entries []gjson.Result, name string) gjson.Result {
	for _, entry := range slices.Backward(entries) {
		if name == "." {
			return entry
		}
		if first, _, _ := strings.Cut(name, "."); exists(member(entry, first)) {
			return member(entry, name)
		}
	}
	return gjson.Result{}
}
