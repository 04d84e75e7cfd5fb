package fit

import "math"

// overlap is what the output and one source have in common. Shares of words go by their weights.
type overlap struct {
	// found, pairs, runs and spelling are shares of the output that are in the source.
	found, pairs, runs, spelling float64
	// unfound and shared are the weights of the output's words that the source lacks, and has.
	unfound, shared float64
	newNumber       bool
	// weakest is the least that any sentence of the output is found.
	weakest float64
	// longest counts the most words in a row that are all found.
	longest int
	// covered, opening and part are shares of the source that are in the output: of
	// all of it, of its first quarter, and of its best covered sentence.
	covered, opening, part float64
	ratio                  float64
}

// overlapMeasure is a signal of the output against a source, which its words leave as %s.
type overlapMeasure struct {
	name, words string
	of          func(o overlap) float64
}

// Stored fits name these measures, so none may ever change. Add another under a new name.
var overlapMeasures = []overlapMeasure{
	{"found", "share of the output's words found in %s", func(o overlap) float64 { return o.found }},
	{"pairs_found", "share of the output's pairs of words found in %s", func(o overlap) float64 { return o.pairs }},
	{"copied", "share of the output copied word for word from %s", func(o overlap) float64 { return o.runs }},
	{"spelling_found", "share of the output's runs of letters found in %s", func(o overlap) float64 { return o.spelling }},
	{"unfound", "number of the output's words missing from %s", func(o overlap) float64 { return math.Log1p(o.unfound) }},
	{"shared", "number of words that the output shares with %s", func(o overlap) float64 { return math.Log1p(o.shared) }},
	{"new_number", "the output has a number missing from %s", func(o overlap) float64 { return flag(o.newNumber) }},
	{"weakest_sentence", "share of the output's least supported sentence found in %s", func(o overlap) float64 { return o.weakest }},
	{"longest_found", "longest stretch of the output whose words are all in %s", func(o overlap) float64 { return math.Log1p(float64(o.longest)) }},
	{"opening_covered", "share of the opening of %s that the output has", func(o overlap) float64 { return o.opening }},
	{"covered", "share of the words in %s that the output has", func(o overlap) float64 { return math.Sqrt(o.covered) }},
	{"part_covered", "how fully the output has some sentence or entry of %s", func(o overlap) float64 { return o.part }},
	{"length_ratio", "length of the output against that of %s", func(o overlap) float64 { return o.ratio }},
}

// copiedWords is the length of a run that is unlikely to be shared by chance.
const copiedWords = 4

// index numbers the distinct keys of a sequence, so that a long source can be
// checked against a short output in one pass, with no set of its own.
type index struct {
	ids map[uint64]int
	// sequence holds the id at each position.
	sequence []int
}

func indexOf(count int, key func(int) uint64) index {
	x := index{ids: make(map[uint64]int, max(count, 0)), sequence: make([]int, max(count, 0))}
	for i := range x.sequence {
		id, ok := x.ids[key(i)]
		if !ok {
			id = len(x.ids)
			x.ids[key(i)] = id
		}
		x.sequence[i] = id
	}
	return x
}

// foundIn is the share of the positions whose key another sequence has, or short if there are none.
func (x index) foundIn(count int, key func(int) uint64, short float64) float64 {
	if len(x.sequence) == 0 {
		return short
	}
	seen, found := make([]bool, len(x.ids)), 0.0
	for i := range count {
		if id, ok := x.ids[key(i)]; ok {
			seen[id] = true
		}
	}
	for _, id := range x.sequence {
		found += flag(seen[id])
	}
	return found / float64(len(x.sequence))
}

func (p passage) runs(length int) (int, func(int) uint64) {
	return len(p.words) - length + 1, func(i int) uint64 { return runKey(p.words[i : i+length]) }
}

func (p passage) trigrams() (int, func(int) uint64) {
	return len(p.letters) - 2, func(i int) uint64 {
		return uint64(p.letters[i])<<42 | uint64(p.letters[i+1])<<21 | uint64(p.letters[i+2])
	}
}

// indexed is an output, ready to be compared with each source.
type indexed struct {
	passage
	stems, pairs, copied, spelling index
}

func (p passage) indexed() indexed {
	return indexed{p, indexOf(p.runs(1)), indexOf(p.runs(2)), indexOf(p.runs(copiedWords)), indexOf(p.trigrams())}
}

func (out indexed) against(source passage) overlap {
	o := overlap{ratio: math.Log(float64(len(out.words)+1) / float64(len(source.words)+1))}
	out.support(out.cover(source, &o), &o)
	count, key := source.runs(2)
	o.pairs = out.pairs.foundIn(count, key, o.found)
	count, key = source.runs(copiedWords)
	o.runs = out.copied.foundIn(count, key, o.pairs)
	count, key = source.trigrams()
	o.spelling = out.spelling.foundIn(count, key, 0)
	return o
}

// cover measures how much of the source the output has, and says which of the output's stems it met.
func (out indexed) cover(source passage, o *overlap) (met []bool) {
	met = make([]bool, len(out.stems.ids))
	has, all := make([]float64, source.sentences), make([]float64, source.sentences)
	for i, w := range source.words {
		all[w.sentence] += w.weight
		if id, ok := out.stems.ids[runKey(source.words[i:i+1])]; ok {
			has[w.sentence] += w.weight
			met[id] = true
		}
	}
	var covered, total float64
	for i := range all {
		covered, total, o.part = covered+has[i], total+all[i], max(o.part, has[i]/all[i])
		if i <= len(all)/4 {
			o.opening = covered / total
		}
	}
	o.covered = share(covered, total)
	return met
}

// support measures how much of the output the source has.
func (out indexed) support(met []bool, o *overlap) {
	has, all := make([]float64, out.sentences), make([]float64, out.sentences)
	counted, stretch := make([]bool, len(met)), 0
	for i, w := range out.words {
		all[w.sentence] += w.weight
		id := out.stems.sequence[i]
		if !met[id] {
			o.unfound, o.newNumber, stretch = o.unfound+w.weight, o.newNumber || w.number, 0
			continue
		}
		has[w.sentence] += w.weight
		o.shared += w.weight * flag(!counted[id])
		counted[id], stretch = true, stretch+1
		o.longest = max(o.longest, stretch)
	}
	var found, total float64
	o.weakest = flag(len(all) > 0)
	for i := range all {
		found, total, o.weakest = found+has[i], total+all[i], min(o.weakest, has[i]/all[i])
	}
	o.found = share(found, total)
}
