# GitHub runs this for every push and pull request. It builds quillsmith from the
# git repository that you installed it from: put that address in a repository
# variable called QUILLSMITH_GIT (Settings, Secrets and variables, Actions).
name: Test the game
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/quillsmith
          key: quillsmith-{{version}}-${{ runner.os }}
      - name: Install quillsmith with Rust 1.95
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          QUILLSMITH_GIT: ${{ vars.QUILLSMITH_GIT }}
        run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 install --locked --git "${QUILLSMITH_GIT:?set this repository variable}" quillsmith
      - name: Lint
        run: quillsmith lint {{name}}.sce --deny warnings
      - name: Play the scripts, and compare them with golden/
        run: quillsmith convert {{name}}.sce --to transcript -o golden --check
      - name: Check that the game can be won
        run: quillsmith solve {{name}}.sce
      - name: Build
        run: quillsmith convert {{name}}.sce --to z5,web,tap -o build
      - uses: actions/upload-artifact@v4
        with:
          name: game
          path: build
