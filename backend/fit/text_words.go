package fit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// stemLetters is how much of a word must match, which forgives most endings in most languages.
	stemLetters = 5
	// fullLetters is the length from which a word counts in full. Short words are
	// the common ones in every language, so length stands in for a stop list.
	fullLetters = 6
	// maxTextBytes bounds the work on one text.
	maxTextBytes = 200_000
)

// word is a run of letters or digits, in lower case and without accents.
type word struct {
	whole, stem uint64
	letters     int
	// weight is how much the word is likely to say, up to 1.
	weight float64
	number bool
	// sentence counts from 0. A line, or an entry of a list, is a sentence too.
	sentence int
}

// passage is a text cut into words.
type passage struct {
	text      string
	words     []word
	sentences int
	// letters holds the words, with a space before and after each.
	letters []rune
}

func mix(hash, more uint64) uint64 { return (hash ^ more + 1) * 0x9e3779b97f4a7c15 }

// unspaced reports whether a letter's script puts no spaces between words. Each
// such letter is a word of its own, and pairs of words then do the work of words.
func unspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func read(text string) passage {
	text = norm.NFKD.String(text[:min(len(text), maxTextBytes)])
	p := passage{text: text, words: make([]word, 0, len(text)/5+1), letters: append(make([]rune, 0, len(text)+2), ' ')}
	var w word
	ended := true
	finish := func() {
		if w.letters == 0 {
			return
		}
		if ended {
			p.sentences, ended = p.sentences+1, false
		}
		w.sentence = p.sentences - 1
		if share := float64(min(w.letters, fullLetters)) / fullLetters; w.number || unspaced(p.letters[len(p.letters)-1]) {
			w.weight = 1
		} else {
			w.weight = share * share
		}
		p.words, p.letters, w = append(p.words, w), append(p.letters, ' '), word{}
	}
	for at, r := range text {
		switch {
		case r >= 0x300 && r <= 0x36f: // an accent
		case unspaced(r):
			finish()
			w.add(r)
			p.letters = append(p.letters, r)
			finish()
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r):
			r = unicode.ToLower(r)
			w.add(r)
			p.letters = append(p.letters, r)
		default:
			finish()
			ended = ended || r != ' ' && endsSentence(r, text[at:])
		}
	}
	finish()
	return p
}

func (w *word) add(r rune) {
	w.letters++
	w.whole = mix(w.whole, uint64(r))
	w.number = w.number || unicode.IsDigit(r)
	if w.letters <= stemLetters || w.number {
		w.stem = w.whole
	}
}

// endsSentence looks at the mark r with which rest begins.
func endsSentence(r rune, rest string) bool {
	if r == '.' {
		return len(rest) == 1 || rest[1] == ' ' || rest[1] == '"'
	}
	return strings.ContainsRune("\n!?;|。؟।", r)
}
