version: "2"
linters:
  default: standard
  enable: [errorlint, revive, unconvert, misspell]
  settings:
    staticcheck:
      # Errors are whole sentences, because users read them.
      checks: [all, -ST1005]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
