package lint

import "github.com/rowsift/rowsift/lang"

// Severity says whether a finding fails a run by default.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	// Off is for [Options.Severities]. No finding has it.
	Off Severity = "off"
)

// Codes of errors, besides those of the compiler in package lang.
const (
	CodeNeverTrue   lang.Code = "never-true"
	CodeNotInEnum   lang.Code = "not-in-enum"
	CodeYAMLTag     lang.Code = "yaml-tag"
	CodeYAMLComment lang.Code = "yaml-comment"
	CodeNoValue     lang.Code = "no-value"
	CodeBadFile     lang.Code = "bad-file"
)

// Codes of warnings.
const (
	CodeAlwaysTrue    lang.Code = "always-true"
	CodeRedundant     lang.Code = "redundant"
	CodeWrongWildcard lang.Code = "wrong-wildcard"
	CodeControl       lang.Code = "control-character"
	CodeMixedLogic    lang.Code = "mixed-and-or"
	CodeBareDate      lang.Code = "bare-date"
	CodeDays          lang.Code = "number-is-days"
	CodeMinutes       lang.Code = "m-is-minutes"
	CodeArithmetic    lang.Code = "accidental-arithmetic"
	CodeQuotedField   lang.Code = "quoted-field"
	CodeChangedAnswer lang.Code = "changed-answer"
	CodeUncheckedFile lang.Code = "unchecked-file"
	CodeFoldedComment lang.Code = "folded-comment"

	CodeMatchesAll       lang.Code = "matches-everything"
	CodeLooseAnchor      lang.Code = "loose-anchor"
	CodeDoubledBackslash lang.Code = "doubled-backslash"
	CodeEqualsPattern    lang.Code = "equals-pattern"
	CodeHostBits         lang.Code = "host-bits"
	CodeBucketRange      lang.Code = "bucket-range"
	CodeNearMiss         lang.Code = "near-miss"
	CodeSameElement      lang.Code = "same-element"
	CodeDeprecated       lang.Code = "deprecated"
	CodeOutsideSchema    lang.Code = "outside-schema"
	CodeVersionAsNumber  lang.Code = "version-as-number"

	CodeDuplicateRule lang.Code = "duplicate-rule"
	CodeShadowedRule  lang.Code = "shadowed-rule"
	CodeSkipped       lang.Code = "skipped-condition"
	CodeUnusedIgnore  lang.Code = "unused-ignore"
)
