#!/usr/bin/env bash
# Downloads the released binary of this version of oaigen, and puts it on the PATH. If there is
# none, it outputs a cache key, and the next steps compile oaigen and cache it under that key.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/report.sh"

[[ $COMMAND =~ ^(publish|check|export|install)$ ]] ||
  fail "The action's \`command\` must be publish, check, export or install."

version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml" | head -n 1)
home=$RUNNER_TOOL_CACHE/oaigen/$version/$RUNNER_ARCH
echo "$home/bin" >>"$GITHUB_PATH"
echo "action=${RELEASED_BY:+$RELEASED_BY@$RELEASED_AS}" >>"$GITHUB_OUTPUT"
[[ ! -x $home/bin/oaigen ]] || exit 0

case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) asset=oaigen-x86_64-unknown-linux-musl.tar.gz ;;
  Linux-ARM64) asset=oaigen-aarch64-unknown-linux-musl.tar.gz ;;
  macOS-X64) asset=oaigen-x86_64-apple-darwin.tar.gz ;;
  macOS-ARM64) asset=oaigen-aarch64-apple-darwin.tar.gz ;;
  Windows-X64) asset=oaigen-x86_64-pc-windows-msvc.zip ;;
  *) asset= ;;
esac

# download NAME: prints the HTTP status.
download() {
  curl --silent --show-error --location --retry 3 --output "$1" --write-out '%{http_code}' \
    "$GITHUB_SERVER_URL/$RELEASED_BY/releases/download/v$version/$1" || true
}

cd "$(mktemp -d "$RUNNER_TEMP/oaigen.XXXXXX")"
status=404
if [[ $asset && $RELEASED_BY ]]; then status=$(download "$asset"); fi
if [[ $status == 404 ]]; then
  echo "There is no release of oaigen $version for this machine, so it is compiled once, and kept."
  cd "$GITHUB_ACTION_PATH"
  source_digest=$(find Cargo.toml Cargo.lock src templates -type f -print0 | sort -z |
    xargs -0 openssl dgst -sha256 | digest)
  # The program needs the C library of the image that it was compiled on.
  echo "source-key=oaigen-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$source_digest" >>"$GITHUB_OUTPUT"
  echo "folder=$home" >>"$GITHUB_OUTPUT"
  exit 0
fi
[[ $status == 200 && $(download SHA256SUMS) == 200 ]] ||
  fail "oaigen could not be downloaded. Run the workflow again later."
grep -qxF "$(digest <"$asset")  $asset" SHA256SUMS ||
  fail "The download of oaigen does not match its checksum. Run the workflow again later."

mkdir -p "$home/bin"
case $asset in
  *.zip) unzip -q "$asset" oaigen.exe -d "$home/bin" ;;
  *) tar -xzf "$asset" -C "$home/bin" oaigen ;;
esac
