# Builds the library, evaluates it, and publishes it as the assets of one rolling
# release, from which `rfc-pack pull` installs it and the next night starts.
name: nightly

on:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:
    inputs:
      revalidate:
        description: Fetch every text again, to find reissues
        type: boolean
      allow_shrink:
        description: Publish even if the library has lost over 1%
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
      TAG: library
      RFCPIPE_HOME: ${{ github.workspace }}/.cache/nightly
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: make tools

      - name: Start from the last release
        run: |
          gh release view "$TAG" >/dev/null 2>&1 ||
            gh release create "$TAG" --latest=false --title "RFC library" --notes "Built each night. Install it with rfc-pack pull."
          gh release view "$TAG" --json assets --jq '.assets[].name' >"$RUNNER_TEMP/assets"
          touch "$RUNNER_TEMP/old-catalog.json"
          if grep -qx catalog.json "$RUNNER_TEMP/assets"; then
            gh release download "$TAG" --pattern catalog.json --clobber --output "$RUNNER_TEMP/old-catalog.json"
            bin/rfc-pack pull --seed "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG"
          fi

      # With the source and the model named, an outage fails the night and is not worked around.
      - name: Build
        env:
          SOURCE: https://www.rfc-editor.org
          MODEL: minishlab/potion-base-8M
          REVALIDATE: ${{ inputs.revalidate }}
          ALLOW_SHRINK: ${{ inputs.allow_shrink }}
        run: |
          make rfc-library
          { echo '```json'; head -c 500000 "$RFCPIPE_HOME/report.json"; echo '```'; } >>"$GITHUB_STEP_SUMMARY"

      - name: Evaluate
        run: PATH=$PWD/bin:$PATH deploy/evaluate internal/query/search/testdata/questions.jsonl

      # The catalog goes last, and the release before stays whole for downloads under way.
      - name: Publish
        run: |
          site=$RUNNER_TEMP/site
          bin/rfc-pack publish --out "$site"
          bin/rfc-pack verify "$site"
          if cmp -s "$site/catalog.json" "$RUNNER_TEMP/old-catalog.json"; then exit 0; fi
          for file in "$site"/*; do
            name=${file##*/}
            if [ "$name" != catalog.json ] && ! grep -qF "\"$name\"" "$RUNNER_TEMP/old-catalog.json"; then
              gh release upload "$TAG" --clobber "$file"
            fi
          done
          gh release upload "$TAG" --clobber "$site/catalog.json"
          while read -r name; do
            if [ ! -e "$site/$name" ] && ! grep -qF "\"$name\"" "$RUNNER_TEMP/old-catalog.json"; then
              gh release delete-asset "$TAG" "$name" --yes
            fi
          done <"$RUNNER_TEMP/assets"
