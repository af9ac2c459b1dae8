# Publishes the archive after each commit to main, and checks pull requests.
name: Publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  workflow_dispatch:
    inputs:
      leave-out-unknown:
        description: Leave out unknown columns of the sheets in inbox/
        type: boolean
      deletions:
        description: "Confirm deletions: More than a tenth of the archive is deleted"
        type: boolean
      renames:
        description: "Confirm renames: Items keep their content under new identifiers"
        type: boolean
      returns:
        description: "Confirm returns: Items that were taken down elsewhere are published again"
        type: boolean
      repository-id:
        description: "Confirm repository-id: `repository_id` has changed"
        type: boolean
      future-stamps:
        description: "Confirm future-stamps: Datestamps far in the future are brought back to the present"
        type: boolean
      copies:
        description: "Confirm copies: A copy of an item or a scan that is taken down or kept back is published"
        type: boolean
      older-copy:
        description: "Confirm older-copy: Items, pages or settings go back to an older state than the site has"
        type: boolean
      clock:
        description: "Confirm clock: This computer's clock is right, though the site's differs from it by more than a day"
        type: boolean
      never-uploaded:
        description: "Confirm never-uploaded: Items that the site lacks were never uploaded, and need no deleted record"
        type: boolean
      pages:
        description: "Confirm pages: The files in `pages/`, which oaigen 0.1 left alone, are meant for the public"
        type: boolean

permissions:
  contents: read

jobs:
  check:
    if: github.ref != 'refs/heads/main'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - uses: riverside/oaigen@v0.2.0
        with:
          command: check

  publish:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    concurrency: publish
    # A free private repository has neither Pages nor environments.
    environment: ${{ (!github.event.repository.private || github.event.repository.has_pages) && 'github-pages' || '' }}
    permissions:
      contents: write
      pages: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
      - uses: riverside/oaigen@v0.2.0
        with:
          upload-to: ${{ secrets.UPLOAD_TO }}
          upload-key: ${{ secrets.UPLOAD_KEY }}
          leave-out-unknown: ${{ inputs.leave-out-unknown }}
          confirm: >-
            ${{ inputs.deletions && 'deletions' || '' }}
            ${{ inputs.renames && 'renames' || '' }}
            ${{ inputs.returns && 'returns' || '' }}
            ${{ inputs.repository-id && 'repository-id' || '' }}
            ${{ inputs.future-stamps && 'future-stamps' || '' }}
            ${{ inputs.copies && 'copies' || '' }}
            ${{ inputs.older-copy && 'older-copy' || '' }}
            ${{ inputs.clock && 'clock' || '' }}
            ${{ inputs.never-uploaded && 'never-uploaded' || '' }}
            ${{ inputs.pages && 'pages' || '' }}
