# The CSV exports of Omeka Classic and Omeka S.
recognised_by: ["dublin-core:* item-type-metadata:* o:*"]
terms: api-addresses
# These date Omeka's record. A date of the item itself has `Dublin Core:` or `dcterms:` before it.
record_dates: added modified o-created o-modified
columns:
  - names: o-is-public
    rule: {key: status, publish: ["yes", "1", "true"], hold: ["", "no", "0", "false"]}
  - {names: item-uri item-url, rule: url}
  - names: >
      at-id at-type at-context o-title o-resource-template o-resource-class o-item-set o-media
      o-primary-media o-site o-thumbnail o-owner thumbnail-large thumbnail-medium thumbnail-square
      collection-id files-count item-type-id owner-id featured
    rule: ignore
