# ArchivesSpace's spreadsheet of archival objects. A row of labels follows its row of field codes.
recognised_by: ["archivesspace-field-code* ref-id", "archivesspace-field-code* hierarchy"]
ids: ref-id unit-id
split: "no"
skip_rows_starting_with: Field name
columns:
  - {names: publish, rule: {key: status, publish: [t, "1", "true"], hold: ["", "no", "0", "false"]}}
  - {names: restrictions-flag, rule: {key: status, publish: ["", "no", "0", "false"], hold: ["yes", "1", "true"]}}
  - {names: hierarchy, rule: {key: depth, as: sets}}
  - {names: unit-id, rule: identifier}
  - {names: level other-level, rule: {key: note, label: Level of description}}
  - {names: l-lang l-lang-2, rule: language}
  - {names: expression expression-1 expression-2 begin begin-1 begin-2, rule: date}
  - {names: end, rule: {key: join, of: begin, with: /}}
  - {names: end-1, rule: {key: join, of: begin_1, with: /}}
  - {names: end-2, rule: {key: join, of: begin_2, with: /}}
  - {names: date-certainty, rule: {key: approximate, of: begin}}
  - {names: date-certainty-1, rule: {key: approximate, of: begin_1}}
  - {names: date-certainty-2, rule: {key: approximate, of: begin_2}}
  - {names: number number-2 dimensions dimensions-2, rule: extent}
  - {names: extent-type, rule: {key: join, of: number, with: " "}}
  - {names: extent-type-2, rule: {key: join, of: number_2, with: " "}}
  - {names: physical-details physical-details-2, rule: medium}
  - {names: subject-1-term subject-2-term, rule: subject}
  - {names: rep-file-uri digital-object-link, rule: file}
  - {names: rep-caption, rule: {key: label, of: rep_file_uri}}
  - names: digital-object-publish
    rule: {key: filter, of: [rep_file_uri, digital_object_link, thumbnail], publish: [t, "1", "true"]}

  # An agent whose role is `source` gave the papers. One without a role is a creator.
  - names: >
      people-agent-header-1 people-agent-header-2 people-agent-header-3 people-agent-header-4
      people-agent-header-5 families-agent-header-1 families-agent-header-2
      corporate-entities-agent-header-1 corporate-entities-agent-header-2
      corporate-entities-agent-header-3
    rule: creator
  - {names: people-agent-role-1, rule: {key: filter, of: people_agent_header_1, publish: ["", creator]}}
  - {names: people-agent-role-2, rule: {key: filter, of: people_agent_header_2, publish: ["", creator]}}
  - {names: people-agent-role-3, rule: {key: filter, of: people_agent_header_3, publish: ["", creator]}}
  - {names: people-agent-role-4, rule: {key: filter, of: people_agent_header_4, publish: ["", creator]}}
  - {names: people-agent-role-5, rule: {key: filter, of: people_agent_header_5, publish: ["", creator]}}
  - {names: families-agent-role-1, rule: {key: filter, of: families_agent_header_1, publish: ["", creator]}}
  - {names: families-agent-role-2, rule: {key: filter, of: families_agent_header_2, publish: ["", creator]}}
  - {names: corporate-entities-agent-role-1, rule: {key: filter, of: corporate_entities_agent_header_1, publish: ["", creator]}}
  - {names: corporate-entities-agent-role-2, rule: {key: filter, of: corporate_entities_agent_header_2, publish: ["", creator]}}
  - {names: corporate-entities-agent-role-3, rule: {key: filter, of: corporate_entities_agent_header_3, publish: ["", creator]}}

  # Each note has its own column that says whether to publish it. If that is empty, the note is
  # published with its row.
  - {names: n-abstract, rule: abstract}
  - {names: p-abstract, rule: {key: filter, of: n_abstract, publish: ["", t, "1", "true"]}}
  - {names: n-scopecontent, rule: description}
  - {names: p-scopecontent, rule: {key: filter, of: n_scopecontent, publish: ["", t, "1", "true"]}}
  - {names: n-accessrestrict, rule: accessRights}
  # A restriction still applies when its note is not to be shown, so the keeper is asked.
  - {names: p-accessrestrict, rule: {key: status, publish: ["", t, "1", "true"], hold: []}}
  - {names: n-userestrict, rule: rights}
  - {names: p-userestrict, rule: {key: filter, of: n_userestrict, publish: ["", t, "1", "true"]}}
  - {names: n-prefercite, rule: bibliographicCitation}
  - {names: p-prefercite, rule: {key: filter, of: n_prefercite, publish: ["", t, "1", "true"]}}
  - {names: n-relatedmaterial, rule: relation}
  - {names: p-relatedmaterial, rule: {key: filter, of: n_relatedmaterial, publish: ["", t, "1", "true"]}}
  - {names: n-dimensions, rule: extent}
  - {names: p-dimensions, rule: {key: filter, of: n_dimensions, publish: ["", t, "1", "true"]}}
  - {names: n-physdesc, rule: medium}
  - {names: p-physdesc, rule: {key: filter, of: n_physdesc, publish: ["", t, "1", "true"]}}
  - {names: n-physfacet, rule: medium}
  - {names: p-physfacet, rule: {key: filter, of: n_physfacet, publish: ["", t, "1", "true"]}}
  - {names: n-bioghist, rule: {key: note, label: History}}
  - {names: p-bioghist, rule: {key: filter, of: n_bioghist, publish: ["", t, "1", "true"]}}
  - {names: n-arrangement, rule: {key: note, label: Arrangement}}
  - {names: p-arrangement, rule: {key: filter, of: n_arrangement, publish: ["", t, "1", "true"]}}
  - {names: n-odd, rule: {key: note, label: Note}}
  - {names: p-odd, rule: {key: filter, of: n_odd, publish: ["", t, "1", "true"]}}

  - names: >
      archivesspace-field-code* collection-id ead res-uri processing-note l-* n-langmaterial*
      p-langmaterial* dates-label* date-type* portion* container-summary* cont-instance-type* type-*
      indicator-* barcode* digital-object-id digital-object-title rep-* nonrep-* nonrep-publish
      people-agent-* families-agent-* corporate-entities-agent-* subject-1-* subject-2-* n-acqinfo
      p-acqinfo n-custodhist p-custodhist n-physloc p-physloc n-processinfo p-processinfo
      n-separatedmaterial p-separatedmaterial l-accessrestrict l-userestrict
    rule: ignore
