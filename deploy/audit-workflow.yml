# An example for a project that cites RFCs: copy it to .github/workflows/. See docs/audit.md.
# Set two variables of the repository: RFCPIPE_REPOSITORY, the OWNER/NAME of rfcpipe's source,
# and RFCPIPE_RELEASE, the URL of a library that `rfc-pack publish` wrote.
name: RFC audit
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  security-events: write
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.RFCPIPE_REPOSITORY }}
          path: rfcpipe
      - uses: actions/setup-go@v6
        with:
          go-version-file: rfcpipe/go.mod
          cache-dependency-path: rfcpipe/go.sum
      - name: Install the commands, outside the project
        run: |
          go install -C rfcpipe ./cmd/rfc-pack ./cmd/rfc-serve
          echo "RFCPIPE_HOME=$RUNNER_TEMP/rfcpipe" >> "$GITHUB_ENV"
      - name: Pull the library
        env:
          RELEASE: ${{ vars.RFCPIPE_RELEASE }}
        run: rfc-pack pull "$RELEASE"
      - uses: actions/checkout@v5
        with:
          path: project
      - name: Audit
        id: audit
        working-directory: project
        # Write the baseline once, and commit it: rfc-serve audit --write-baseline .rfc-baseline .
        run: rfc-serve audit --baseline .rfc-baseline --fail-on default,quotes --format sarif . > "$RUNNER_TEMP/rfc.sarif"
      - name: Show the findings beside the code
        if: ${{ !cancelled() && steps.audit.outcome != 'skipped' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/rfc.sarif
          checkout_path: project
