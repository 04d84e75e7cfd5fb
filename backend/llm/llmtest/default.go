package llmtest

import (
	"context"
	"net/http"
	"regexp"

	"github.com/tidwall/gjson"

	"assize/backend/domain"
)

// labelRange finds the labels of a scale in the last line of a judge's prompt.
var labelRange = regexp.MustCompile(`from ([0-9A-Z]) to ([0-9A-Z])\b.*$`)

// Default picks one of the answers that the request allows, and a confidence in
// it, by a hash of the prompt. A judge.Writer gets a fixed draft.
func Default() Reply {
	return func(ctx context.Context, w http.ResponseWriter, req Request) {
		lot := domain.StableHash(req.Prompt())
		reply := Text(Rationale)
		if verdicts := gjson.GetBytes(req.Format, "properties.verdict.enum").Array(); len(verdicts) > 0 {
			reply = Verdict(verdicts[lot%uint64(len(verdicts))].String())
		} else if draft := writing(req); draft != nil {
			reply = Text(domain.JSON(draft))
		} else if req.Logprobs {
			reply = Tokens(spread(labels(req), lot))
		}
		reply(ctx, w, req)
	}
}

func labels(req Request) []string {
	ends := labelRange.FindStringSubmatch(req.Prompt())
	if ends == nil || ends[1] >= ends[2] {
		return []string{"No", "Yes"}
	}
	var all []string
	for label := ends[1][0]; label <= ends[2][0]; label++ {
		all = append(all, string(label))
	}
	return all
}

// spread gives one label from 0.6 to 0.99, and the rest to a neighbour.
func spread(labels []string, lot uint64) map[string]float64 {
	chosen, confidence := int(lot%uint64(len(labels))), 0.6+float64(lot>>32%40)/100
	neighbour := chosen - 1
	if chosen == 0 {
		neighbour = 1
	}
	return map[string]float64{labels[chosen]: confidence, labels[neighbour]: 1 - confidence}
}
