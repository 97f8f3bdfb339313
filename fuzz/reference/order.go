package reference

import (
	"regexp"
	"strings"
)

// look is what a text appears to be.
type look int

const (
	word look = iota
	nullWord
	bareQuantity
	withUnit
	period
	numberLike
)

const monthOrDay = `(?i:` + monthName + `|` + weekdayName + `)`

var (
	monthShape  = regexp.MustCompile(`^[12]\d{3}[-/]\d\d$`)
	periodShape = regexp.MustCompile(`^[12]\d{3}(?:[-/_ ]?[QHWMqhw]\d\d?|[-/_](?:\d\d|[12]\d{3}))$`)
	leadingYear = regexp.MustCompile(`^[12]\d{3}(\D|$)`)
	uuid        = regexp.MustCompile(`^.{8}-.{4}-.{4}-.{4}-.{12}$`)

	joined       = `\d+(?:(?:[-.,:/+T]|` + groupMark + `){1,3}\d+)*`
	sign         = `(?:[-−+(]` + spaces + `)?`
	currency     = `(?:[A-Z]{0,2}\p{Sc}|(?:` + codes + `)\.?\s)` + spaces
	numberShapes = regexp.MustCompile(`^(?:` + sign + `(?:` + currency + `)?|` + currency + sign + `)(?:` +
		joined + spaces + `(?:[%‰]|` + unitWord + `)?[-.,) ]*|` + joined + `\.` + joined + `[\w.+~-]*)$|` +
		`^v` + joined + `(?:[\w.+~-]*|` + spaces + `(?:[%‰]|` + unitWord + `)?[-.,) ]*)$|` +
		`^V\d+\.\d+\.[\w.+~-]*$|^Q[1-4][-/ ]\d\d+$`)
	letters      = regexp.MustCompile(`[^\d .,:/+'-]+`)
	wordOfADate  = regexp.MustCompile(`^(?:` + monthOrDay + `|st|nd|rd|th|am|pm|[A-Z]{1,4})$`)
	namesAMonth  = regexp.MustCompile(`^(?i:` + monthName + `)$`)
	twoWeekdays  = twice(weekdayName)
	digitsAsOnes = regexp.MustCompile(`\d`)
)

func twice(name string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + name + `)=(?:` + name + `)$`)
}

// shareAnOrder reports whether two different texts are in one ranking, or both name a weekday.
func shareAnOrder(a, b side) bool {
	x, _ := textOf(a.value)
	y, _ := textOf(b.value)
	pair := strings.ToLower(strings.TrimSpace(x) + "=" + strings.TrimSpace(y))
	return x != y && (!isInvalid(rankOrder(x, y)) || twoWeekdays.MatchString(pair))
}

// isPartOfADate reports whether all the words of a text could be in a date, and one is a month.
func isPartOfADate(spelling string) bool {
	hasMonth := false
	for _, word := range letters.FindAllString(spelling, -1) {
		if !wordOfADate.MatchString(word) {
			return false
		}
		hasMonth = hasMonth || namesAMonth.MatchString(word)
	}
	return hasMonth
}

func (s scope) lookOf(v any) look {
	spelling, _ := textOf(v)
	spelling = strings.TrimSpace(spelling)
	switch {
	case isNullWord(spelling):
		return nullWord
	case !hasDigit(spelling):
		return word
	case amountOf(v).unit != "":
		return withUnit
	case s.quantity(v) == nil:
		return nullWord
	case !isInvalid(s.quantity(v)):
		return bareQuantity
	case periodShape.MatchString(spelling):
		return period
	case s.isAmbiguous(v), numberShapes.MatchString(spelling) && !uuid.MatchString(spelling), isPartOfADate(spelling),
		isoLength.MatchString(spelling):
		return numberLike
	}
	return word
}

// isTime reports whether a text can only be a time or a clock time.
func (s scope) isTime(v any) bool {
	spelling, _ := textOf(v)
	spelling = strings.TrimSpace(spelling)
	return strings.Trim(spelling, "0123456789") != "" &&
		(len(readTime(spelling, s.Zone)) > 0 || !isInvalid(readClock(spelling)))
}

// textsOrder returns the order of two texts, nil or Invalid.
func (s scope) textsOrder(a, b side) any {
	la, lb := s.lookOf(a.value), s.lookOf(b.value)
	switch {
	case a.forced, b.forced:
		return order(characters(side{value: a.value}, side{value: b.value}))
	case a.literal && (!b.literal || la <= nullWord):
		return reversed(s.againstBound(b, a))
	case b.literal && (!a.literal || lb <= nullWord):
		return s.againstBound(a, b)
	case la == nullWord, lb == nullWord:
		return nil
	case la == withUnit, lb == withUnit:
		return s.amountsOrder(a.value, b.value)
	case lb == period:
		return s.againstPeriod(a, b)
	case la == period:
		return reversed(s.againstPeriod(b, a))
	case lb == bareQuantity && (la != bareQuantity || kindOf(s.quantity(a.value)) != instant):
		return s.textAgainst(false, a, s.readSide(b))
	case la == bareQuantity:
		return reversed(s.textAgainst(false, b, s.readSide(a)))
	case la == numberLike && lb == numberLike, s.isTime(a.value), s.isTime(b.value), shareAnOrder(a, b):
		return Invalid{}
	}
	return order(characters(a, b))
}

// readSide returns a side whose text has been read as the number, time or duration that it is.
func (s scope) readSide(a side) side {
	a.spelling, _ = textOf(a.value)
	a.day = isDay(a.value)
	a.value = s.quantity(a.value)
	return a
}

func (s scope) againstBound(a, bound side) any {
	spelling, _ := textOf(bound.value)
	switch l := s.lookOf(bound.value); {
	case l == bareQuantity:
		return s.textAgainst(false, a, s.readSide(bound))
	case bound.typed() && isRanked(bound.value) && isNullWord(a.value):
		return nil
	case bound.typed() && isRanked(bound.value):
		return rankOrder(a.value, bound.value)
	case (l == withUnit || l == period) && s.lookOf(a.value) == nullWord:
		return nil
	case l == withUnit, l == period && s.lookOf(a.value) == withUnit:
		return s.amountsOrder(a.value, bound.value)
	case l == period:
		return s.againstPeriod(a, bound)
	case l == numberLike, strings.TrimSpace(spelling) == "", s.isTime(a.value), shareAnOrder(a, bound):
		return Invalid{}
	}
	return order(characters(a, bound))
}

func (s scope) amountsOrder(a, b any) any {
	x, y := amountOf(a), amountOf(b)
	switch {
	case isInvalid(x.number) && !isNullWord(a), isInvalid(y.number) && !isNullWord(b):
		return Invalid{}
	case isNullWord(a), isNullWord(b):
		return nil
	case !x.comparesWith(y):
		return Invalid{}
	}
	return order(x.number, y.number)
}

func (s scope) againstPeriod(a, bound side) any {
	x, y := characters(a, bound)
	x, y = strings.TrimSpace(x), strings.TrimSpace(y)
	shape := regexp.MustCompile(`^` + digitsAsOnes.ReplaceAllString(y, `\d`) + `(\D|$)`)
	switch {
	case s.lookOf(a.value) == nullWord:
		return nil
	case !leadingYear.MatchString(x), x[:4] == y[:4] && !shape.MatchString(x):
		return Invalid{}
	case bound.literal && x != y && strings.HasPrefix(x, y):
		return laterWithin
	}
	return strings.Compare(x, y)
}
