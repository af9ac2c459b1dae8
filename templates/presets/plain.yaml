# The preset for any spreadsheet. The other presets fall back on this one.
#
# `names` are headings in lower case with `-` between words, and match whole, with or without a
# prefix such as `dc.`. A `rule` is written as in a mapping. Of several rules for one name, the
# first that fits the column's cells is taken; if none fits, the keeper is asked. A column that has
# the name of a key needs no entry.

# The headings that may hold the ids, the most likely first.
ids: >
  oaigen-id objectid id item-id o-id object-id record-id local-identifier identifier
  identifier-uri accession-number accession-no reference-code reference-number catalogue-number
  catalog-number inventory-number identificador identifiant cdmid contentdm-number node-id

# What databases write in place of an empty cell.
fillers: ["NULL", '\N']

# These date the old system's record, and are left out. With `Dublin Core:` before them, as in
# Omeka, they date the item itself.
record_dates: date-created date-modified dc-date-available dc-date-updated o-modified

columns:
  - names: >
      private is-private restricted confidential hidden is-hidden do-not-publish not-public
      not-for-publication suppress suppressed hide hide-from-public staff-only restrictions
      restriction access-restrictions
    rule:
      key: status
      publish: ["", "no", "0", "false", open, public, everyone, published]
      hold: ["yes", x, "1", "true", closed, private, restricted, staff only, draft, withdrawn]
      embargo: [embargoed]
  - names: public is-public publish ok-to-publish visible is-visible
    rule:
      key: status
      publish: ["yes", x, "1", "true", open, public, everyone, published]
      hold: ["", "no", "0", "false", closed, private, restricted, staff only, draft, withdrawn]
      embargo: [embargoed]
  # The column may hold the date of publication instead, so an empty cell is not taken for a no.
  - names: published
    rule: {key: status, publish: ["yes", x, "1", "true"], hold: ["no", "0", "false"]}
  - names: status visibility publication-status closure-status
    rule:
      key: status
      publish: ["", open, public, everyone, published]
      hold: [closed, private, restricted, staff only, draft, withdrawn]
      embargo: [embargoed]
  - names: access access-level
    rule:
      key: status
      publish: ["", open, public, everyone, published]
      hold: [closed, private, restricted, staff only, draft, withdrawn]
      embargo: [embargoed]
      also: accessRights
  - names: >
      embargo embargoed embargo-until embargoed-until embargo-date embargo-end embargo-end-date
      embargo-lift embargo-liftdate embargo-terms closed-until restricted-until publish-after
      publish-from public-after public-from
    rule: embargo
  - names: embargo embargoed
    rule: {key: status, publish: ["", "no", "0", "false"], hold: [], embargo: ["yes", x, "1", "true", embargoed]}
  - {names: parent parent-id parentid, rule: {key: parent, as: pages}}

  # Columns about the management of an item or of its record.
  - names: >
      donor donors donated-by date-accessioned provenance description-provenance date-digital
      ordering-information oclc-number cdmid contentdm-number contentdm-file-name
      contentdm-file-path display-template added owner o-owner price internal-notes
      staff-notes private-notes shelf shelf-location storage-location field-weight field-model member-of node-id
      oaigen-checksums
    rule: ignore
  # These are often for the staff alone, or say where something could be stolen.
  - {names: note coordinates, rule: undecided}

  - {names: titles titulo titre titel full-title, rule: title}
  - {names: title-alternative alternative-title alt-title, rule: alternative}
  - {names: creators author authors contributor-author photographer artist autor auteur, rule: creator}
  - {names: orcid orcid-id, rule: {key: orcid, of: creator}}
  - {names: affiliation affiliations, rule: {key: affiliation, of: creator}}
  - names: >
      subjects keywords subject-lcsh sub-lcsh subject-other subject-mesh subject-ddc subject-lcc
      subject-classification subject-general subjects-name materia sujet
    rule: subject
  - {names: tags, rule: {key: subject, split: ","}}
  - {names: description-long description-sponsorship descripcion descricao beschreibung, rule: description}
  - {names: description-abstract resumen, rule: abstract}
  - {names: description-tableofcontents, rule: tableOfContents}
  - {names: publisher-digital, rule: publisher}
  - names: contributors contributor-editor contributor-illustrator contributor-other linked-agent
    rule: contributor
  - {names: contributor-advisor, rule: advisor}
  - {names: edtf-date year fecha datum, rule: date}
  - {names: date-is-approximate, rule: {key: approximate, of: date}}
  - {names: date-issued edtf-date-issued, rule: issued}
  - {names: date-created edtf-date-created, rule: created}
  - {names: date-available, rule: available}
  - {names: date-modified, rule: modified}
  - {names: date-valid, rule: valid}
  - {names: date-copyright copyright-date, rule: dateCopyrighted}
  - {names: genre resource-type item-type item-type-name itemtype tipo, rule: type}
  - {names: format-mimetype formato, rule: format}
  - {names: format-extent dimensions physical-dimensions, rule: extent}
  - {names: format-medium format-original original-format physical-form, rule: medium}
  - names: >
      local-identifier original-identifier identifier-uri identifier-doi identifier-isbn
      identifier-issn identifier-other identifier-govdoc doi isbn accession-number accession-no
      reference-code reference-number catalogue-number catalog-number inventory-number
      identificador identifiant
    rule: identifier
  - {names: identifier-citation citation, rule: bibliographicCitation}
  - {names: source-uri fuente, rule: source}
  - {names: languages language-iso idioma langue sprache, rule: language}
  - {names: relation-uri findingaid finding-aid related-publication, rule: relation}
  - {names: relation-ispartofseries collection collection-name digital-collection, rule: isPartOf}
  - {names: coverage-spatial spatial-coverage geographic-subject place lugar, rule: spatial}
  - {names: coverage-temporal temporal-coverage temporal-subject, rule: temporal}
  - {names: rightsstatement rights-statement standardized-rights rights-uri derechos droits, rule: rights}
  - {names: licence rights-license, rule: license}
  - {names: reference-url, rule: url}
  - {names: files filename file-name object-location file-url media-url, rule: file}
  - {names: image-thumb, rule: thumbnail}
  - {names: set setspec, rule: sets}
