# An invented archive that shows every feature. Try: oaigen serve sample-repo --open
name: Riverside Historical Society
description: Photographs, letters, maps and theses about life along the river Wend since 1880.
site: https://riverside.example.org/
admin_email: archive@example.org
repository_id: riverside.example.org
host: nginx
formats:
  - oai_qdc
  - mods
  - oai_openaire
  - edm
  - prefix: transcript # our own: items/papers/dopis-z-prahy.transcript.xml is a record in it
    namespace: https://riverside.example.org/ns/transcript
    schema: https://riverside.example.org/schemas/transcript.xsd
aggregators: [dpla, europeana, openaire, base, primo, worldcat] # `oaigen check` tests their rules
iiif: true # for viewers such as Mirador
page_size: 5 # small, to show paging; 200 suits a real archive
friends: [https://uplands.example.org/oai]
sets:
  photos: {name: Photographs, cover: mill-bridge, sort: date}
  photos:bridges: {name: Bridges, description: River crossings since 1880}
  photos:people: People
  papers: Papers
  papers:letters: Letters from abroad
  maps: Maps & plans
  theses:
    name: Theses
    description: Every item whose type is Thesis, with no need to tag it
    match: {type: Thesis}
  openaire: {name: OpenAIRE, match: {type: Thesis, accessRights: open}}
  oral-history: Oral history (not yet catalogued)
