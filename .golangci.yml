version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rowsift/rowsift]

linters:
  default: standard
  enable: [depguard, errorlint, funlen, gocognit, lll, misspell, nolintlint, revive, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1001] # the defaults, less De Morgan's law
    misspell: {ignore-rules: [lenght, nmae, payed]} # Tests misspell these on purpose.
    funlen: {lines: 80, statements: 60}
    gocognit: {min-complexity: 35}
    lll: {line-length: 120, tab-width: 4}
    nolintlint: {require-explanation: true, require-specific: true}
    # Imports go one way: each layer may use itself and those above it. docs/architecture.md lists them.
    # A package in no layer counts as a library, which none of these layers can import.
    depguard:
      rules:
        base:
          files:
            - "${config-path}/internal/base/**"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/rowsift/rowsift/internal/base
          deny: &ours [{pkg: github.com/rowsift/rowsift, desc: "imports go one way"}]
        lang:
          files:
            - "${config-path}/lang/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/rowsift/rowsift/internal/base
            - github.com/rowsift/rowsift/lang$
          deny: *ours
        core:
          files:
            - "${config-path}/internal/core/**"
            - "${config-path}/parser/*.go"
            - "${config-path}/funcs/*.go"
            - "${config-path}/nested/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/rowsift/rowsift/internal/base
            - github.com/rowsift/rowsift/lang$
            - github.com/rowsift/rowsift/internal/core
            - github.com/rowsift/rowsift/parser$
            - github.com/rowsift/rowsift/funcs$
            - github.com/rowsift/rowsift/nested$
          deny: *ours
        eval:
          files:
            - "${config-path}/eval/*.go"
            - "${config-path}/internal/ruleset/*.go"
            - "${config-path}/*.go"
            - "!$test"
          list-mode: lax
          allow:
            - github.com/rowsift/rowsift/internal/base
            - github.com/rowsift/rowsift/lang$
            - github.com/rowsift/rowsift/internal/core
            - github.com/rowsift/rowsift/parser$
            - github.com/rowsift/rowsift/funcs$
            - github.com/rowsift/rowsift/nested$
            - github.com/rowsift/rowsift/eval$
            - github.com/rowsift/rowsift/internal/ruleset$
          deny: *ours
        libraries:
          files: ["$all", "!**/cmd/**", "!$test"]
          deny:
            - {pkg: github.com/rowsift/rowsift/cmd, desc: "imports go one way"}
            - {pkg: github.com/alecthomas/kong, desc: "flags belong to the command"}
            - {pkg: github.com/spf13/cobra, desc: "flags belong to the command"}
            - {pkg: github.com/reeflective/readline, desc: "the terminal belongs to the command"}
        lint:
          files: ["**/lint/**", "!$test"]
          deny:
            - {pkg: github.com/rowsift/rowsift/rows, desc: "lint reads configuration, not data"}
            - {pkg: github.com/rowsift/rowsift/internal/files, desc: "lint reads configuration, not data"}
        unsafe:
          files: ["$all", "!**/internal/base/mem/*.go"]
          deny: [{pkg: unsafe, desc: "use internal/base/mem"}]
        fuzz:
          files: ["$all", "!**/fuzz/**", "!$test"]
          deny: [{pkg: github.com/rowsift/rowsift/fuzz, desc: "the product does not use its reference"}]
