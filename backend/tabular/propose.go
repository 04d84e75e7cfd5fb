package tabular

import (
	"cmp"
	"slices"
	"strings"

	"assize/backend/domain"
)

// unplanned lists the table's columns with their samples, and no roles yet.
func (t *table) unplanned() []Column {
	const samples = 3
	columns := make([]Column, len(t.columns))
	for i, c := range t.columns {
		columns[i] = Column{Name: c.name, Samples: []string{}}
		for _, value := range t.values(i) {
			if len(columns[i].Samples) == samples {
				break
			}
			if sample := domain.Excerpt(value, excerptLength); !slices.Contains(columns[i].Samples, sample) {
				columns[i].Samples = append(columns[i].Samples, sample)
			}
		}
	}
	return columns
}

// propose gives a role to each column that has none, going by the headers and
// the first rows. Labels are guessed only where the user will see the guess.
func (t *table) propose(known []domain.Criterion, columns []Column, guessLabels, cases bool) []Column {
	chosen := map[Role]bool{}
	for _, c := range columns {
		chosen[c.Role] = true
	}
	t.proposeByName(columns, chosen)
	if answered := t.proposeAnswers(columns, known, guessLabels); !answered && !chosen[RoleOutput] {
		t.doubtOutput(columns, cases)
	}
	if !cases && !hasRole(columns, RoleUndecided) && !t.tool.Answers && !t.holdsCases(columns, false) {
		t.proposeOutput(columns)
	}
	for i := range columns {
		if c := &columns[i]; c.Role == "" {
			c.Role = RoleMetadata
			if !chosen[RoleInput] && t.isProse(i) {
				c.Role = RoleInput
			}
		}
	}
	return columns
}

func (t *table) proposeByName(columns []Column, chosen map[Role]bool) {
	for i := range columns {
		c := &columns[i]
		if c.Role != "" {
			continue
		}
		role := t.roleByValues(i, roleByName(c.Name))
		switch {
		case role.answers():
			_, rest := explicitRole(c.Name)
			answerer := splitAnswerer(rest)
			c.Criterion, c.By = answerer.Criterion, answerer.By
		case role == "":
		// Rival outputs and references all keep the role, so that the user is asked.
		case chosen[role], role.single() && role != RoleOutput && role != RoleReference && hasRole(columns, role):
			role = RoleMetadata
		}
		c.Role = role
	}
}

// roleByValues takes back a role that the column's values do not bear out.
func (t *table) roleByValues(column int, role Role) Role {
	all := func(fits func(string) bool) bool {
		values := t.values(column)
		return count(values, fits) == len(values)
	}
	switch {
	case role == RoleScore && strings.HasPrefix(domain.NameKey(t.columns[column].name), "feedback.") && !all(isFigure), role == RoleSplit && !all(isSplit), role == RoleToolCalls && !all(isJSON):
		return RoleMetadata
	case role == RoleHistory && !all(isHistory):
		return RoleInput
	}
	return role
}

func isSplit(text string) bool {
	_, err := domain.ParseSplit(text)
	return err == nil
}

func isFigure(text string) bool {
	_, isNumber := domain.ParseNumber(text)
	_, isVerdict := domain.ParseYesNo(text)
	return isNumber || isVerdict
}

func isJSON(text string) bool { return jsonValue(text) != domain.None }

func isHistory(text string) bool {
	_, err := readHistory(text, spot{})
	return err == nil && strings.HasPrefix(string(jsonValue(text)), "[")
}

// proposeOutput looks for an output that no header names. It takes free text
// only beside a named input: otherwise the first row may not be a header at all.
func (t *table) proposeOutput(columns []Column) {
	weak := func(i int) bool {
		all := words(columns[i].Name)
		return len(all) > 0 && len(all) <= 2 && slices.Contains(weakOutputWords, all[len(all)-1]) && t.isProse(i)
	}
	besideInput := func(i int) bool { return hasRole(columns, RoleInput) && t.isProse(i) }
	for _, fits := range []func(int) bool{weak, besideInput} {
		if hasRole(columns, RoleOutput) {
			return
		}
		for i := range columns {
			if columns[i].Role == "" && fits(i) {
				columns[i].Role = RoleOutput
			}
		}
	}
}

// isProse reports whether a column holds sentences that are not someone's remarks.
func (t *table) isProse(column int) bool {
	values := t.values(column)
	sentences := count(values, func(value string) bool {
		// Some scripts put no spaces between words.
		return len(value) > 2*shortAnswer || strings.Count(strings.TrimSpace(value), " ") >= 3
	})
	return 2*sentences > len(values) && !hasWord(t.columns[column].name, remarkWords)
}

