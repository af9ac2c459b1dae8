# shellcheck shell=bash
# Writes to the run's log and summary. Text from the archive is never taken for Markdown or for a
# workflow command.
set -euo pipefail

# What the last `capture` printed, without its annotations.
output=$RUNNER_TEMP/oaigen-output
# Where oaigen is asked to write its JSON.
report=$RUNNER_TEMP/oaigen-report.json
most_summary_bytes=100000

# reported FILTER: a value of the last report, or nothing.
reported() {
  jq -r "$1 // empty" "$report"
}

# Prints a hash of its input.
digest() {
  openssl dgst -sha256 -r | cut -d ' ' -f 1
}

# Prints its input so that it can stand in a Markdown link's address.
for_link() {
  jq -Rrs '@uri | gsub("[(]"; "%28") | gsub("[)]"; "%29")'
}

# say TEXT...: a paragraph of our own Markdown.
say() {
  printf '%s\n\n' "$*" >>"$GITHUB_STEP_SUMMARY"
}

# quote FILE: shows it as a code block. The block is indented, as text could close a fenced one.
quote() {
  head -c "$most_summary_bytes" "$1" | tr '\r' '\n' | sed 's/^/    /' >>"$GITHUB_STEP_SUMMARY"
  printf '\n\n' >>"$GITHUB_STEP_SUMMARY"
  if (($(wc -c <"$1") > most_summary_bytes)); then say "The rest is too long to show here."; fi
}

# fold TITLE FILE: a file to copy, shown on request.
fold() {
  say "<details><summary>$1</summary>"
  quote "$2"
  say "</details>"
}

# fail TEXT...: ends the run, with our own words in the summary and as an annotation.
fail() {
  say "**Stopped.** $*"
  echo "::error::$*"
  exit 1
}

# give_up TEXT: like `fail`, for a deployment that can simply be tried again.
give_up() {
  fail "$1 Nothing is lost: choose Actions, Publish, Run workflow to try again."
}

# capture COMMAND...: runs it, logs its output, and passes on each annotation once in a run.
capture() {
  local status=0 all=$output.all shown=$output.shown annotation='^::(error|warning) file=' pause
  "$@" >"$all" 2>&1 </dev/null || status=$?
  grep -aEv "$annotation" "$all" >"$output" || true
  pause=$(openssl rand -hex 16)
  echo "::stop-commands::$pause"
  cat "$output"
  printf '\n::%s::\n' "$pause"
  touch "$shown"
  grep -aE "$annotation" "$all" | grep -avxFf "$shown" >"$all.new" || true
  tee -a "$shown" <"$all.new"
  return "$status"
}

# section TITLE COMMAND...: like `capture`, and shows the output in the summary too.
section() {
  local status=0
  capture "${@:2}" || status=$?
  say "### $1"
  quote "$output"
  return "$status"
}

# Lists what a build would add, change and delete. With errors there is no list.
list_changes() {
  if capture oaigen status; then
    say "### Changes"
    quote "$output"
  fi
}
