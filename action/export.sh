#!/usr/bin/env bash
# Writes the items as a spreadsheet, which the next step attaches to the run.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/repository.sh"

[[ $FORMAT =~ ^(xlsx|csv)$ ]] || fail "The action's \`format\` must be xlsx or csv."
sheet=$RUNNER_TEMP/items.$FORMAT
section "Export" oaigen export --to "$sheet" || fail "Nothing was exported. The summary says why."
say "Download **items.$FORMAT** under Artifacts on this page. When you have edited it," \
  "[upload it to inbox/]($repository_url/upload/$GITHUB_REF_NAME/inbox)."
echo "sheet=$sheet" >>"$GITHUB_OUTPUT"
