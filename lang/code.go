package lang

// Code names a kind of error. Codes are stable: programs may test for them.
type Code string

// Codes of sources that do not parse.
const (
	CodeEmpty       Code = "empty"
	CodeSyntax      Code = "syntax"
	CodeUnfinished  Code = "unfinished" // more text could still complete the source
	CodeBadLiteral  Code = "bad-literal"
	CodeSourceLimit Code = "source-limit"
	CodeDepthLimit  Code = "depth-limit"
)

// Codes of mistakes that the checker finds.
const (
	CodeUnknownField    Code = "unknown-field"
	CodeAmbiguousField  Code = "ambiguous-field"
	CodeHiddenFields    Code = "hidden-fields"
	CodeUnknownFunction Code = "unknown-function"
	CodeUnknownParam    Code = "unknown-parameter"
	CodeBadDefinition   Code = "bad-definition"
	CodeArguments       Code = "arguments"
	CodeNotCondition    Code = "not-a-condition"
	CodeNullComparison  Code = "null-comparison"
	CodeDoubleQuotes    Code = "double-quotes"
	CodeHyphen          Code = "hyphenated-name"
	CodeChain           Code = "chained-comparison"
	CodePipes           Code = "pipes-are-or"
	CodeTwoReadings     Code = "two-readings"
	CodeUnrelatedLists  Code = "unrelated-lists"
)

// Codes of invalid values. The checker uses them too, for what it can foresee.
const (
	CodeUnreadable     Code = "unreadable"
	CodeAmbiguousDate  Code = "ambiguous-date"
	CodeShortYear      Code = "short-year"
	CodeDecimalMark    Code = "decimal-mark"
	CodeUnit           Code = "unit"
	CodeNoOrder        Code = "no-order"
	CodeWholeDay       Code = "whole-day"
	CodeNoZone         Code = "no-zone"
	CodeOtherSpelling  Code = "other-spelling"
	CodeWrongKind      Code = "wrong-kind"
	CodeIncomparable   Code = "incomparable"
	CodeBadPattern     Code = "bad-pattern"
	CodeOverflow       Code = "overflow"
	CodeDivisionByZero Code = "division-by-zero"
	CodeFunctionFailed Code = "function-failed"
	CodeUnknownAnswer  Code = "unknown-answer"
	CodeWorkLimit      Code = "work-limit"
	CodeTextLimit      Code = "text-limit"
)

// IsLimit reports whether the code is that of a limit, which an option can raise.
func (c Code) IsLimit() bool {
	return c == CodeSourceLimit || c == CodeDepthLimit || c == CodeWorkLimit || c == CodeTextLimit
}
