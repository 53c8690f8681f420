name: Test and build

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/run && pip install ".[build]" && python packaging/build.py --bundle-only
      - if: runner.os != 'Linux'
        run: pip install -e ".[test]" && pytest -n auto

  installers:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
        include:
          # A build runs only on its own glibc or later, so it is made on an old one.
          - os: ubuntu-latest
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      MACOS_SIGNING_IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: .ci/system-packages
      - if: runner.os == 'Windows'
        run: |
          choco install nsis -y
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - if: runner.os == 'macOS' && env.MACOS_SIGNING_IDENTITY != ''
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
        run: |
          password=$(uuidgen)
          security create-keychain -p "$password" build.keychain
          security set-keychain-settings -lut 21600 build.keychain
          security default-keychain -s build.keychain
          security list-keychains -d user -s build.keychain
          security unlock-keychain -p "$password" build.keychain
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k build.keychain -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$password" build.keychain
          xcrun notarytool store-credentials demesne --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
          echo MACOS_NOTARY_PROFILE=demesne >> "$GITHUB_ENV"
      - name: Build and self-test
        run: pip install ".[build]" && python packaging/build.py
      - uses: actions/upload-artifact@v6
        with:
          name: demesne-${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.tar.xz
            dist/*.exe
            dist/*.dmg
          if-no-files-found: error
