package judge

import (
	"slices"
	"strings"
)

func paragraphs(texts ...string) string { return joinFilled("\n\n", texts...) }

func lines(texts ...string) string { return joinFilled("\n", texts...) }

func joinFilled(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), separator)
}

// titled is empty for an empty text, so that no title stands alone.
func titled(title, text string) string {
	if text == "" {
		return ""
	}
	return title + text
}

func bulleted(heading string, entries []string) string {
	return titled(heading+"\n- ", joinFilled("\n- ", entries...))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// abridge keeps the start and the end of a long text, where its subject and its conclusion are.
func abridge(text string, characters int) string {
	const gap = " […] "
	if len(text) <= characters {
		return text
	}
	letters := []rune(text)
	if len(letters)-len(gap) <= characters {
		return text
	}
	return string(letters[:characters/2]) + gap + string(letters[len(letters)-characters/2:])
}
