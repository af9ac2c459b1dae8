# Islandora Workbench's input.
recognised_by:
  - >
    field-model field-member-of field-linked-agent field-description field-subject field-weight
    field-resource-type field-edtf-date field-edtf-date-created field-edtf-date-issued
    field-identifier field-local-identifier field-rights field-genre field-language field-extent
split: "|"
terms: vocabularies
skip_rows_starting_with: "#"
# When Drupal made and changed its node.
record_dates: created changed
columns:
  # Workbench itself publishes a row whose cell is blank.
  - {names: published, rule: {key: status, publish: ["", "yes", "1", "true"], hold: ["no", "0", "false"]}}
  - {names: field-weight, rule: order}
  # Islandora's terms for who may see an item.
  - {names: field-access-terms, rule: {key: status, publish: [""], hold: []}}
  - names: >
      remove-this-column-keep-this-row field-model field-display-hints field-viewer-override langcode
      uid uuid url-alias
    rule: ignore