// proposeAnswers finds the columns that look like labels or scores. Without
// guess they become metadata, so that none is taken for an input or the output.
func (t *table) proposeAnswers(columns []Column, known []domain.Criterion, guess bool) (found bool) {
	var guessed []int
	for i := range columns {
		if columns[i].Role == "" && t.guessAnswers(&columns[i], t.values(i), known) {
			guessed = append(guessed, i)
		}
	}
	t.nameSharedCriterion(columns, guessed, known)
	found = hasRole(columns, RoleLabel) || hasRole(columns, RoleScore)
	for _, i := range guessed {
		if c := &columns[i]; !guess {
			c.Role, c.Criterion, c.By = RoleMetadata, "", ""
		}
	}
	return found
}

// doubtOutput knows the headers of Freeplay's and LangSmith's datasets, whose "output" is the reference.
func (t *table) doubtOutput(columns []Column, cases bool) {
	opens := func(prefix string) bool {
		return slices.ContainsFunc(columns, func(c Column) bool { return strings.HasPrefix(c.Name, prefix) })
	}
	for i, c := range columns {
		dataset := c.Name == "outputs" && t.tool.Name != "" || t.tool.Name == "" && (c.Name == "output" && opens("inputs.") || strings.HasPrefix(c.Name, "output_") && opens("input_") && !strings.HasSuffix(c.Name, "_text"))
		if c.Role == RoleOutput && dataset && !hasRole(columns, RoleReference) && !t.export.exact() {
			columns[i].Role = map[bool]Role{true: RoleReference, false: RoleUndecided}[cases]
		}
	}
}

func (t *table) guessAnswers(c *Column, values []string, known []domain.Criterion) bool {
	if match := annotatorPattern.FindStringSubmatch(c.Name); match != nil && !hasWord(c.Name, remarkWords) {
		c.Role, c.By = RoleLabel, strings.ToLower(match[2])
		if name := tidy(match[1] + " " + match[3]); name != "" {
			c.Criterion = criterionName(name)
		}
		return true
	}
	isName := func(k domain.Criterion) bool {
		return slices.Equal(words(k.Name), words(c.Name)) && len(words(k.Name)) > 0
	}
	if at := slices.IndexFunc(known, isName); at >= 0 {
		c.Role, c.Criterion, c.By = RoleLabel, known[at].Name, Imported
		return true
	}
	var seen tally
	for _, value := range values {
		seen.add(domain.TextValue(value), RoleLabel)
	}
	kind, _ := seen.guess()
	named := hasWord(c.Name, labelWords) || strings.HasSuffix(c.Name, "?")
	// True and false, or 0 and 1, are as often a property of the item as a verdict on it.
	verdicts := seen.yesNos == seen.count && slices.ContainsFunc([]string{"yes", "no", "y", "n", "pass", "fail"}, func(word string) bool { return seen.distinct.seen[word] })
	if seen.count == 0 || kind == domain.Text || hasWord(c.Name, remarkWords) || !named && !verdicts {
		return false
	}
	switch {
	case hasWord(c.Name, machineWords):
		c.Role = RoleScore
	case seen.fractions || seen.high-seen.low >= domain.MaxAnswers:
		return false
	default:
		c.Role = RoleLabel
	}
	c.Criterion, c.By = criterionName(c.Name), Imported
	return true
}

// nameSharedCriterion names what columns such as annotator1 and annotator2 answer.
// A column that only sums them up lends its name and is left out: as a label
// it would vote twice, and as metadata it would show annotators the answer.
func (t *table) nameSharedCriterion(columns []Column, found []int, known []domain.Criterion) {
	annotators := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return columns[i].Criterion != "" })
	name := ""
	for _, i := range found {
		if c := &columns[i]; name == "" && len(annotators) > 1 && c.Role == RoleLabel && c.By == Imported && t.sumsUp(i, annotators) {
			name, c.Role, c.Criterion, c.By = c.Criterion, RoleIgnore, "", ""
		}
	}
	if len(known) == 1 {
		name = cmp.Or(name, known[0].Name)
	}
	for _, i := range annotators {
		columns[i].Criterion = cmp.Or(name, "quality")
	}
}

// sumsUp reports whether a column nearly always repeats what one of the annotators said.
func (t *table) sumsUp(column int, annotators []int) bool {
	answer := func(row tableRow, i int) string { return domain.NameKey(row.cell(t.columns[i].at)) }
	repeats := count(t.head, func(row tableRow) bool {
		return slices.ContainsFunc(annotators, func(i int) bool { return answer(row, i) == answer(row, column) })
	})
	return 100*repeats >= 98*len(t.head)
}
