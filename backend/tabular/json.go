package tabular

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// jsonStart tells JSON from a header that merely opens with a bracket, such as "[id],text".
// It looks past asides.
var jsonStart = regexp.MustCompile(`^\s*((#|//|\x60{3}).*\s+)*(\{\s*["'}]|\[\s*[{\]])`)

// asideSigns open a line that is a comment, or the fence around text that was copied from a chat.
const asideSigns = "#/`"

// jsonLine is one record of a JSON file.
type jsonLine struct {
	place
	object gjson.Result
}

func jsonLines(src Source) objects {
	return func(yield func(jsonLine, error) bool) {
		lines := lineScanner(src)
		at := lineAt(1)
		for ; lines.Scan(); at.number++ {
			// Files that were joined have a byte-order mark at each seam.
			text := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
			if text == "" || strings.Contains(asideSigns, text[:1]) {
				continue
			}
			if line, err := src.objectIn(text, at); !yield(line, err) || isFatal(err) {
				return
			}
		}
		if err := src.scanError(lines, at); !errors.Is(err, io.EOF) {
			yield(jsonLine{}, err)
		}
	}
}

// objectIn checks one record's text.
func (src Source) objectIn(text string, at place) (jsonLine, error) {
	if err := src.checkText(text, at); err != nil {
		return jsonLine{}, err
	}
	if tooDeep(text) {
		return jsonLine{}, invalid("In %s, %s nests lists and objects more than %d deep. Flatten it or leave it out.", src.Name, at, MaxNesting)
	}
	if !gjson.Valid(text) {
		if text = withoutNaN(text); !gjson.Valid(text) {
			return jsonLine{}, spotError{"", invalid("In %s, %s is not valid JSON: %w. Make it one whole object, or remove it.", src.Name, at, json.Unmarshal([]byte(text), new(any)))}
		}
	}
	if text[0] != '{' {
		return jsonLine{}, spotError{"", invalid(`In %s, %s is not a JSON object. Write each item as one, such as {"output": "..."}.`, src.Name, at)}
	}
	return jsonLine{at, gjson.Parse(text)}, nil
}

// stringOrNaN matches strings too, so that none of their text is taken for a value.
var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)

// withoutNaN has null for the missing numbers that Python writes.
func withoutNaN(text string) string {
	return stringOrNaN.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return "null"
	})
}

// tooDeep runs before any parser does, since those recurse.
func tooDeep(text string) bool {
	if strings.Count(text, "[")+strings.Count(text, "{") <= MaxNesting {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(text) && depth <= MaxNesting; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth > MaxNesting
}

// jsonValue reads JSON in a cell. It is None for anything else.
func jsonValue(text string) domain.Value {
	if tooDeep(text) || !gjson.Valid(text) {
		return domain.None
	}
	return domain.ValueOf(gjson.Parse(text))
}

// textOf is the text of a string, nothing for null, and the JSON of anything else.
func textOf(r gjson.Result) string {
	if r.Type == gjson.String {
		return r.Str
	}
	return string(domain.ValueOf(r))
}

// readHistory reads a JSON list of messages. Any other text is one message from the user.
func readHistory(text string, at spot) (history []domain.Message, err error) {
	if blank(text) {
		return nil, nil
	}
	list := gjson.Parse(string(jsonValue(text)))
	if !list.IsArray() {
		return []domain.Message{{Role: "user", Content: text}}, nil
	}
	for i, turn := range list.Array() {
		role, content, calls := turn.Get("role"), turn.Get("content"), turn.Get("tool_calls")
		if role.Type != gjson.String || !content.Exists() && !calls.Exists() {
			return nil, at.errorf(`message %d of the history lacks a role or content. Write it as {"role": "user", "content": "..."}.`, i+1)
		}
		history = append(history, domain.Message{Role: role.Str, Content: textOf(content), ToolCalls: domain.ValueOf(calls)})
	}
	return history, nil
}
