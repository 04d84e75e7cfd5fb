package checks

import "assize/backend/domain"

func catalogue() []Template {
	const text, reference, structure, counts, own = "Text", "Against the reference", "JSON and tools", "Counts", "Your own code"
	var (
		ignoreCase = Setting{Name: "ignore_case", Label: "Ignore letter case", Type: flagType}
		wholeWords = Setting{Name: "whole_words", Label: "Whole words only", Type: flagType}
		separator  = Setting{Name: "separator", Label: "Separator", Hint: "What parts the good answers, if a reference lists several.", Type: textType}
		fence      = Setting{Name: "allow_fence", Label: "Allow a Markdown code fence around it", Type: flagType}
	)
	allow := func(what, words string) Setting {
		return Setting{Name: "allow_" + what, Label: "Allow " + words, Type: flagType}
	}
	check := func(group string, result domain.ResultType, name, title, summary string, settings ...Setting) Template {
		return Template{Name: name, Title: title, Group: group, Summary: summary, Ready: group != own, Result: result, Settings: settings,
			LowerIsBetter: group == counts}
	}
	return []Template{
		check(own, domain.Boolean, "blank", "From scratch", "A function to fill in."),
		check(own, domain.Boolean, "business_rule", "Business rule", "An example that abstains where its rule does not apply."),

		check(text, domain.Boolean, "contains", "Contains", "Has all, any or none of some phrases.",
			Setting{Name: "phrases", Label: "Phrases", Hint: "One on each line.", Type: linesType},
			Setting{Name: "wanted", Label: "How many of them a good output has", Type: choiceType, Choices: []string{"all", "any", "none"}}, wholeWords, ignoreCase),
		check(text, domain.Boolean, "regex", "Regular expression", "Matches a pattern, or must not.",
			Setting{Name: "pattern", Label: "Pattern", Hint: "As in JavaScript, with no slashes or (?i). It may match anywhere; ^ and $ are the output's ends.", Type: textType},
			Setting{Name: "must_match", Label: "A good output matches", Type: flagType}, ignoreCase),
		check(text, domain.Boolean, "length", "Length limits", "Is neither too short nor too long.",
			Setting{Name: "unit", Label: "Count", Type: choiceType, Choices: []string{"words", "characters", "lines"}},
			Setting{Name: "at_least", Label: "At least", Type: numberType}, Setting{Name: "at_most", Label: "At most", Type: numberType}),
		check(text, domain.Boolean, "format", "Format limits", "Has no unwanted Markdown or links.",
			allow("headings", "headings"), allow("lists", "lists"), allow("tables", "tables"), allow("code", "code blocks"), allow("links", "links")),

		check(reference, domain.Boolean, "exact_match", "Exact match", "Is the reference, spacing aside.", separator, ignoreCase),
		check(reference, domain.Boolean, "contains_reference", "Contains the reference", "Has the reference somewhere in it.", separator, wholeWords, ignoreCase),
		check(reference, domain.Boolean, "fuzzy_match", "Fuzzy match", "Is the reference, but for a few characters.",
			Setting{Name: "at_least", Label: "Least similarity", Hint: "From 0 to 1, where 1 is the same text.", Type: numberType}, separator, ignoreCase),
		check(reference, domain.Float, "string_similarity", "String similarity", "How alike their spellings are, from 0 to 1.", separator, ignoreCase),
		check(reference, domain.Float, "embedding_similarity", "Embedding similarity", "How alike their meanings are, by a model."),

		check(structure, domain.Boolean, "valid_json", "Valid JSON", "Can be read as JSON.", fence),
		check(structure, domain.Boolean, "json_schema", "JSON Schema", "Is JSON of the right shape.", Setting{Name: "schema", Label: "Schema", Type: jsonType}, fence),
		check(structure, domain.Boolean, "tool_call", "Tool call", "Calls the right tool with the right arguments.",
			Setting{Name: "tool", Label: "Tool", Type: textType},
			Setting{Name: "arguments", Label: "Arguments", Hint: "The call may have others too.", Type: jsonType},
			Setting{Name: "entry", Label: "Or take both from this metadata entry", Hint: `It holds a tool's name, or {"name": …, "arguments": …}.`, Type: textType}),

		check(counts, domain.Float, "word_count", "Word count", "How long the output is."),
		check(counts, domain.Float, "turn_count", "Turn count", "How many replies it took to get here."),
		check(counts, domain.Float, "token_use", "Token use", "How many tokens it cost.",
			Setting{Name: "entry", Label: "Metadata entry", Hint: "A dot leads into an object, as in usage.total_tokens.", Type: textType}),
	}
}
