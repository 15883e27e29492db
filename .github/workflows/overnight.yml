name: Overnight fuzzing

on:
  schedule:
    - cron: "17 18 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        seed: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && cargo install cargo-fuzz --locked
      # Each machine goes on from the inputs that it kept the night before.
      - uses: actions/cache/restore@v4
        with:
          path: fuzz/overnight/inputs
          key: inputs-${{ matrix.seed }}-${{ github.run_id }}
          restore-keys: inputs-${{ matrix.seed }}-
      - run: cargo run --release --locked -- overnight --budget 5h --seed "$SEED"
        env:
          SEED: ${{ github.run_number }}${{ matrix.seed }}
      # A finding fails the job, and `actions/cache` by itself saves only on success.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: fuzz/overnight/inputs
          key: inputs-${{ matrix.seed }}-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: overnight-${{ matrix.seed }}
          path: |
            fuzz/overnight/report.html
            fuzz/overnight/findings
            fuzz/overnight/artifacts
            fuzz/overnight/candidates
