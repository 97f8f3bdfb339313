package sqlgen

import "time"

// engine is all that the writer knows of one dialect.
type engine struct {
	name    Dialect
	title   string
	aliases []string

	naming  naming
	quoting quoting
	// placeholder is ?, or what stands before a number.
	placeholder string
	// maxArgs, if not 0, is how many arguments a query may have.
	maxArgs int
	// reusesArgs says that one placeholder may stand in several places.
	reusesArgs bool
	// namesArgs says that arguments are found by the placeholder's name, not by their place.
	namesArgs bool
	// readsAlias says that the engine takes FROM t WHERE (ok) for t under the name WHERE, with a column ok.
	readsAlias bool
	// castsArgs says that a bound number would otherwise take the type of what it stands beside.
	castsArgs bool
	// infersArgs says that a placeholder beside a column takes exactly that
	// column's type, so that a known one needs no cast.
	infersArgs bool
	hasIsTrue  bool
	// noBooleans says that a condition is not a value, nor a value a condition.
	noBooleans bool

	types    types
	numbers  numbers
	texts    texts
	bytes    binaries
	patterns patterns
	times    times
	reading  reading
	loops    loops
	lists    lists
	indexes  indexes
	// nested is how columns hold lists and objects, and json what json() gives. Either may be nil.
	nested, json *nesting
	// arrays, if set, is a plainer way than nested for a column that is known to be an array.
	arrays *nesting
}

type types struct {
	boolean, integer, double, text, time string
	// wide, if set, is what integers are computed in, and position what a place in a text is.
	// They stand for integer and INTEGER.
	wide, position string
	// decimal holds whole numbers beyond 64 bits, if anything does.
	decimal string
	// anyDecimal, if set, holds any number that people write, with its fraction.
	anyDecimal string
	// anyNumber, if set, makes of a text the kind of number that fits it.
	anyNumber string
	// single, if set, is the type of a float32.
	single string
	// own has the names of types that mean something else in other dialects.
	own map[string]class
}

type numbers struct {
	// narrow says that there are integer types of fewer than 64 bits.
	narrow              bool
	remainder           template
	fractionalRemainder bool
	// hasYears says that a column may be a YEAR, beside which 24 means 2024.
	hasYears bool
	// widensByAdding says that to multiply a DECIMAL by 1 would round it.
	widensByAdding bool
	// remainderNeedsOneType says that it does not take a small integer beside a large one.
	remainderNeedsOneType bool
	// widen, if set, gives an integer 64 bits and leaves a DECIMAL as it is.
	// It is for an engine that would round one to make room for a BIGINT beside it.
	widen template
	// decimalType is the type of a constant with {0} digits, {1} of them after the point.
	// An engine without DECIMAL has none.
	decimalType template
	// literalIsDouble says that 0.1 is not a DECIMAL as it stands.
	literalIsDouble bool
	// quotient gives the double that is nearest to {0} / {1}, in an engine that has anyDecimal.
	quotient template
	bitAnd   template
	// sha256 gives a text's digest in hexadecimal, and fromHex the number that 8 such digits spell.
	sha256, fromHex template
	// ceiling is set where it is not CEIL.
	ceiling template
	// round takes halves away from zero; nearest may take them either way.
	round, nearest template
	// roundTo rounds the shortest decimal spelling of {0} to {1} places.
	roundTo              template
	minPlaces, maxPlaces int64
}

type texts struct {
	// concat is the operator that joins texts. Without one, CONCAT does.
	concat string
	// column makes plain text of a column, whatever its type. binary makes patterns and searches go by characters.
	column, binary template
	// assumed, if set, stands for column where nothing says that the column holds texts.
	// It fails the query if it does not.
	assumed template
	// staysText, if set, keeps a bound text from taking the type of such a column beside it.
	staysText template
	// address, if set, stands for column where that is an inet.
	address template
	// equal and ordered make = and < go by code point. A constant needs equalConstant in place of equal.
	equal, equalConstant, ordered template
	// isLoose says that a column's own = may take different texts for equal, and hasLooseLike says so of its LIKE.
	isLoose, hasLooseLike bool
	// hasStrictTypes says that = fails the query for a text that the column's
	// type cannot hold, as for an enum or a uuid.
	hasStrictTypes bool
	// isNotText tells a column of numbers from one of texts. isUUID does so
	// for uuids, where their text is in upper case.
	isNotText, isUUID template
	// isBoolean and isEmpty are for a column of an unknown type. isEmpty finds a list or an object with nothing in it.
	isBoolean, isEmpty template
	// lower and upper are set only if they change each character as Unicode's simple mapping does.
	lower, upper template
	hasTranslate bool
	// maxReplaces is how deep REPLACE may be nested in place of TRANSLATE.
	maxReplaces int
	// capitalSharpS says that a plain UPPER differs only in making ß into ẞ.
	capitalSharpS bool
	// asciiCase says that LOWER and UPPER change ASCII letters and nothing else.
	asciiCase bool
	// eachWord replaces each word {1} of {0} by {2}.
	eachWord template
	// trim may take the characters of white space in {1}, or an expression for those at both ends in {2}.
	length, trim, substring, rest, split, hex template
	// right has the count in {1}. unaccent has the stroked letters in {1},
	// the plain ones in {2} and the accents in {3}.
	right, unaccent template
	// splitsByRegexp says that split takes a regular expression, and
	// splitsQuoted that it cuts the text in its JSON quotes.
	splitsByRegexp, splitsQuoted bool
	// inNetwork tests whether the address {0} lies in one of the networks {1}.
	inNetwork template
}

