package fit

import (
	"math"
	"strings"
	"unicode"
)

// outputMeasure is a signal of the output alone.
type outputMeasure struct {
	name, words string
	of          func(p passage) float64
}

const firstPerson = "i my me mine myself we our ich mein meine je moi yo я 我 私"

// Stored fits name these measures, so none may ever change. Add another under a new name.
var outputMeasures = []outputMeasure{
	{"length", "length of the output", func(p passage) float64 { return math.Log1p(float64(len(p.words))) }},
	{"sentences", "number of sentences in the output", func(p passage) float64 { return math.Log1p(float64(p.sentences)) }},
	{"sentence_length", "length of the output's sentences", func(p passage) float64 {
		return math.Log1p(share(float64(len(p.words)), float64(p.sentences)))
	}},
	{"word_length", "length of the output's words", func(p passage) float64 {
		return share(float64(len(p.letters)-len(p.words)-1), float64(len(p.words)))
	}},
	{"repeated_words", "share of the output's words that are repeats", func(p passage) float64 { return repeats(p, 1) }},
	{"repeated_pairs", "share of the output's pairs of words that are repeats", func(p passage) float64 { return repeats(p, 2) }},
	{"number", "the output has a number", marked(unicode.IsDigit)},
	{"question", "the output asks a question", marked(among("?؟"))},
	{"exclamation", "the output has an exclamation", marked(among("!"))},
	{"commas", "commas for each word of the output", perWord(among(",،、"))},
	{"symbols", "colons, brackets and other symbols for each word of the output", perWord(func(r rune) bool {
		return (unicode.IsPunct(r) || unicode.IsSymbol(r)) && !strings.ContainsRune(".,!?'’-。،、؟।", r)
	})},
	{"capitals", "capital letters for each word of the output", perWord(unicode.IsUpper)},
	{"finished", "the output ends with a finished sentence", func(p passage) float64 {
		text := strings.TrimRight(p.text, " \t\r\n\"'”’)*")
		return flag(text != strings.TrimRight(text, ".!?。؟।"))
	}},
	{"first_person", "the output speaks of itself, as with “I” or “my”", uses(firstPerson)},
	{"first_person_share", "share of the output's words like “I” or “my”", listed(firstPerson)},
	{"second_person", "the output addresses the reader, as with “you”", uses("you your yours vous usted ты вы 你 您")},
	{"negation", "the output has a negation", uses("no not t never cannot nothing none nicht kein keine pas non nao не нет 不 没")},
	{"hedge", "the output hedges or apologises", uses("sorry unfortunately apologize apologise maybe perhaps probably might think guess unknown unsure")},
	{"opinion", "the output gives an opinion, as with “great” or “love”",
		uses("love like favorite favourite great good nice cool amazing interesting awesome beautiful best bad hate")},
	{"small_talk", "the output makes small talk, as with “sure” or “thanks”", uses("yes yeah yep oh wow well sure ok okay thanks hi hello haha lol")},
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func among(marks string) func(rune) bool {
	return func(r rune) bool { return strings.ContainsRune(marks, r) }
}

func marked(is func(rune) bool) func(passage) float64 {
	return func(p passage) float64 { return flag(strings.ContainsFunc(p.text, is)) }
}

// perWord takes a root, since most outputs have few of a mark and some have very many.
func perWord(is func(rune) bool) func(passage) float64 {
	return func(p passage) float64 {
		count := 0.0
		for _, r := range p.text {
			count += flag(is(r))
		}
		return math.Sqrt(count / float64(max(len(p.words), 1)))
	}
}

// listed is the root of the share of an output's words that are in a list. In a
// language that has none of them it never varies, and no fit takes it.
func listed(list string) func(passage) float64 {
	has := map[uint64]bool{}
	for _, w := range read(list).words {
		has[w.whole] = true
	}
	return func(p passage) float64 {
		count := 0.0
		for _, w := range p.words {
			count += flag(has[w.whole])
		}
		return math.Sqrt(share(count, float64(len(p.words))))
	}
}

func uses(list string) func(passage) float64 {
	measure := listed(list)
	return func(p passage) float64 { return flag(measure(p) > 0) }
}

func repeats(p passage, length int) float64 {
	seen, runs := make(map[uint64]bool, len(p.words)), max(len(p.words)-length+1, 0)
	for i := range runs {
		seen[runKey(p.words[i:i+length])] = true
	}
	return math.Sqrt(share(float64(runs-len(seen)), float64(runs)))
}

func runKey(words []word) (key uint64) {
	for _, w := range words {
		key = mix(key, w.stem>>7)
	}
	return key
}
