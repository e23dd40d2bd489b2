# Checks every source in ordinances/. For a pull request, it also writes the board's packet for each one amended.
# On main, it publishes the site, with the desk beside it. In Settings > Pages, set the source to GitHub Actions.
# If the sources are chapters of one code, write ordinances in place of each ordinances/*.ord.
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
          fetch-depth: 2
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install ordc
        run: pip install "$ORDC" z3-solver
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
        # What is checked out is the amendment merged into main, so its first parent is main without the amendment.
        run: |
          failed=0
          mkdir -p "$RUNNER_TEMP/packets"
          git worktree add --detach "$RUNNER_TEMP/before" HEAD^1
          for source in ordinances/*.ord; do
            name=$(basename "$source" .ord)
            before="$RUNNER_TEMP/before/$source"
            if [ -e "$before" ] && ! diff -rq "$before" "$source"; then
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

  publish:
    if: ${{ github.event_name == 'push' }}
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - name: Install ordc
        run: pip install "$ORDC" z3-solver
      - name: Build the site and the desk
        run: |
          ordc site ordinances/*.ord -o public
          ordc desk -o public/desk
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - id: deployment
        uses: actions/deploy-pages@v4
