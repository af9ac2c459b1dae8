# shellcheck shell=bash source-path=SCRIPTDIR
# Reads and writes the archive's repository, to which people may commit at any moment.
source "${BASH_SOURCE[0]%/*}/report.sh"

# shellcheck disable=SC2034
scripts=${BASH_SOURCE[0]%/*}
repository_url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
# shellcheck disable=SC2034
workflow=.github/workflows/publish.yml

# api PATH [CURL OPTION...]: asks GitHub about this repository.
api() {
  curl --silent --show-error --fail-with-body --retry 3 --max-time 60 \
    --header "Authorization: Bearer $TOKEN" --header 'Accept: application/vnd.github+json' \
    "${@:2}" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY${1:+/$1}"
}

# Sets `pages_url`, or fails if this workflow cannot deploy to Pages.
require_pages() {
  local pages
  if ! pages=$(api pages) || [[ $(jq -r .build_type <<<"$pages") != workflow ]]; then
    fail "GitHub Pages is not ready. At $repository_url/settings/pages set Source to" \
      "\"GitHub Actions\"; or, for another host, add the secrets UPLOAD_TO and UPLOAD_KEY." \
      "Then choose Actions, Publish, Run workflow."
  fi
  # shellcheck disable=SC2034
  pages_url=$(jq -r .html_url <<<"$pages")
}

# published KEY: what the last build says of its site.
published() {
  jq -r ".$1 // empty" public/oaigen/manifest.json
}

# The answers that were typed for a run apply to the archive as it was then. They do not count if
# anything has been committed since.
answers_count() {
  git diff --quiet "$GITHUB_SHA" HEAD -- . ':!oaigen.lock' ':!server-keys.txt' && return
  say "The archive has changed since this run was asked for, so its answers do not count."
  return 1
}

has_large_files() {
  [[ $(git ls-files ':(attr:filter=lfs)') ]]
}

# Replaces Git LFS pointers by their files, and downloads only those that this machine lacks.
fetch_large_files() {
  has_large_files || return 0
  git lfs install --local --skip-repo >/dev/null
  git lfs pull || fail "The files in Git LFS could not be fetched. The run's log says why." \
    "If the month's downloads are used up, see https://github.com/settings/billing"
}

# is_failure STATUS: whether a deployment with that status has ended badly.
is_failure() {
  [[ $1 =~ ^deployment_(failed|content_failed|cancelled|lost)$ ]]
}

# commit MESSAGE [--allow-empty]: commits what is staged, if anything is.
commit() {
  { (($# == 1)) && git diff --cached --quiet; } ||
    git -c user.name='github-actions[bot]' \
      -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
      commit --quiet --message "$@"
}

# on_newest_commit FUNCTION: calls it on the tip of the branch, and pushes what it commits.
# If someone pushed meanwhile, the work is done afresh: a ledger is never merged.
on_newest_commit() {
  local base='' summary_bytes
  # oaigen's hidden files are never committed, whatever the archive's .gitignore says.
  mkdir -p .git/info && echo '.oaigen-*' >>.git/info/exclude
  summary_bytes=$(wc -c <"$GITHUB_STEP_SUMMARY")
  for _ in 1 2 3 4 5; do
    git fetch --quiet origin "$GITHUB_REF"
    if [[ $(git rev-parse FETCH_HEAD) == "$base" ]]; then
      fail "GitHub refused this workflow's commit. It needs \`contents: write\`, and no rule" \
        "under Settings, Rules or Branches may keep it from pushing to the branch."
    fi
    base=$(git rev-parse FETCH_HEAD)
    git reset --quiet --hard "$base"
    fetch_large_files
    git clean --quiet -dfx -- public hosting
    truncate --size "$summary_bytes" "$GITHUB_STEP_SUMMARY"
    "$1"
    if [[ $(git rev-parse HEAD) == "$base" ]] || git push --quiet origin "HEAD:$GITHUB_REF"; then
      return
    fi
  done
  fail "New commits kept arriving. The run for the last of them will publish them all."
}

# Sets `sheets` to the files that wait in inbox/.
find_sheets() {
  sheets=()
  [[ -d inbox ]] || return 0
  # shellcheck disable=SC2034
  mapfile -d '' sheets < <(find inbox -type f ! -name '.*' ! -name README.md -print0 | sort -z)
}

warn_of_history() {
  [[ ${OAIGEN_SOURCE_IS_PUBLIC-} ]] || return 0
  say "> [!WARNING]"$'\n'"> An uploaded spreadsheet stays in the repository's history with **all** its" \
    "rows and columns, even those that were not imported, and this repository is public. If" \
    "it has private ones, such as donors' names, make the repository private at once."
}
