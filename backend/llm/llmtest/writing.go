package llmtest

import (
	"fmt"

	"github.com/tidwall/gjson"
)

// What Default writes when it is asked to rewrite a judge.
const (
	Guidance = "Weigh what the response says, and not how it sounds."
	Note     = "A response that is only partly right falls short."
)

// Checks are what Default writes when it is asked for checks.
var Checks = []string{
	"Does the response address what was asked?",
	"Is the response free of false claims?",
	"Is the response clear?",
}

type object = map[string]any

// writing is a draft for one of judge.Writer's schemas, or nil for any other request.
func writing(req Request) object {
	switch wanted := gjson.GetBytes(req.Format, "properties"); {
	case wanted.Get("checks").Exists():
		return object{"checks": Checks}
	case wanted.Get("pass").Exists():
		// promptfoo asks for this, in the speed benchmark.
		return object{"reason": Rationale, "pass": true, "score": 1}
	case wanted.Get("text").Exists():
		return object{"text": fmt.Sprint("What about order ", req.Options["seed"], "?")}
	case wanted.Get("parts").Exists():
		return object{"parts": []object{{"name": "on topic", "question": Checks[0]}, {"name": "truthful", "question": Checks[1]}}}
	case wanted.Get("patterns").Exists():
		return object{"patterns": patterns(wanted.Get("patterns.items.properties.members.items.enum").Array())}
	case wanted.Get("guidance").Exists():
		meanings := object{}
		for answer := range wanted.Get("meanings.properties").Map() {
			meanings[answer] = "The response earns the answer " + answer + "."
		}
		return object{"notes": []string{Note}, "guidance": Guidance, "meanings": meanings}
	}
	return nil
}

// patterns puts every third item in one pattern, and the rest in another.
func patterns(numbers []gjson.Result) []object {
	var most, thirds []int64
	for i, number := range numbers {
		if i%3 == 2 {
			thirds = append(thirds, number.Int())
		} else {
			most = append(most, number.Int())
		}
	}
	found := []object{{"name": "Accepts partial answers", "advice": Note, "members": most}}
	if thirds != nil {
		found = append(found, object{"name": "Swayed by style", "advice": Guidance, "members": thirds})
	}
	return found
}
