package workbook

import (
	"cmp"

	"github.com/xuri/excelize/v2"
)

// The palette. Colour only ever repeats what a word or a number already says.
const (
	accent    = "4F46E5"
	accentMid = "A5B4FC"
	accentLow = "E0E7FF"
	accentDim = "EEF2FF"
	ink       = "1F2937"
	grey      = "6B7280"
	paper     = "F9FAFB"
	hairline  = "E5E7EB"
	white     = "FFFFFF"
	green     = "166534"
	greenDim  = "DCFCE7"
	amber     = "A15C07"
	amberDim  = "FEF3C7"
	red       = "B91C1C"
	redDim    = "FEE2E2"
	cream     = "FFFBEB"
)

// Number formats change only what shows: a cell keeps its full precision.
const (
	whole   = "#,##0"
	decimal = "0.00"
	percent = "0%"
	tenths  = "0.0%"
)

// typedAsText is the format that keeps what is typed into a cell from becoming a formula or a date.
const typedAsText = "@"

const bodySize = 11

// style is how a cell looks. The zero style is wrapped body text.
type style struct {
	size            float64
	colour, fill    string
	align           string
	format          string
	bold, mono, top bool
	ruled, boxed    bool
}

var (
	plain   = style{}
	muted   = style{colour: grey}
	title   = style{size: 22, bold: true}
	heading = style{size: 14, bold: true, colour: accent}
	warning = style{colour: amber, fill: amberDim}
	header  = style{bold: true, colour: white, fill: accent}
	subhead = style{bold: true, fill: accentDim}
	body    = style{ruled: true}
	rowKey  = style{size: 9, colour: grey, fill: paper, format: typedAsText, ruled: true}
	// blank is a cell for a reviewer to type in.
	blank = style{ruled: true, fill: cream, format: typedAsText}
)

func (s style) strong() style { s.bold = true; return s }

func (s style) in(colour string) style { s.colour = colour; return s }

func (s style) on(fill string) style { s.fill = fill; return s }

func (s style) atTop() style { s.top = true; return s }

func (s style) aligned(align string) style { s.align = align; return s }

// as right-aligns a number and gives it a format.
func (s style) as(format string) style { s.format, s.align = format, "right"; return s }

func (s style) fontSize() float64 { return cmp.Or(s.size, bodySize) }

func (b *book) styleID(s style) int {
	if id, ok := b.styles[s]; ok {
		return id
	}
	full := &excelize.Style{
		Font: &excelize.Font{Family: "Calibri", Size: s.fontSize(), Bold: s.bold, Color: cmp.Or(s.colour, ink)},
		Alignment: &excelize.Alignment{
			Horizontal: cmp.Or(s.align, "left"), Vertical: "center", WrapText: true,
		},
	}
	// LibreOffice applies a right indent to some cells of a column and not to others.
	if full.Alignment.Horizontal == "left" {
		full.Alignment.Indent = 1
	}
	if s.top {
		full.Alignment.Vertical = "top"
	}
	if s.mono {
		full.Font.Family = "Consolas"
	}
	if s.fill != "" {
		full.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{s.fill}}
	}
	if s.format != "" {
		full.CustomNumFmt = &s.format
	}
	if s.boxed {
		for _, side := range []string{"left", "right", "top", "bottom"} {
			full.Border = append(full.Border, excelize.Border{Type: side, Color: accent, Style: 1})
		}
	} else if s.ruled {
		full.Border = []excelize.Border{{Type: "top", Color: hairline, Style: 1}}
	}
	id, err := b.file.NewStyle(full)
	b.check(err)
	b.styles[s] = id
	return id
}
