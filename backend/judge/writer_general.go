package judge

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// itemNumber points into the briefing, which the judge never sees.
	itemNumber = regexp.MustCompile(`(?i)\bitems? #?\d`)
	// nameOrNumber is a capitalised word within a sentence, or a long number.
	nameOrNumber = regexp.MustCompile(`[\p{Ll},(] ?["'“‘]?\b(\p{Lu}\pL{2,})|\b(\d{3,})\b`)
	openQuestion = regexp.MustCompile(`(?i)^(what|which|who|why|how|to what)\b`)
	// faultFinding is how small models word a question whose yes is bad, even when told not to.
	faultFinding = regexp.MustCompile(`(?i)^(?:(?:is|are) there any|does (?:it|the \w+) (?:(?:contain|have|include) any|fail|lack))\b`)
	// listMarker is how a model numbers its entries even within a JSON list.
	listMarker  = regexp.MustCompile(`^(?:\d+[.)]|[-*•]) `)
	sentenceEnd = regexp.MustCompile(`[.!?](?:\s|$)|[。！？]`)
)

// particulars finds the words that just one item has, and that people's own words lack.
func particulars(items []string, peoples string) map[string]bool {
	only := map[string]bool{}
	for _, item := range items {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(wordsOf(item)))) {
			_, seen := only[word]
			only[word] = !seen
		}
	}
	for _, word := range wordsOf(peoples) {
		delete(only, word)
	}
	return only
}

// general reports whether a text is not about one lesson. Such a text is useless
// on other items, and gives that lesson's label away.
func (b briefing) general(text string) bool {
	return !itemNumber.MatchString(text) && !slices.ContainsFunc(nameOrNumber.FindAllStringSubmatch(text, -1), func(match []string) bool {
		return b.particulars[strings.ToLower(match[1]+match[2])]
	})
}

// isQuestion reports whether a text is a finished, general yes/no question.
func (b briefing) isQuestion(text string) bool {
	finished := strings.TrimRight(text, "?？؟") != text
	return finished && !openQuestion.MatchString(text) && b.general(text)
}

// distinct remembers texts, whatever their case and punctuation.
type distinct map[string]bool

// add reports whether a text is new, and has words.
func (d distinct) add(text string) bool {
	key := strings.Join(wordsOf(text), " ")
	isNew := key != "" && !d[key]
	d[key] = true
	return isNew
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

// tidy makes one line of a draft's text. Of one that reached its limit, and so
// was probably cut off, it keeps only the finished sentences.
func tidy(text string, limit int) string {
	if letters := []rune(text); len(letters) >= limit {
		text = string(letters[:limit])
		ends := sentenceEnd.FindAllStringIndex(text, -1)
		if ends == nil {
			return ""
		}
		text = text[:ends[len(ends)-1][1]]
	}
	return listMarker.ReplaceAllString(oneLine(text), "")
}
