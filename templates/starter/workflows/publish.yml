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
        description: Leave out unknown columns of the spreadsheets in inbox/
        type: boolean
      confirm:
        description: What the last run asked you to confirm, such as deletions or reopen=17
        type: string

permissions:
  contents: read

jobs:
  check:
    if: github.ref != 'refs/heads/main'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: << uses >>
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
      - uses: << uses >>
        with:
          upload-to: ${{ secrets.UPLOAD_TO }}
          upload-key: ${{ secrets.UPLOAD_KEY }}
          leave-out-unknown: ${{ inputs.leave-out-unknown }}
          confirm: ${{ inputs.confirm }}
