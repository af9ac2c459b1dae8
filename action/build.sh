#!/usr/bin/env bash
# build.sh first|again: builds the site, and pushes the ledger before anything is deployed, so that
# the repository never has an older ledger than the live site.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/route.sh"
round=$1

build() {
  local options=(--check-live --report "$report") hazards hazard
  IFS=$', \n' read -rd '' -a hazards <<<"${CONFIRM-}" || true
  if [[ $round == first ]] && ((${#hazards[@]})) && answers_count; then
    for hazard in "${hazards[@]}"; do options+=("--confirm=$hazard"); done
  fi
  if [[ $round == first ]]; then list_changes; fi
  section "Build" oaigen build "${options[@]}" || {
    explain_confirming
    fail "Nothing was published, and the site is as it was. The summary says why."
  }
  if [[ $round == first ]]; then explain_confirming; fi
  host=$(published host)
  route=$(route)
  case $route in
    github-pages) require_pages ;;
    oaigen) require_server ;;
    *) require_secrets ;;
  esac
  git add --force oaigen.lock
  commit "Update the ledger"
  if [[ $route == github-pages ]] && pages_needs_new_commit; then
    commit "Deploy again" --allow-empty
  fi
}

# Says how to answer, if the build has stopped at a question or holds something back for one.
explain_confirming() {
  grep -qF -- '`--confirm ' "$output" || return 0
  say "> [!IMPORTANT]"$'\n'"> **Something is held back until you confirm it.** The text above says" \
    "what, and gives a word after \`--confirm\`. If you mean it, open" \
    "[Publish]($repository_url/actions/workflows/publish.yml), choose **Run workflow**, and type" \
    "that word in the box. Put commas between several words."
  if ! grep -qsF inputs.confirm "$workflow"; then
    say "Your workflow is an older one, with ticks in place of that box. If no tick has the word," \
      "[replace its text]($repository_url/edit/$GITHUB_REF_NAME/$workflow) with the workflow" \
      "under \"Publish from GitHub\" in oaigen's manual."
  fi
}

# Pages deploys each commit only once. If asked again, it reports the same outcome and keeps the old
# files, so a failed or outdated deployment needs a new commit.
pages_needs_new_commit() {
  local status
  status=$(api "pages/deployments/$(git rev-parse HEAD)" 2>/dev/null | jq -r '.status // empty') ||
    return 1
  [[ $status ]] || return 1
  is_failure "$status" || ! site_is_current
}

# The manifest holds a digest of the whole site.
site_is_current() {
  curl --silent --fail --location --max-time 60 "$(published site)oaigen/manifest.json" |
    cmp --silent - public/oaigen/manifest.json
}

about_secrets="The secrets UPLOAD_TO and UPLOAD_KEY are set at \
$repository_url/settings/secrets/actions and the workflow must pass them on as \`upload-to\` and \
\`upload-key\`. Then choose Actions, Publish, Run workflow."

require_secrets() {
  [[ $UPLOAD_TO && $UPLOAD_KEY ]] || fail "\`host: $host\` needs two secrets. $about_secrets"
}

# Signs in, so that a new SSH server's key is committed with the ledger.
require_server() {
  [[ $round == first ]] || return 0
  section "The server" oaigen_upload --check ||
    fail "The server cannot be used, and the summary says why. $about_secrets"
  if [[ -e server-keys.txt ]]; then git add --force server-keys.txt; fi
}

describe_addresses() {
  local site base_url
  site=$(published site)
  base_url=$(published base_url)
  if [[ $route == github-pages && ${site#*://} != "${pages_url#*://}" ]]; then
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
echo "route=$route" >>"$GITHUB_OUTPUT"
# `oaigen upload` reads the build's list of its files. The other routes would publish it.
[[ $route == oaigen ]] || rm -f public/.oaigen-files
[[ $round == first ]] || exit 0

# The cache's files are named by the content of their scans. So a hash of the names changes exactly
# when there is something new to save.
if [[ -d .oaigen-cache ]]; then
  echo "copies-key=oaigen-copies-$(find .oaigen-cache -type f | sort | digest)" >>"$GITHUB_OUTPUT"
fi
# What an aggregator would refuse is worth knowing, but is no reason to hold the rest back.
section "Checks" oaigen check || say "These findings did not stop the publication."
describe_addresses
