# A tag such as v1.2.3 builds every package and drafts a release with them.
name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        # An older Ubuntu, so that the .deb also installs on systems with an older libc.
        os: [ubuntu-22.04, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgtk-3-dev libwebkit2gtk-4.1-dev nsis
      - run: make package VERSION="$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: build/dist

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum assize* >SHA256SUMS && gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" assize* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
