package judge

import (
	"regexp"
	"strings"
)

// controlToken matches the start of text that some family of models reads as
// the structure of the chat, wherever in a message it stands.
var controlToken = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`<[|｜]`,   // <|im_end|>, <|eot_id|>, <｜User｜>, <|turn>
	`<\w+\|>`, // <turn|>
	`</?(?:s|bos|eos|pad|unk|think|tool_calls?|tool_response|(?:start|end)_of_\w+|unused\d+|extra_id_\d+|SPECIAL_\d+)>`,
	`<</?SYS>>`,
	`\[/?(?:INST|SYSTEM_PROMPT|THINK|AVAILABLE_TOOLS|TOOL_[A-Z]+|gMASK)\]`,
	`\[img(?:-\d+)?\]`, // Ollama's own place-holder for an image
}, "|") + `)`)

// neutralise puts a space after the bracket that opens a control token, which
// leaves it readable and makes it plain text. It runs on whole messages, so a
// token cannot be pieced together from two variables either.
func neutralise(text string) string {
	var out strings.Builder
	copied := 0
	for at := range len(text) {
		if (text[at] == '<' || text[at] == '[') && controlToken.MatchString(text[at:]) {
			out.WriteString(text[copied : at+1])
			out.WriteByte(' ')
			copied = at + 1
		}
	}
	return out.String() + text[copied:]
}
