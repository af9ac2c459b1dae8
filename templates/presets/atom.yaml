# AtoM's CSV of archival descriptions, in the ISAD(G) and RAD templates.
recognised_by: [legacyid publicationstatus qubitparentslug levelofdescription scopeandcontent eventactors]
ids: legacyid identifier
split: "|"
parents_also_named_by: slug
translated_by: culture
columns:
  # Without a status, AtoM makes a draft unless it is set up otherwise.
  - {names: publicationstatus, rule: {key: status, publish: [published], hold: ["", draft]}}
  - {names: parentid qubitparentslug, rule: {key: parent, as: sets}}
  - {names: alternatetitle, rule: alternative}
  - {names: scopeandcontent, rule: description}
  - {names: extentandmedium, rule: extent}
  - {names: accessconditions, rule: accessRights}
  - {names: reproductionconditions, rule: rights}
  - {names: alternativeidentifiers, rule: identifier}
  - {names: subjectaccesspoints nameaccesspoints, rule: subject}
  - {names: placeaccesspoints, rule: spatial}
  - {names: genreaccesspoints radgeneralmaterialdesignation, rule: type}
  - {names: relatedunitsofdescription findingaids, rule: relation}
  - {names: repository, rule: data_provider}
  - {names: digitalobjectpath digitalobjecturi, rule: file}
  - {names: eventactors, rule: creator}
  - {names: eventdates, rule: date}
  - {names: eventstartdates, rule: created}
  - {names: eventenddates, rule: {key: join, of: eventStartDates, with: /}}
  # Other events name collectors and custodians.
  - names: eventtypes
    rule: {key: filter, of: [eventActors, eventStartDates], publish: ["", creation]}
  - {names: levelofdescription, rule: {key: note, label: Level of description}}
  - {names: arrangement, rule: {key: note, label: Arrangement}}
  - {names: languagenote, rule: {key: note, label: Language}}
  - {names: publicationnote, rule: {key: note, label: Publications}}
  - {names: locationofcopies, rule: {key: note, label: Copies}}
  # Columns about custody and cataloguing, and those that AtoM can be set to hide from the public.
  - names: >
      slug referencecode accessionnumber archivalhistory acquisition appraisal
      accruals script physicalcharacteristics locationoforiginals generalnote descriptionidentifier
      institutionidentifier rules descriptionstatus levelofdetail revisionhistory
      languageofdescription scriptofdescription sources archivistnote physicalobjectname
      physicalobjectlocation physicalobjecttype alternativeidentifierlabels eventactorhistories
      eventplaces eventdescriptions digitalobjectchecksum culture
    rule: ignore
