name: oaigen
description: Publishes a folder of Dublin Core YAML items as a catalogue and an OAI-PMH repository
branding:
  icon: archive
  color: gray-dark

inputs:
  command:
    description: publish, check, export, or install (which only puts oaigen on the PATH)
    default: publish
  upload-to:
    description: >-
      For publish, on any host but GitHub Pages: Cloudflare's account ID, Netlify's project ID, or
      the site's folder as an sftp:// or ftps:// address, unless the settings have `upload`
    default: ""
  upload-key:
    description: For publish, the token, password or private SSH key that goes with upload-to
    default: ""
  confirm:
    description: For publish, what `oaigen build --confirm` takes, with commas or spaces between
    default: ""
  leave-out-unknown:
    description: For publish, true imports spreadsheets without the columns that are undecided
    default: "false"
  wait:
    description: For publish, how long the site may take to show a deployment
    default: 12m # Pages caches each file for ten minutes.
  format:
    description: For export, xlsx or csv
    default: xlsx
  token:
    description: The token that asks GitHub about the repository, and deploys to Pages
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install oaigen
      id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        COMMAND: ${{ inputs.command }}
        RELEASED_BY: ${{ github.action_repository }}
        RELEASED_AS: ${{ github.action_ref }}
    - id: compiled
      if: steps.install.outputs.source-key
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.install.outputs.folder }}
        key: ${{ steps.install.outputs.source-key }}
    - name: Compile oaigen
      if: steps.install.outputs.source-key && steps.compiled.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$FOLDER"
      env:
        FOLDER: ${{ steps.install.outputs.folder }}
    # At once, as a first run often fails later on, over the settings.
    - if: steps.install.outputs.source-key && steps.compiled.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.install.outputs.folder }}
        key: ${{ steps.install.outputs.source-key }}

    - name: Ask whether the repository is public
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/visibility.sh"
      env:
        TOKEN: ${{ inputs.token }}
    - id: copies
      if: inputs.command == 'publish' || inputs.command == 'check'
      uses: actions/cache/restore@v5
      with:
        path: .oaigen-cache
        key: oaigen-copies
        restore-keys: oaigen-copies-
    - name: Look for files in Git LFS
      id: lfs
      if: inputs.command != 'install'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/large-files.sh" find
    - id: lfs-kept
      if: steps.lfs.outputs.found
      uses: actions/cache/restore@v5
      with:
        path: .git/lfs/objects
        key: oaigen-lfs
        restore-keys: oaigen-lfs-

    # This also moves to the newest commit, whose files in Git LFS are the ones worth keeping.
    - name: Start the archive, if it is new
      id: start
      if: inputs.command == 'publish'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/start.sh"
      env:
        TOKEN: ${{ inputs.token }}
        ACTION: ${{ steps.install.outputs.action }}
        UPLOAD_TO: ${{ inputs.upload-to }}
    - name: Fetch the files in Git LFS
      id: lfs-fetched
      if: inputs.command != 'install'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/large-files.sh" fetch
      env:
        RESTORED_KEY: ${{ steps.lfs-kept.outputs.cache-matched-key }}
    # Before the build, which may fail. A pull request saves none, as its copy would crowd this out.
    - if: inputs.command == 'publish' && steps.lfs-fetched.outputs.key
      uses: actions/cache/save@v5
      with:
        path: .git/lfs/objects
        key: ${{ steps.lfs-fetched.outputs.key }}

    - name: Check the archive
      if: inputs.command == 'check'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"

    - name: Export the items
      id: export
      if: inputs.command == 'export'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/export.sh"
      env:
        FORMAT: ${{ inputs.format }}
    - if: steps.export.outputs.sheet
      uses: actions/upload-artifact@v7
      with:
        path: ${{ steps.export.outputs.sheet }}
        archive: false
        retention-days: 7

    - name: Import the spreadsheets in inbox/
      id: import
      if: steps.start.outputs.ready
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/import.sh"
      env:
        LEAVE_OUT_UNKNOWN: ${{ inputs.leave-out-unknown }}

    - name: Build, and commit the ledger
      id: build
      if: steps.start.outputs.ready
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh" first
      env:
        TOKEN: ${{ inputs.token }}
        CONFIRM: ${{ inputs.confirm }}
        UPLOAD_TO: ${{ inputs.upload-to }}
        UPLOAD_KEY: ${{ inputs.upload-key }}
    - if: steps.build.outputs.copies-key && steps.build.outputs.copies-key != steps.copies.outputs.cache-matched-key
      uses: actions/cache/save@v5
      with:
        path: .oaigen-cache
        key: ${{ steps.build.outputs.copies-key }}
    - id: upload
      if: steps.build.outputs.route == 'github-pages'
      uses: actions/upload-pages-artifact@v5
      with:
        name: site-${{ github.run_attempt }}
        path: public
        include-hidden-files: true
    - name: Deploy
      if: steps.start.outputs.ready
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/deploy.sh"
      env:
        TOKEN: ${{ inputs.token }}
        ARTIFACT_ID: ${{ steps.upload.outputs.artifact_id }}
        UPLOAD_TO: ${{ inputs.upload-to }}
        UPLOAD_KEY: ${{ inputs.upload-key }}
    - name: Verify
      id: verify
      if: steps.start.outputs.ready
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/verify.sh" first
      env:
        WAIT: ${{ inputs.wait }}

    # A composite action cannot loop, so the second round is written out.
    - name: Restamp what went live late
      id: build-again
      if: steps.verify.outputs.late
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh" again
      env:
        TOKEN: ${{ inputs.token }}
        UPLOAD_TO: ${{ inputs.upload-to }}
        UPLOAD_KEY: ${{ inputs.upload-key }}
    - id: upload-again
      if: steps.build-again.outputs.route == 'github-pages'
      uses: actions/upload-pages-artifact@v5
      with:
        name: site-${{ github.run_attempt }}-again
        path: public
        include-hidden-files: true
    - name: Deploy again
      if: steps.verify.outputs.late
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/deploy.sh"
      env:
        TOKEN: ${{ inputs.token }}
        ARTIFACT_ID: ${{ steps.upload-again.outputs.artifact_id }}
        UPLOAD_TO: ${{ inputs.upload-to }}
        UPLOAD_KEY: ${{ inputs.upload-key }}
    - name: Verify again
      if: steps.verify.outputs.late
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/verify.sh" again
      env:
        WAIT: ${{ inputs.wait }}

    # Last, so that a sheet with errors holds back no correction or withdrawal.
    - name: Fail if a spreadsheet was refused
      if: steps.import.outputs.refused
      shell: bash
      run: |
        echo "::error::The archive was published, but a spreadsheet in inbox/ was not imported. The summary says why."
        exit 1
    - name: Fail if a deleted row is still published
      if: steps.import.outputs.gone
      shell: bash
      run: |
        echo "::error::Rows are gone from a spreadsheet, but their items are still published. The summary names them."
        exit 1
