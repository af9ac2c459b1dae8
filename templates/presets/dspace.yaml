# DSpace's metadata export.
recognised_by: [dc.* dcterms.*]
split: "||"
splits_prose: true
terms: authorities
columns:
  # These have the handles of collections, and not their names.
  - {names: collection dspace-entity-type, rule: ignore}
  - {names: thesis-degree-name, rule: degree}
  - {names: thesis-degree-grantor, rule: publisher}
  - {names: oaire-citation-title, rule: journal}
  - {names: oaire-citation-volume, rule: volume}
  - {names: oaire-citation-issue, rule: issue}
