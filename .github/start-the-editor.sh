#!/usr/bin/env bash
# Starts the editor on a copy of the sample archive, and checks that it lists the items.
set -euo pipefail

scratch=$(mktemp -d)
cp -R sample-repo "$scratch/archive"
"${OAIGEN:-target/debug/oaigen}" edit "$scratch/archive" --no-open >"$scratch/printed" &
trap 'kill $!' EXIT

for _ in $(seq 60); do
  address=$(grep -o 'http://[^[:space:]]*key=[[:alnum:]_-]*' "$scratch/printed") && break
  sleep 0.5
done
page=$(curl --fail --silent --show-error --location --cookie-jar "$scratch/cookies" "$address")
grep -q 'href="/item?path=' <<<"$page"
echo "The editor lists the sample's items."
