#!/usr/bin/env bash
# Starts an archive in a repository that has none.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/repository.sh"

# A workflow may not commit workflows, so each link opens GitHub's editor with one filled in.
offer_workflow() {
  local path=.github/workflows/$1
  [[ -e $path && -z $(git ls-files "$path") ]] || return 0
  say "1. [Add $2]($repository_url/new/$GITHUB_REF_NAME?filename=$path&value=$(for_link <"$path"))," \
    "and choose **Commit changes**."
}

start_archive() {
  local options
  is_new=
  [[ ! -e oaigen.yaml && ! -e oaigen.lock ]] || return 0
  is_new=true
  # The form of UPLOAD_TO tells the host: only Netlify's IDs have hyphens.
  case $UPLOAD_TO in
    "") require_pages && options=(--host github-pages --site "$pages_url") ;;
    git+*) options=(--host github-pages) ;;
    *://*) options=(--host php) ;;
    *-*) options=(--host netlify) ;;
    *) options=(--host cloudflare) ;;
  esac
  capture oaigen init "${options[@]}" ${ACTION:+--action "$ACTION"} || {
    quote "$output"
    fail "The archive could not be started."
  }
  git add --all -- . ':!.github'
  commit "Start the archive"
  say "### The archive is started"
  say "1. [Open the settings]($repository_url/edit/$GITHUB_REF_NAME/oaigen.yaml), fill in the" \
    "lines marked PLACEHOLDER, and choose **Commit changes**. That publishes the archive."
  offer_workflow weekly.yml "the weekly test of the site"
  offer_workflow export.yml "the button that exports a spreadsheet"
}

# `oaigen upload` refuses it too, but only after inbox/ has been imported and committed.
[[ $UPLOAD_TO != *rsync://* ]] ||
  fail "oaigen no longer uploads with rsync. At $repository_url/settings/secrets/actions set" \
    "UPLOAD_TO to the same address with \`sftp://\` in place of \`rsync://\`. Then choose" \
    "Actions, Publish, Run workflow."

on_newest_commit start_archive
[[ $is_new ]] || echo "ready=true" >>"$GITHUB_OUTPUT"
