# CONTENTdm's tab-delimited export.
recognised_by: [contentdm-number contentdm-file-name contentdm-file-path cdmid]
# The pages of a compound object repeat its `Identifier`, and have numbers of their own.
ids: contentdm-number
columns:
  - {names: cdm-url item-url, rule: url}
  - {names: contributing-institution, rule: data_provider}
  - {names: digitization-specifications digital-collection-website, rule: ignore}
