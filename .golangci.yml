version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, unparam, bodyclose, rowserrcheck, nilerr, usetesting]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-serial-runners: true
