package stats

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// mostBins is about as many bars as can be read.
const mostBins = 24

// Bin counts the numbers from Low up to, but not including, High.
type Bin struct {
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Count int     `json:"count"`
}

// Histogram has bins of one round width: 1, 2 or 5 times a power of ten, and at least 1 for whole numbers.
func Histogram(answers []Answer) (bins []Bin) {
	var numbers []float64
	whole := true
	for _, a := range answers {
		if x, ok := a.Value.Number(); ok {
			numbers, whole = append(numbers, x), whole && x == math.Trunc(x)
		}
	}
	if len(numbers) == 0 {
		return nil
	}
	slices.Sort(numbers)
	least, most := numbers[0], numbers[len(numbers)-1]
	// A width far below the numbers' size would be lost in rounding.
	rough := max(most/mostBins-least/mostBins, 1e-9*max(most, -least), 1e-300)
	if whole && (rough < 1 || most-least <= mostBins) {
		rough = max(rough, 1)
	} else if least == most {
		rough = math.Abs(most) / 10
	}
	power := int(math.Floor(math.Log10(rough)))
	widths := []int{1, 2, 5, 10}
	width := widths[slices.IndexFunc(widths, func(w int) bool { return w == 10 || float64(w)*math.Pow10(power) >= rough })]
	// An edge is read from its decimal form, so that 0.3 is the 0.3 that a filter would be given.
	edge := func(k int) float64 {
		x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", k*width, power), 64)
		return max(min(x, math.MaxFloat64), -math.MaxFloat64)
	}
	for k := int(math.Floor(least/edge(1))) - 1; len(numbers) > 0; k++ {
		count, _ := slices.BinarySearch(numbers, edge(k+1))
		if edge(k+1) == math.MaxFloat64 {
			count = len(numbers)
		}
		if numbers = numbers[count:]; count > 0 || bins != nil {
			bins = append(bins, Bin{edge(k), edge(k + 1), count})
		}
	}
	return bins
}