// binaries is the SQL for a column of bytes, which need not be UTF-8.
type binaries struct {
	// fromHex and hex go to and from lower-case hexadecimal. contains looks for the bytes {1}.
	fromHex, hex, contains template
	// text reads bytes that are UTF-8. anyText, if set, stands for it where the column may also be of text or JSON.
	text, anyText template
	// holdTexts says that such a column keeps a text as a text.
	holdTexts bool
}

// indexes are the tests that an inverted index serves. {1} is an array, or for containsAll also JSON.
type indexes struct{ containsAll, containsAny template }

type patterns struct {
	wildcards wildcards
	regexp    *regexpSyntax
	// cannotBeStopped says that a regular expression backtracks, and runs on past a timeout.
	cannotBeStopped bool
	// These take a pattern that comes from the row.
	contains, startsWith, endsWith, like template
}

type times struct {
	tick time.Duration
	// constant reads a text with an offset or, with noOffsets, one in UTC.
	constant, now template
	noOffsets     bool

	// isZoned and isDate tell a column's type. An engine without isZoned has no type with a zone.
	isZoned, isDate template
	// isTemporal, if set, tells a column of times or durations from one of texts.
	isTemporal template
	// asInstant reads a column with a zone, and asWall any other, or a text.
	asInstant, asWall template
	// readsAsUTC says that asInstant also reads a column without a zone, as UTC.
	readsAsUTC bool
	// castsZoned says that some type without a zone cannot be compared with an
	// instant, even in a branch that is not taken.
	castsZoned bool
	// holdsTime, if set, says that a bare constant takes the column's type. It is true for any
	// time, and fails the query for a column of texts, which would be compared as texts.
	holdsTime template
	// zeroAsFirstDay and isNull are for an engine with the date 0000-00-00, which Go's driver reads as 0001-01-01.
	zeroAsFirstDay, isNull template
	// dayOf is set where a column must be cast to be compared with a time. It gives the
	// day of an instant in UTC, in a form that dayOfColumn can be compared with.
	dayOf, dayOfColumn template
	// textHidesZone says that a column with a zone, cast to text, shows the session's clock and no offset.
	textHidesZone bool
	// asText, if set, spells a column of times or texts as ISO 8601 does, where a cast would not.
	asText template

	// shift adds {1} microseconds to {0} or, if it has a {2}, so many of that unit.
	// shiftFixed, if set, is a plainer way for a constant number of hours or minutes.
	shift, shiftFixed template
	// date makes a date of a text or a time on the wall clock.
	// An engine that keeps dates as text has no date.
	date template
	// between gives the microseconds from {0} to {1}, and interval those in a column.
	between, interval template
	// wall and instant go to and from the clock of the zone {1}, which without hasZones is UTC.
	wall, instant template
	hasZones      bool
	// These work on the wall clock. part has the part's name in {1}, and in {2} as strftime has it.
	midnight, addDays, part, weekday template
	// truncate has the name of a unit in {1}. addMonths gives the last day of a month that is too short.
	truncate, addMonths template
}

// reading is how a text becomes a number of the type {1}, an instant, or a time on the wall clock.
type reading struct {
	number, instant, wall template
	// digitsOnly takes all but the digits and the point out of an amount.
	digitsOnly template
	// fails says that a text that cannot be read fails the query.
	fails bool
}

// loops are described at aggregate.
type loops struct {
	some, sum, min, max template
	least, greatest     string
	// sumOfRows is set where a plain SUM over a relation would not be decimal.
	sumOfRows template
	// let gives the value {0} the name {1} within {2}.
	let template
	// letNumber stands for let in an engine that can name only a number, of the type {3}.
	letNumber template
	// nullIsLeast says that those two functions give null if any argument is.
	nullIsLeast bool
}

// lists is how a long list of constants is bound as one argument, where it can be.
type lists struct {
	// contains tests {0} against the list {1}, which stands between open and close, and has its texts quoted by quote.
	contains    template
	open, close string
	quote       func(string) string
	// numbers, if set, gives a list of numbers the type {1}.
	numbers template
}

// nesting is one way to hold lists and objects.
type nesting struct {
	// open, if set, brings a column into this form, and parse a text.
	open, parse template
	// adopt, if set, does so for a column that is known to be JSON.
	adopt template
	// member takes its key through key, if that is set. fromEnd counts from 1.
	member, element, fromEnd template
	key                      func(string) string
	firstIndex               int64
	// scalar gives the text of a JSON value. Without it, the parts have SQL types of their own.
	scalar template
	// memberText, if set, is the scalar of a member, in the form that people put an index on.
	memberText template
	// number, if set, reads a scalar that is known to be a number.
	number template
	// nonNull is NULL for JSON's null as well.
	nonNull, isList, isObject, isBoolean template
	// elements is what a loop over a list ranges over; values does for an object too.
	elements, values template
	// size is null for what is not a list. keys gives a list as a column would hold it.
	size, keys, keyCount template
}
