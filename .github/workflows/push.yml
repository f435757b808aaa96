name: Push

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: push-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/compiler-cache
      - run: scripts/test
      - run: scripts/grader regress --seed 1 --cases 300 --junit reports/junit.xml --out reports
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports
          if-no-files-found: ignore

  lint:
    runs-on: ubuntu-24.04
    # Each version of a linter finds different things. The code is kept clean for these.
    container: debian:12
    timeout-minutes: 45
    steps:
      # Without git, the checkout would be a plain folder, and the linters ask git for their files.
      - run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends git ca-certificates
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - run: scripts/lint
