#!/usr/bin/env bash
# verify.sh first|again: tests the live site, and commits the datestamps that went live in time.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/repository.sh"
round=$1

status=0
echo '{}' >"$report"
section "The live site" oaigen verify --wait "$WAIT" --report "$report" || status=$?

deployed=$(git rev-parse HEAD)
verified=$RUNNER_TEMP/oaigen-verified.lock
cp oaigen.lock "$verified"

confirm_datestamps() {
  # If someone has changed the ledger meanwhile, its datestamps stay pending. At worst, harvesters
  # then get those records twice.
  git diff --quiet "$deployed" HEAD -- oaigen.lock || return 0
  cp "$verified" oaigen.lock
  git add --force oaigen.lock
  commit "Confirm that the changes are live"
}

git diff --quiet -- oaigen.lock || on_newest_commit confirm_datestamps

if ((status == 0)); then
  exit 0
elif [[ $(reported .outcome) != late ]]; then
  fail "The site was deployed, but did not pass its test. The summary says why."
elif [[ $round == first ]]; then
  say "The site took longer to update than \`publish_delay\` allows, so a harvester may have" \
    "missed the changes. They get new datestamps, and are deployed again."
  echo "late=true" >>"$GITHUB_OUTPUT"
else
  fail "The changes went live late twice. Raise \`publish_delay\` in oaigen.yaml."
fi
