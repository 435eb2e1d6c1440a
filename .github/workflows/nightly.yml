# Builds the library, evaluates it, and publishes it as a new GitHub
# release, from which `rfc-pack pull` installs it and the next night starts.
name: nightly

on:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:
    inputs:
      revalidate:
        description: Ask again for every text, and not just the day's share
        type: boolean
      allow_shrink:
        description: Publish even if the library has lost content
        type: boolean

permissions:
  contents: write

concurrency:
  group: nightly

jobs:
  library:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      GH_TOKEN: ${{ github.token }}
      SITE: ${{ github.workspace }}/.cache/site
      RFCPIPE_HOME: ${{ github.workspace }}/.cache/nightly
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make tools

      - name: Start from the last release
        run: |
          deploy/github-release download "$SITE"
          if [ -e "$SITE/catalog.json" ]; then
            cp "$SITE/catalog.json" "$RUNNER_TEMP/old-catalog.json"
            bin/rfc-pack pull --seed "$SITE"
          fi

      # With the source and the model named, an outage fails the night and is not worked around.
      - name: Build
        env:
          SOURCE: https://www.rfc-editor.org
          IANA: https://www.iana.org/assignments
          MODEL: minishlab/potion-base-8M
          REVALIDATE: ${{ inputs.revalidate }}
          ALLOW_SHRINK: ${{ inputs.allow_shrink }}
        run: |
          make rfc-library
          { echo '```json'; head -c 500000 "$RFCPIPE_HOME/report.json"; echo '```'; } >>"$GITHUB_STEP_SUMMARY"

      - name: Evaluate
        run: PATH=$PWD/bin:$PATH deploy/evaluate testdata/eval/questions.jsonl

      # Publishing into the last site keeps its history, and compares the library with its release.
      - name: Publish
        run: |
          bin/rfc-pack publish --out "$SITE" --allow-shrink=${{ inputs.allow_shrink == true }}
          bin/rfc-pack verify "$SITE"
          if ! cmp -s "$SITE/catalog.json" "$RUNNER_TEMP/old-catalog.json"; then
            deploy/github-release upload "$SITE"
          fi

  # GitHub disables a public repository's schedules after 60 days without activity. Enabling the workflow restarts that count.
  keep-schedule:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: write
    steps:
      - run: gh api --method PUT "repos/$GITHUB_REPOSITORY/actions/workflows/nightly.yml/enable"
        env:
          GH_TOKEN: ${{ github.token }}
