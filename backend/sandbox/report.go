package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"assize/backend/domain"
)

// A report's types, but for the names of types that are no result.
const (
	booleanType = "=boolean"
	numberType  = "=number"
	noneType    = "=none"
	failedType  = "=failed"
	memoryType  = "=memory"
	// printedType is a piece of what the code prints. An item's last report has any other type.
	printedType = "=printed"
)

// largest keeps sums and squares of results finite.
const largest = 1e100

// report is one line from a worker to its parent.
type report struct {
	Type string `json:"type"`
	// Text is the value as the language writes it, an error's message, or what was printed.
	Text      string  `json:"text,omitempty"`
	Rationale string  `json:"rationale,omitempty"`
	Line      int     `json:"line,omitempty"`
	Seconds   float64 `json:"seconds,omitempty"`

	printed string
}

func (p *Program) outcomeOf(r report) Outcome {
	o := Outcome{Printed: r.printed, Seconds: r.Seconds, Returned: map[string]domain.ResultType{booleanType: domain.Boolean, numberType: domain.Float}[r.Type]}
	verdict, err := p.verdictOf(r, o.Returned)
	if err == nil {
		o.Verdict, o.Rationale = verdict, r.Rationale
	} else if o.Error, o.Line = err.Error(), r.Line; o.Line > 0 {
		o.Error = fmt.Sprintf("Line %d: %s", o.Line, o.Error)
	}
	return o
}

func (p *Program) verdictOf(r report, returned domain.ResultType) (none domain.Verdict, _ error) {
	switch {
	case r.Type == failedType:
		return none, errors.New(cmp.Or(r.Text, "The code failed, and did not say why."))
	case r.Type == memoryType:
		return none, fmt.Errorf("The code ran out of its %d MB of memory.", Stated.Megabytes)
	case r.Type == noneType:
		return domain.Verdict{Abstained: true}, nil
	case returned == "":
		return none, fmt.Errorf("evaluate returned %s (%s). %s", r.Text, r.Type, p.wanted())
	case returned != p.code.Result:
		return none, fmt.Errorf("evaluate returned %s, and the result is set to %s. %s Or set the result to %s.", r.Text, p.code.Result, p.wanted(), returned)
	case returned == domain.Boolean:
		return domain.Verdict{Value: domain.BoolValue(domain.NameKey(r.Text) == "true")}, nil
	}
	x, err := strconv.ParseFloat(r.Text, 64)
	if err != nil || !(math.Abs(x) <= largest) {
		return none, fmt.Errorf("evaluate returned %s. Return a finite number, no larger than %v.", r.Text, largest)
	}
	// Adding zero turns -0 into 0.
	return p.code.Answer(p.rubric, x+0)
}

func (p *Program) wanted() string {
	value, nothing := "true or false", "null"
	if p.code.Language == domain.Python {
		value, nothing = "True or False", "None"
	}
	if p.code.Result == domain.Float {
		value = "a number"
	}
	return fmt.Sprintf("Return %s, alone or with a rationale, or %s to abstain.", value, nothing)
}
