#!/usr/bin/env bash
# large-files.sh find|fetch: gets the files in Git LFS, whose downloads GitHub limits each month.
# Between the two, the action restores the files that earlier runs downloaded.
# shellcheck source-path=SCRIPTDIR
source "${BASH_SOURCE[0]%/*}/repository.sh"

has_large_files || exit 0
if [[ $1 == find ]]; then
  echo "found=true" >>"$GITHUB_OUTPUT"
  exit 0
fi

fetch_large_files
ids=$RUNNER_TEMP/oaigen-lfs-ids
git lfs ls-files --long | cut -d ' ' -f 1 | sort -u >"$ids"
# Scans that were replaced or deleted would otherwise stay in the cache for ever.
mkdir -p .git/lfs/objects
find .git/lfs/objects -type f | { grep -vFf "$ids" || true; } | xargs -r rm --
# GitHub restores the newest cache, and never saves a key twice. The random ending lets a set of
# files that was cached before become the newest again.
key=oaigen-lfs-$(digest <"$ids")
[[ $RESTORED_KEY == "$key"-* ]] || echo "key=$key-$(openssl rand -hex 4)" >>"$GITHUB_OUTPUT"

# We cannot fix this ourselves: the checkout runs before this action, and a workflow may not edit
# workflows.
if grep -qsE '^ *lfs: *true' "$workflow"; then
  say "> [!WARNING]"$'\n'"> Every run downloads all the files in Git LFS, and GitHub allows only so" \
    "much each month. [Edit the workflow]($repository_url/edit/$GITHUB_REF_NAME/$workflow)," \
    "and change each \`lfs: true\` to \`lfs: false\`. Runs then download only new files."
fi
