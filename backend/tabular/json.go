package tabular

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// jsonStart tells JSON from a header that merely opens with a bracket, such as "[id],text".
// It looks past a comment or a code fence, so that the message names that line.
var jsonStart = regexp.MustCompile(`^\s*((#|//|\x60{3}).*\s+)*(\{\s*["'}]|\[\s*[{\]])`)

// jsonLine is one object of a JSON Lines file.
type jsonLine struct {
	place
	object gjson.Result
}

func jsonLines(src Source) iter.Seq2[jsonLine, error] {
	return func(yield func(jsonLine, error) bool) {
		lines := lineScanner(src)
		at := lineAt(1)
		for ; lines.Scan(); at.number++ {
			// Files that were joined have a byte-order mark at each seam.
			text := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
			if text == "" {
				continue
			}
			if err := src.checkLine(text, at); err != nil {
				yield(jsonLine{}, err)
				return
			}
			if !yield(jsonLine{at, gjson.Parse(text)}, nil) {
				return
			}
		}
		if err := src.scanError(lines, at); !errors.Is(err, io.EOF) {
			yield(jsonLine{}, err)
		}
	}
}

func (src Source) checkLine(text string, at place) error {
	if err := src.checkText(text, at); err != nil {
		return err
	}
	switch {
	case tooDeep(text):
		return invalid("In %s, %s nests lists and objects more than %d deep. Flatten it or leave it out.", src.Name, at, MaxNesting)
	case text[0] == '[' || text == "{":
		return invalid("In %s, %s starts a JSON list or an object of several lines. Save the file as JSON Lines, with one whole object on each line.", src.Name, at)
	case !gjson.Valid(text):
		return invalid("In %s, %s is not valid JSON: %w. Make it one whole object, with null in place of any NaN, or remove it.", src.Name, at, json.Unmarshal([]byte(text), new(any)))
	case text[0] != '{':
		return invalid(`In %s, %s is not a JSON object. Write each item as one, such as {"output": "..."}.`, src.Name, at)
	}
	return nil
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
	return valueOf(gjson.Parse(text))
}

func valueOf(r gjson.Result) (v domain.Value) {
	// Value accepts any valid JSON, which r is.
	_ = v.UnmarshalJSON([]byte(r.Raw))
	return v
}

// textOf is the text of a string, nothing for null, and the JSON of anything else.
func textOf(r gjson.Result) string {
	if r.Type == gjson.String {
		return r.Str
	}
	return string(valueOf(r))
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
		history = append(history, domain.Message{Role: role.Str, Content: textOf(content), ToolCalls: valueOf(calls)})
	}
	return history, nil
}
