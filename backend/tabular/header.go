package tabular

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"assize/backend/domain"
)

// wholeNames are headers that give a role only when they stand alone.
var wholeNames = map[string]Role{
	"id": RoleID, "uid": RoleID, "uuid": RoleID, "item id": RoleID, "row id": RoleID, "example id": RoleID, "sample id": RoleID,
	"case": RoleCase, "case id": RoleCase, "question id": RoleCase,
	"split": RoleSplit, "tool calls": RoleToolCalls,
	"history": RoleHistory, "chat history": RoleHistory, "conversation history": RoleHistory,
	"messages": RoleHistory, "reference contexts": RoleMetadata,
	"correct answer": RoleReference, "true answer": RoleReference, "right answer": RoleReference,
	"assistant": RoleOutput, "assistant message": RoleOutput, "generated": RoleOutput, "actual": RoleOutput,
}

var (
	inputWords = strings.Fields(`input inputs question prompt query instruction instructions context contexts knowledge
		message request document documents passage article dialogue conversation transcript`)
	outputWords    = strings.Fields("output outputs answer response completion reply generation prediction")
	referenceWords = strings.Fields("expected gold golden reference references ideal target truth groundtruth")
	// weakOutputWords name the output only in a table that has no better one.
	weakOutputWords = strings.Fields("summary translation text content result")
	labelWords      = strings.Fields(`label labels rating grade verdict judgement judgment score human correct correctness
		acceptable accurate accuracy helpful helpfulness relevant relevance faithful faithfulness grounded quality
		coherence fluency consistency safe pass passed`)
	machineWords = strings.Fields("judge llm gpt auto model evaluator predicted")
	// remarkWords mark people's remarks, which as inputs would give the answer away to a judge.
	remarkWords = strings.Fields("note notes comment comments remark remarks feedback rationale reason reasoning explanation critique")

	wordPattern      = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\d+`)
	annotatorPattern = regexp.MustCompile(`(?i)^(?:(.*?)[ _.:(-]+)?((?:annotator|rater|labell?er|reviewer|grader|human|expert)(?:[ _-]?\d+|[ _-][a-z]))\)?(?:[ _.:-]+(.*))?$`)
	// answererPattern is CRITERION.BY, where a backslash lets the criterion's name hold a dot.
	answererPattern = regexp.MustCompile(`(?s)^((?:[^.\\]|\\.)+)(?:\.(.*))?$`)
	unescapeDots    = strings.NewReplacer(`\\`, `\`, `\.`, `.`)
)

// tidy puts a header on one line, with single spaces and nothing invisible.
func tidy(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff' || r == '\u200b'
	}), " ")
}

// words splits a header however it is written: "Model answer", model_answer, modelAnswer.
func words(header string) []string {
	found := wordPattern.FindAllString(domain.Excerpt(header, domain.MaxName), -1)
	for i, word := range found {
		found[i] = strings.ToLower(word)
	}
	return found
}

func hasWord(header string, among []string) bool {
	return slices.ContainsFunc(words(header), func(word string) bool { return slices.Contains(among, word) })
}

// explicitRole reads a header that states its role, as those of WriteCSV do.
func explicitRole(header string) (role Role, rest string) {
	prefix, rest, dotted := strings.Cut(header, ".")
	if strings.HasPrefix(header, inputPrefix) || strings.HasPrefix(header, metadataPrefix) {
		prefix, rest, dotted = strings.Cut(header, ": ")
	}
	if !dotted {
		return "", ""
	}
	switch domain.NameKey(prefix) {
	case "input", "inputs":
		return RoleInput, rest
	case "metadata":
		return RoleMetadata, rest
	case "label":
		return RoleLabel, rest
	// LangSmith's tables have their evaluators' results under "feedback".
	case "score", "feedback":
		return RoleScore, rest
	}
	return "", ""
}

// roleByName is the role that a header alone suggests, if any.
func roleByName(header string) Role {
	if role, _ := explicitRole(header); role != "" {
		return role
	}
	// These are the columns of LangSmith's tables.
	if prefix, _, dotted := strings.Cut(header, "."); dotted && (prefix == "outputs" || prefix == "reference") {
		return map[string]Role{"outputs": RoleOutput, "reference": RoleReference}[prefix]
	}
	all := words(header)
	if role := wholeNames[strings.Join(all, " ")]; role != "" {
		return role
	}
	// The last word says what a column is: "model answer" is an answer, and "answer length" is not.
	for len(all) > 1 && isSuffix(all[len(all)-1]) {
		all = all[:len(all)-1]
	}
	if len(all) == 0 || len(all) > 3 {
		return ""
	}
	last := all[len(all)-1]
	isOutput := slices.Contains(outputWords, last)
	switch {
	case slices.Contains(referenceWords, last), hasWord(header, referenceWords) && (isOutput || last == "answers" || slices.Contains(weakOutputWords, last)):
		return RoleReference
	case isOutput:
		return RoleOutput
	case slices.Contains(inputWords, last):
		return RoleInput
	}
	return ""
}

// isSuffix recognises what only tells similar columns apart: "answer 2", "response b", "prompt v2", "reply text".
func isSuffix(word string) bool {
	return len(word) == 1 || word == "text" || strings.TrimFunc(word, unicode.IsDigit) == ""
}

// fieldName is what a column is called among an item's inputs or metadata.
func fieldName(c Column) string {
	if role, rest := explicitRole(c.Name); role.field() {
		return rest
	}
	return c.Name
}

// criterionName names a criterion after a header.
func criterionName(header string) string {
	name := strings.TrimRight(tidy(header), "?: ")
	return cmp.Or(domain.Excerpt(strings.ToLower(name), domain.MaxName-1), "quality")
}

func splitAnswerer(text string) Answerer {
	match := answererPattern.FindStringSubmatch(text)
	if match == nil {
		return Answerer{criterionName(text), Imported}
	}
	return Answerer{strings.TrimSpace(unescapeDots.Replace(match[1])), cmp.Or(strings.TrimSpace(match[2]), Imported)}
}
