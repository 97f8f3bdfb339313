package xlsx

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/nfp"

	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// valueOf spells the value of a cell.
func (b *workbook) valueOf(c cell) (string, error) {
	if c.hasFormula && (!c.hasStored || c.stored == "" && c.kind != "str" && c.kind != "inlineStr") {
		name := cmp.Or(c.name, fmt.Sprintf("row %d", c.row))
		return "", rowerr.New(rowerr.Workbook, "the formula in %s has no stored result, as when a program wrote the "+
			"workbook; open it in a spreadsheet and save it", name)
	}
	switch c.kind {
	case "s":
		index, err := strconv.Atoi(strings.TrimSpace(c.stored))
		if err != nil || index < 0 || index >= len(b.shared) {
			return "", damaged(fmt.Errorf("there is no shared text %s", rowerr.Quoted(c.stored)))
		}
		return b.shared[index], nil
	case "b":
		return strconv.FormatBool(c.stored == "1" || c.stored == "true"), nil
	case "str", "inlineStr":
		return unescaped(c.stored), nil
	case "d": // It is in ISO 8601 already.
		day, isMidnight := strings.CutSuffix(strings.TrimSuffix(c.stored, "Z"), "T00:00:00")
		if isMidnight && b.lookOf(c.style) == asDay {
			return day, nil
		}
		return c.stored, nil
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(c.stored), 64)
	if err != nil || c.kind == "e" {
		return c.stored, nil // It is an error such as #N/A.
	}
	if text, ok := b.spellTime(number, b.lookOf(c.style)); ok {
		return text, nil
	}
	return b.spellNumber(number, c), nil
}

// unescaped undoes the escapes, such as _x000D_, of characters that XML cannot hold.
func unescaped(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, "_x")
		if !found || len(after) < len("000D_") {
			return plain.String() + text
		}
		plain.WriteString(before)
		if code, err := strconv.ParseUint(after[:4], 16, 16); err == nil && after[4] == '_' {
			plain.WriteRune(rune(code))
			text = after[len("000D_"):]
		} else {
			plain.WriteString("_x")
			text = after
		}
	}
}

func (b *workbook) spellNumber(number float64, c cell) string {
	if strings.Trim(c.stored, "-0123456789") == "" { // It may have more digits than a float.
		return c.stored
	}
	if c.hasFormula { // A spreadsheet reckons with 15 digits, and so takes 0.1 + 0.2 for 0.3.
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
	}
	style := byte('f')
	if size := math.Abs(number); size >= 1e21 || size < 1e-7 {
		style = 'g'
	}
	text := strconv.FormatFloat(number, style, -1, 64)
	b.hasFractions = b.hasFractions || number != math.Trunc(number)
	if b.decimalComma { // The cells that are texts have one, and a column is read in one way.
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// A look is what a number's format shows it as. Nothing else tells a date from a number.
type look uint8

const (
	asDay look = 1 << iota
	asClock
	asElapsed
)

func (b *workbook) lookOf(style int) look {
	if style < 0 || style >= len(b.looks) {
		return 0
	}
	return b.looks[style]
}

// builtInLook knows the formats that have a number and no code. Those from 27 to 36 and from 50 are East Asian or Thai.
func builtInLook(id int) look {
	between := func(low, high int) bool { return low <= id && id <= high }
	switch {
	case id == 22, id == 77:
		return asDay | asClock
	case id == 46, id == 79:
		return asElapsed
	case between(18, 21), between(32, 33), between(45, 47), between(75, 80):
		return asClock
	case between(14, 17), between(27, 36), between(50, 58), between(71, 81):
		return asDay
	}
	return 0
}

func customLook(code string) (found look) {
	parser := nfp.NumberFormatParser()
	hasM := false // which is the month, unless it stands beside hours or seconds
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			switch letters := strings.ToLower(token.TValue); {
			case token.TType == nfp.TokenTypeElapsedDateTimes:
				return asElapsed
			case token.TType != nfp.TokenTypeDateTimes:
			case strings.ContainsAny(letters, "hs/"):
				found |= asClock
			case strings.Contains(letters, "m"):
				hasM = true
			default:
				found |= asDay
			}
		}
	}
	if hasM && found == 0 {
		return asDay
	}
	return found
}

// spellTime spells a number of days as a date, a time or a clock time, if it is shown as one.
// What its format hides, such as the time of day of a date, is still part of its value.
func (b *workbook) spellTime(days float64, shown look) (text string, ok bool) {
	const (
		afterYear9999 = 2_958_466
		dayMillis     = 24 * 60 * 60 * 1000
		clock         = "15:04:05.999"
	)
	if shown == 0 || !(math.Abs(days) < afterYear9999) {
		return "", false
	}
	millis := int64(math.Round(days * dayMillis)) // A float keeps a time no more closely than that.
	if shown == asElapsed || shown == asClock && math.Abs(days) < 366 {
		sign := ""
		if millis < 0 {
			sign, millis = "-", -millis
		}
		return fmt.Sprintf("%s%02d:%s", sign, millis/3_600_000, time.UnixMilli(millis).UTC().Format("04:05.999")), true
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if b.from1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if days >= 1 && days < 61 { // Excel counts a 29 February 1900 that never was.
		epoch = epoch.AddDate(0, 0, 1)
	}
	moment := time.UnixMilli(epoch.UnixMilli() + millis).UTC()
	if shown == asDay && millis%dayMillis == 0 {
		return moment.Format(time.DateOnly), true
	}
	return moment.Format(time.DateOnly + " " + clock), true
}
