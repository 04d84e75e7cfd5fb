package assizetest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"

	"assize/backend/domain"
	"assize/backend/llm/llmtest"
)

// IsCorrect is the right answer for the item with that id. Nothing in its text gives it away.
func IsCorrect(id int) bool { return domain.StableHash("correct", strconv.Itoa(id))%2 == 0 }

// SplitOf puts a third of the Population in the test split.
func SplitOf(id int) domain.Split {
	return []domain.Split{domain.Test, domain.Train, domain.Valid}[id%3]
}

// Population is n items, each a case of its own. more adds fields to an item's line, such as Said.
func Population(n int, more ...func(id int) string) []string {
	lines := make([]string, n)
	for i := range lines {
		id := i + 1
		lines[i] = fmt.Sprintf(`{"id": "i%d", "case": "c%[1]d", "split": %q, "inputs": {"question": "Why?"}, "output": "answer %04[1]d."`, id, SplitOf(id))
		for _, fields := range more {
			lines[i] += fields(id)
		}
		lines[i] += "}"
	}
	return lines
}

// Said is ana's labels for Correct.
func Said(answer func(id int) bool) func(int) string {
	return func(id int) string {
		return fmt.Sprintf(`, "labels": [{"criterion": "correct", "annotator": "ana", "value": %t}]`, answer(id))
	}
}

// Scored is the scores of an evaluator called "imported" for Correct.
func Scored(answer func(id int) bool) func(int) string {
	return func(id int) string {
		return fmt.Sprintf(`, "scores": [{"criterion": "correct", "evaluator": "imported", "value": %t}]`, answer(id))
	}
}

// WrongEvery is the right answer but for every nth item.
func WrongEvery(n int) func(int) bool {
	return func(id int) bool { return IsCorrect(id) != (id%n == 0) }
}

var answerID = regexp.MustCompile(`answer (\d+)\.`)

// Skilled answers yes/no questions about the Population. Its log-odds are the bias, plus or
// minus its skill at that request, plus noise with a standard deviation of 1.
func Skilled(bias float64, skill func(llmtest.Request) float64) func(llmtest.Request) llmtest.Reply {
	return func(req llmtest.Request) llmtest.Reply {
		asked := req.Messages[len(req.Messages)-1].Content
		found := answerID.FindStringSubmatch(asked)
		if found == nil || !req.Logprobs {
			return nil
		}
		id, _ := strconv.Atoi(found[1])
		odds := bias + rand.New(rand.NewPCG(domain.StableHash(asked), 1)).NormFloat64() - skill(req)
		if IsCorrect(id) {
			odds += 2 * skill(req)
		}
		yes := 1 / (1 + math.Exp(-odds))
		return llmtest.Tokens(map[string]float64{"Yes": yes, "No": 1 - yes})
	}
}

// Evenly is a skill that is the same at every request.
func Evenly(skill float64) func(llmtest.Request) float64 {
	return func(llmtest.Request) float64 { return skill }
}
