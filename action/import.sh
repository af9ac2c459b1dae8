#!/usr/bin/env bash
# Imports the spreadsheets in inbox/, and commits the items. One that is refused stays there.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/repository.sh"

import_sheets() {
  local options=(--report "$report")
  refused=
  gone=
  find_sheets
  ((${#sheets[@]})) || return 0
  if [[ $LEAVE_OUT_UNKNOWN == true ]] && answers_count; then options+=(--leave-out-unknown); fi
  for sheet in "${sheets[@]}"; do
    say "### Import"
    printf '%s\n' "$sheet" >"$output"
    quote "$output"
    echo '{}' >"$report"
    if capture oaigen import "${options[@]}" "$sheet"; then
      rm -- "$sheet"
      say "The spreadsheet was imported, and removed from inbox/. To import it with other columns," \
        "edit $(mapping) and upload the spreadsheet again."
      if [[ $(reported '.newly_gone[0]') ]]; then
        gone=true
        say "**Some items are still published, though their rows are gone from the spreadsheet.** To take" \
          "one down, add the line \`status: withdrawn\` to its file. If they are to stay, do nothing."
      fi
    else
      refused=true
      explain_refusal
    fi
    quote "$output"
  done
  warn_of_history
  git add --all
  commit "Import the spreadsheets in inbox/"
}

explain_refusal() {
  if [[ $(reported '.may_hold_back[0]') ]]; then
    say "**The spreadsheet was not imported,** as some of its columns may hold rows back. Say what they" \
      "mean in $(mapping), and commit."
  elif [[ $(reported '.undecided[0]') ]]; then
    say "**The spreadsheet was not imported,** as nobody has said whether some of its columns may be" \
      "published. Say so in $(mapping) and commit. Or import it without them: under" \
      "[Publish]($repository_url/actions/workflows/publish.yml) choose **Run workflow**, and" \
      "tick **Leave out unknown columns**."
  else
    say "**The spreadsheet was not imported.** Upload a corrected one under the same name, or edit" \
      "$(mapping), or delete the spreadsheet. Every run tries it again."
  fi
}

# Prints the words "its mapping", as a link to GitHub's editor if the mapping's file exists.
mapping() {
  local path
  path=$(reported .mapping)
  if [[ -f $path ]]; then
    path=$(printf %s "$path" | for_link)
    echo "[its mapping]($repository_url/edit/$GITHUB_REF_NAME/${path//%2F//})"
  else
    echo "its mapping in imports/"
  fi
}

on_newest_commit import_sheets
echo "refused=$refused" >>"$GITHUB_OUTPUT"
echo "gone=$gone" >>"$GITHUB_OUTPUT"
