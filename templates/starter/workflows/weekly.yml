# Ends embargoes, finishes a publication that failed, and tests the live site.
# This is a file of its own because GitHub switches a scheduled workflow off after 60 idle days.
name: Weekly

on:
  schedule:
    - cron: "23 4 * * 1"
    - cron: "23 4 * * 4"
  workflow_dispatch:

jobs:
  publish:
    if: github.event.schedule != '23 4 * * 4'
    uses: ./.github/workflows/publish.yml
    secrets: inherit
    permissions:
      contents: write
      pages: write
      id-token: write

  # GitHub drops a cache that lies unused for a week, and all of Git LFS would be downloaded again.
  keep-scans:
    if: github.event.schedule == '23 4 * * 4'
    runs-on: ubuntu-latest
    permissions: {}
    steps:
      - uses: actions/cache/restore@v5
        with:
          path: .git/lfs/objects
          key: oaigen-lfs
          restore-keys: oaigen-lfs-
