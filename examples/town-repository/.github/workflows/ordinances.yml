# Checks every source in ordinances/. For a pull request, it also writes the board's packet for each one amended.
name: Ordinances

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Put in the same address and revision as in .pre-commit-config.yaml.
  ORDC: git+ORDC_REPOSITORY@ORDC_REVISION

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install ordc
        run: pip install "ordc[prove] @ $ORDC"
      - name: Check the references, run the examples, and look for conflicts and gaps
        run: |
          failed=0
          for source in ordinances/*.ord; do
            echo "== $source"
            { ordc check "$source" && ordc test "$source" && ordc prove "$source"; } || failed=1
          done
          exit "$failed"
      - name: Check the layout
        if: ${{ !cancelled() }}
        run: ordc fmt --check ordinances/*.ord
      - name: Write the packet for each amendment
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          failed=0
          mkdir -p "$RUNNER_TEMP/before" "$RUNNER_TEMP/packets"
          for source in ordinances/*.ord; do
            name=$(basename "$source" .ord)
            before="$RUNNER_TEMP/before/$name.ord"
            if git show "$BASE:$source" >"$before" 2>/dev/null && ! cmp -s "$before" "$source"; then
              ordc diff "$before" "$source" -o "$RUNNER_TEMP/packets/$name.docx" || failed=1
            fi
          done
          exit "$failed"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        with:
          name: packets
          path: ${{ runner.temp }}/packets
          if-no-files-found: ignore
