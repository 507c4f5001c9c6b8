# Builds an archive for each system. A tag such as v1.0 also drafts a release with them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # With musl inside, it also runs where glibc is older, as on Gradescope's Ubuntu 22.04.
          - system: linux
            runner: ubuntu-latest
            targets: x86_64-unknown-linux-musl
          # With its C runtime inside, it needs no installer.
          - system: windows
            runner: windows-latest
            targets: x86_64-pc-windows-msvc
            flags: -C target-feature=+crt-static
          - system: macos
            runner: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      RUSTFLAGS: ${{ matrix.flags }}
      SYSTEM: ${{ matrix.system }}
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v7
      - name: Install musl's compiler, for SQLite
        if: matrix.system == 'linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "${TARGETS// /,}"
          for target in $TARGETS; do
            cargo build --locked --release --target "$target"
          done
          mkdir built
          case $SYSTEM in
            macos) lipo -create -output built/nimlab target/*/release/nimlab ;;
            windows) cp target/*/release/nimlab.exe built ;;
            linux) cp target/*/release/nimlab built ;;
          esac
      - name: Try it
        run: built/nimlab solve nim 3 4 5
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: built

  pack:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: built
      - name: Pack
        run: |
          for system in linux windows macos; do
            release/pack "$system" built/"$system"/nimlab* archives
          done
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: archives
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes archives/*
