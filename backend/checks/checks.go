// Package checks has the starter code for evaluators, in both languages. A template's settings
// are the constants at its top, and a ready-made check is its JavaScript with those filled in.
package checks

import (
	"embed"
	"regexp"
	"strings"

	"assize/backend/domain"
)

//go:embed templates
var files embed.FS

// Template is starter code for one use.
type Template struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Group   string `json:"group"`
	Summary string `json:"summary"`
	// Ready is set where the settings are all that there is to change.
	Ready         bool              `json:"ready"`
	Result        domain.ResultType `json:"result" enum:"boolean,float"`
	LowerIsBetter bool              `json:"lower_is_better"`
	Settings      []Setting         `json:"settings"`
}

// All lists the templates, with their settings' defaults.
func All() []Template {
	all := catalogue()
	for i, t := range all {
		all[i].Settings = []Setting{}
		for _, setting := range t.Settings {
			found := constant(domain.JavaScript, setting.Name).FindStringSubmatch(t.text(domain.JavaScript))
			// UnmarshalJSON has no way to fail.
			_ = setting.Default.UnmarshalJSON([]byte(found[2]))
			all[i].Settings = append(all[i].Settings, setting)
		}
	}
	return all
}

// Named finds a template.
func Named(name string) (Template, error) {
	return domain.Named("check", name, All(), func(t Template) string { return t.Name })
}

func (t Template) text(language domain.Language) string {
	// A test reads every template in both languages.
	text, _ := files.ReadFile("templates/" + t.Name + map[domain.Language]string{domain.Python: ".py", domain.JavaScript: ".js"}[language])
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// constant matches a setting's line in three parts, of which the second is its value.
func constant(language domain.Language, name string) *regexp.Regexp {
	if language == domain.Python {
		return regexp.MustCompile(`(?m)^(` + strings.ToUpper(name) + `(?:: \w+)? = )(.*)()$`)
	}
	return regexp.MustCompile(`(?m)^(const ` + strings.ToUpper(name) + ` = )(.*)(;)$`)
}

// Write gives a check's code in a language, and the check with every setting filled in.
func Write(check domain.Check, language domain.Language) (source string, _ domain.Check, err error) {
	t, err := Named(check.Name)
	if err != nil {
		return "", check, err
	}
	if source = t.text(language); source == "" {
		return "", check, domain.Errorf(domain.Invalid, "%q is not a language that Assize runs. Use python or javascript.", language)
	}
	settings, err := t.filled(check.Settings)
	for _, setting := range settings {
		at := constant(language, setting.Name).FindStringSubmatchIndex(source)
		source = source[:at[4]] + literal(language, setting.Value) + source[at[5]:]
	}
	return source, domain.Check{Name: t.Name, Settings: settings}, err
}
