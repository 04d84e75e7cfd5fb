package domain

import "strings"

// Target is the prompt or the agent that made an item: "prompt:NAME" or "agent:NAME". It may be empty.
type Target string

// ParseTarget reads a target as people spell it.
func ParseTarget(text string) (Target, error) {
	kind, name, _ := strings.Cut(text, ":")
	if kind = NameKey(kind); kind == "prompt" || kind == "agent" {
		name, err := CleanName("the "+kind, name)
		return Target(kind + ":" + name), err
	}
	if strings.TrimSpace(text) != "" {
		return "", Errorf(Invalid, "%q is not a target. Write prompt:NAME or agent:NAME.", Excerpt(text, 40))
	}
	return "", nil
}

// IsAgent reports whether the target is an agent, whose items have no history.
func (t Target) IsAgent() bool { return strings.HasPrefix(string(t), "agent:") }

// RecordTarget is a target in the native format, where it is {"prompt": NAME} or {"agent": NAME}.
// Other tools call a reference "target", and no text of theirs can be taken for this.
type RecordTarget Target

// MarshalJSON writes the object.
func (t RecordTarget) MarshalJSON() ([]byte, error) {
	kind, name, _ := strings.Cut(string(t), ":")
	return Fields{{kind, TextValue(name)}}.MarshalJSON()
}

// RecordTargetIn reads that object, and gives nothing for any other JSON.
func RecordTargetIn(json string) RecordTarget {
	var fields Fields
	if fields.UnmarshalJSON([]byte(json)) == nil && len(fields) == 1 && fields[0].Value.IsText() {
		if t, err := ParseTarget(fields[0].Name + ":" + fields[0].Value.Text()); err == nil {
			return RecordTarget(t)
		}
	}
	return ""
}

// UnmarshalJSON refuses all but that object and null.
func (t *RecordTarget) UnmarshalJSON(data []byte) error {
	if *t = RecordTargetIn(string(data)); *t == "" && string(data) != "null" {
		return Errorf(Invalid, `a target is {"prompt": NAME} or {"agent": NAME}, with a name of one line and %d characters at most`, MaxName)
	}
	return nil
}
