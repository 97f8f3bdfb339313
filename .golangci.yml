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
  enable: [depguard, errorlint, funlen, gocognit, misspell, nolintlint, revive, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1001] # the defaults, less De Morgan's law
    funlen: {lines: 80, statements: 60}
    gocognit: {min-complexity: 35}
    nolintlint: {require-explanation: true, require-specific: true}
    # Imports go one way: docs/architecture.md draws the same picture.
    depguard:
      rules:
        unsafe:
          files: ["$all", "!**/internal/mem/*.go"]
          deny: [{pkg: unsafe, desc: "use internal/mem"}]
        fuzz:
          files: ["$all", "!**/fuzz/**", "!$test"]
          deny: [{pkg: github.com/rowsift/rowsift/fuzz, desc: "the product does not use its reference"}]
        lang:
          files: ["**/lang/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/rowsift/rowsift/internal/mem]
          deny: &ours [{pkg: github.com/rowsift/rowsift, desc: "imports go one way"}]
        leaves:
          files: ["**/parser/*.go", "**/funcs/**", "**/nested/*.go", "**/nested/rawjson/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/rowsift/rowsift/internal/bitmap
            - github.com/rowsift/rowsift/internal/mem
            - github.com/rowsift/rowsift/lang
            - github.com/rowsift/rowsift/funcs/pattern
            - github.com/rowsift/rowsift/nested
          deny: *ours
        middle:
          files: ["**/eval/**", "**/nested/flatten/*.go", "**/schema/*.go", "**/form/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/rowsift/rowsift/internal/keypath
            - github.com/rowsift/rowsift/internal/mem
            - github.com/rowsift/rowsift/lang
            - github.com/rowsift/rowsift/internal/document
            - github.com/rowsift/rowsift/parser
            - github.com/rowsift/rowsift/funcs
            - github.com/rowsift/rowsift/nested
            - github.com/rowsift/rowsift/eval/check
          deny: *ours
        lint:
          files: ["**/lint/**", "!$test"]
          deny: [{pkg: github.com/rowsift/rowsift/rows, desc: "lint reads configuration, not data"}]
        library:
          files: ["$all", "!**/cmd/**", "!**/internal/**", "!**/docs/**", "!$test"]
          deny:
            - {pkg: github.com/alecthomas/kong, desc: "flags belong to the command"}
            - {pkg: github.com/reeflective/readline, desc: "the terminal belongs to the command"}
            - {pkg: github.com/rowsift/rowsift/internal/cli, desc: "imports go one way"}
