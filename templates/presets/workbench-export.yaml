# What Islandora Workbench exports from a site.
recognised_by: [node-id, "remove-this-column* uid uuid changed langcode url-alias field-*"]
also: workbench
split: "|"
terms: vocabularies
skip_rows_starting_with: "#"
drafts_without: published
columns:
  - {names: node-id, rule: ignore}
