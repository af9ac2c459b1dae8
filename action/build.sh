#!/usr/bin/env bash
# build.sh first|again: builds, and pushes the ledger, which must never be behind the live site.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/repository.sh"
round=$1

build() {
  local options=(--check-live --report "$report") hazards hazard
  IFS=$', \n' read -rd '' -a hazards <<<"${CONFIRM-}" || true
  if [[ $round == first ]] && ((${#hazards[@]})) && answers_count; then
    for hazard in "${hazards[@]}"; do options+=("--confirm=$hazard"); done
  fi
  if [[ $round == first ]]; then list_changes; fi
  section "Build" oaigen build "${options[@]}" ||
    fail "Nothing was published, and the site is as it was. The summary says why."
  host=$(published host)
  if [[ $host == github-pages ]]; then require_pages; else require_upload; fi
  git add --force oaigen.lock
  commit "Update the ledger"
  # Pages remembers that a commit's deployment failed, and does not try it again.
  if [[ $host == github-pages ]] &&
    is_failure "$(api "pages/deployments/$(git rev-parse HEAD)" 2>/dev/null | jq -r .status)"; then
    commit "Deploy again" --allow-empty
  fi
}

require_upload() {
  [[ $UPLOAD_TO && $HAS_UPLOAD_KEY == true ]] ||
    fail "\`host: $host\` needs the secrets UPLOAD_TO and UPLOAD_KEY. Add them at" \
      "$repository_url/settings/secrets/actions and see that the workflow passes them on as" \
      "\`upload-to\` and \`upload-key\`. Then choose Actions, Publish, Run workflow."
  [[ ! $host =~ ^(cloudflare|netlify)$ ]] || return 0
  capture python3 -B "$scripts/upload.py" prepare || {
    quote "$output"
    fail "The server in UPLOAD_TO cannot be used. The summary says why."
  }
  quote "$output"
  if [[ -e server-keys.txt ]]; then git add --force server-keys.txt; fi
}

describe_addresses() {
  local site base_url
  site=$(published site)
  base_url=$(published base_url)
  if [[ $host == github-pages && ${site#*://} != "${pages_url#*://}" ]]; then
    echo "::warning file=oaigen.yaml::Pages serves this repository at $pages_url but site is $site"
  fi
  say "### Addresses"
  say "People visit <$site>."
  if [[ $base_url ]]; then
    say "Harvesters use \`$base_url\`."
  else
    say "**This is not yet an OAI-PMH endpoint:** GitHub Pages cannot answer a harvester's" \
      "questions by itself. To make it one:"
    say "1. At <https://dash.cloudflare.com/> (a free account is enough), create a Worker from" \
      "the \"Hello World\" example."
    say "1. Choose **Edit code**, replace all of it with the text below, and choose **Deploy**."
    say "1. [In the settings]($repository_url/edit/$GITHUB_REF_NAME/oaigen.yaml), give the" \
      "Worker's address as \`base_url\`."
  fi
  case $host in
    github-pages) fold "The text of the Cloudflare Worker" hosting/worker.js ;;
    nginx) for rules in hosting/*.conf; do fold "For nginx: ${rules#*/}" "$rules"; done ;;
  esac
}

on_newest_commit build
echo "host=$host" >>"$GITHUB_OUTPUT"
# The list of a build's own files is of no use to the site.
rm -f public/.oaigen-files
[[ $round == first ]] || exit 0

# Copies of pictures are named by their scans' content, so the names tell whether any is new.
if [[ -d .oaigen-cache ]]; then
  echo "copies-key=oaigen-copies-$(find .oaigen-cache -type f | sort | digest)" >>"$GITHUB_OUTPUT"
fi
# What an aggregator would refuse is worth knowing, but is no reason to hold the rest back.
section "Checks" oaigen check || say "These findings did not stop the publication."
describe_addresses
