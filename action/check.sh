#!/usr/bin/env bash
# Shows the errors and the effects of a proposed change, and writes nothing.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/repository.sh"

status=0
section "Checks" oaigen check || status=$?
list_changes
find_sheets
for sheet in "${sheets[@]}"; do
  section "What an import would do" oaigen import --dry-run "$sheet" || status=$?
done
if ((${#sheets[@]})); then warn_of_history; fi
exit "$status"
