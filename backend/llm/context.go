package llm

import "unicode/utf8"

const (
	// smallestContext is Ollama's usual default, so short prompts reload nothing.
	smallestContext = 4096
	// Chat templates add role markers, and some a preamble of their own.
	messageOverhead, templateOverhead = 8, 128
)

// ContextFor is a context size that should hold the largest request and its
// reply. Sizes double, because each change of size reloads the model.
func ContextFor(reqs ...Request) int {
	size := smallestContext
	for _, req := range reqs {
		need := templateOverhead + req.MaxTokens
		for _, message := range req.Messages {
			need += messageOverhead + estimateTokens(message.Content)
		}
		for size < need {
			size *= 2
		}
	}
	return size
}

// FitContext lowers a context size to what the model can hold.
func (m Model) FitContext(n int) int {
	if m.ContextLength > 0 {
		return min(n, m.ContextLength)
	}
	return n
}

// estimateTokens errs on the high side, as servers offer no tokenizer. Words
// pack several letters into a token; digits and punctuation often take one each.
func estimateTokens(text string) int {
	sixths := 0
	for i := range len(text) {
		switch b := text[i]; {
		case b == ' ', 'a' <= b && b <= 'z':
			sixths += 2
		case b >= utf8.RuneSelf, 'A' <= b && b <= 'Z':
			sixths += 4
		default:
			sixths += 6
		}
	}
	return sixths / 6
}
