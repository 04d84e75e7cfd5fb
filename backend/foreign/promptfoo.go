package foreign

import (
	"strings"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// promptfooRow has a person's verdict as the label for "pass", and as its score whether all assertions passed.
// The result's own "pass" cannot serve, since a person's verdict overwrites it.
func promptfooRow(row *Row, result gjson.Result) {
	row.spread("inputs.", "input", result.Get("vars"))
	row.put("output", domain.ValueOf(result.Get("response.output")))
	row.put("metadata.provider", domain.ValueOf(first(result, "provider.label", "provider.id")))
	row.put("metadata.prompt", domain.ValueOf(result.Get("prompt.label")))
	row.spread("metadata.", "metadata", result.Get("testCase.metadata"))
	if !has(result, "response.output") {
		row.keep(result, "error")
		return
	}
	passed, reasons := domain.None, []string{}
	for _, part := range result.Get("gradingResult.componentResults").Array() {
		switch pass := part.Get("pass").Bool(); {
		case part.Get("assertion.type").Str == "human":
			row.answer(true, "pass", "human", domain.BoolValue(pass), first(part, "comment").Str)
		case !pass:
			passed, reasons = domain.No, append(reasons, part.Get("reason").Str)
		case passed == domain.None:
			passed = domain.Yes
		}
	}
	row.answer(false, "pass", "promptfoo", passed, strings.Join(reasons, "\n"))
}
