# The catalogue's own words in English. `direction` is rtl for a language written from the right.
# `items` takes the plural forms that the language has: zero, one, two, few, many, other.
direction: ltr
catalogue: Catalogue
skip: Skip to the content
menu: Menu
collections: Collections
all_collections: All collections
all_items: All items
featured: Featured
undated: Undated
go_to_part: Go to another page
samples: From the archive
more: More…
contact: Contact
items:
  one: "{n} item"
  other: "{n} items"

trail: You are here
subsets: Collections within this one
empty: There is nothing here yet.
page: Page
pages: Pages
previous: Previous
next: Next

untitled: Untitled
picture_of: "Picture:"
view_item: View the item
record: Metadata record
cite: Cite as
transcript: Transcript
captions: Captions
ask: Ask about this item
closed_text: "The archive has a digital copy that is not online. To ask about it, write to"
signs:
  film: Film
  sound: Sound recording
  closed: Digital copy, not online
reader:
  name: Full screen
  zoom_in: Zoom in
  zoom_out: Zoom out
  fit: Show the whole picture
  close: Close
  keys: "Zoom with the wheel, or + and −. Move with the arrow keys. Esc closes."
not_found: This page does not exist
not_found_text: The address may be mistyped, or the page may have moved.
withdrawn: This item was withdrawn
withdrawn_text: It is no longer part of the catalogue.

search: Search
search_hint: Title, name or place
searching: Searching…
nothing_found: Nothing was found. Check the spelling, or try other words.
search_failed: The search could not be loaded. Please try again in a moment.
search_needs_script: Searching needs JavaScript. Everything can be browsed without it.
browse: Browse
timeline: Timeline
map: Map
map_page:
  show: Show the map
  terms: "The map’s program is loaded from {library}, and its background from {tiles}. Those sites will see your internet address. Nothing is loaded from them until you ask."
  needs_script: The map needs JavaScript. The list below has the same places.
  loading: Loading the map…
  failed: The map could not be loaded. Please try again, or use the list of places.
  no_tiles: The map’s background could not be loaded.
  skip: Skip to the list of places
  keys: Map. The arrow keys move it, and plus and minus zoom.
  zoom_in: Zoom in
  zoom_out: Zoom out
  around: "{place} and nearby"
  hint: Choose a place on the map to see its items.
  chosen: Items of the chosen place
  list: Places on the map
indexes:
  subject: Subjects
  person: People
  place: Places
  type: Types
  decade: Decades
  set: Collections
results:
  decade: "{first}s"
  decade_bce: "{first}–{last} BCE"
  whole_index: See all
  narrow_and_sort: Narrow or sort these items
  narrow: Narrow by
  no_values: None in these results
  remove: "Remove {value}"
  sort: Sort by
  best: Best match
  oldest: Oldest
  newest: Newest
  title: Title
  none_complete: No item has all the words
  partial_count: "Partial matches: {n}"
  partial: These match only in part
  near: "No item has “{typed}”. Showing “{near}” instead."
  matched: Also matches
  in_file: In the text of its file
  prompt: Type a word, a name, a place or a year.
  filtered_out: Nothing was found with these filters.
  without_filters: Search without the filters

for_harvesters: For harvesters
endpoint_text: The records of this archive can be harvested with OAI-PMH 2.0. Give this address to your harvester.
no_endpoint_text: This archive offers its records as files to download. It has no OAI-PMH endpoint.
base_url: Base URL
copy: Copy
copied: Copied
records: Records
deleted_records: Deleted records
metadata_rights: Terms for the metadata
examples: Example requests
formats: Formats
namespace: Namespace
sets: Sets
name: Name
bulk: Bulk files
bulk_text: Each file is one whole ListRecords response. It cannot be narrowed by date.
static_repository: OAI Static Repository file, for a gateway

fields:
  title: Other title
  alternative: Alternative title
  creator: Creator
  subject: Subject
  description: Description
  abstract: Abstract
  tableOfContents: Contents
  publisher: Publisher
  contributor: Contributor
  date: Date
  issued: Issued
  created: Created
  available: Available
  dateAccepted: Accepted
  dateCopyrighted: Copyright date
  dateSubmitted: Submitted
  modified: Modified
  valid: Valid
  type: Type
  format: Format
  extent: Extent
  medium: Medium
  identifier: Identifier
  bibliographicCitation: Citation
  source: Source
  language: Language
  relation: Related
  conformsTo: Conforms to
  hasFormat: Also available as
  hasPart: Has part
  hasVersion: Has version
  isFormatOf: Another format of
  isPartOf: Part of
  isReferencedBy: Referenced by
  isReplacedBy: Replaced by
  isRequiredBy: Required by
  isVersionOf: Version of
  references: References
  replaces: Replaces
  requires: Requires
  coverage: Coverage
  spatial: Place
  temporal: Period
  rights: Rights
  accessRights: Access
  license: Licence
  rightsHolder: Rights holder
  provenance: Provenance
  audience: Audience
  educationLevel: Education level
  mediator: Mediator
  instructionalMethod: Teaching method
  accrualMethod: Acquisition
  accrualPeriodicity: Frequency of additions
  accrualPolicy: Acquisition policy
  coordinates: Coordinates
  note: Note
  journal: Journal
  volume: Volume
  issue: Issue
  pages: Pages
  issn: ISSN
  advisor: Advisor
  degree: Degree
  funding: Funding
  data_provider: Holding institution
  provider: Provider
  url: Address
  file: File
  thumbnail: Thumbnail

rights_names:
  zero: Public domain dedication (CC0)
  mark: Public domain
  InC: In copyright
  InC-OW-EU: In copyright (EU orphan work)
  InC-EDU: In copyright (educational use permitted)
  InC-NC: In copyright (non-commercial use permitted)
  InC-RUU: In copyright (rights holder unlocatable or unidentifiable)
  NoC-CR: No copyright (contractual restrictions)
  NoC-NC: No copyright (non-commercial use only)
  NoC-OKLR: No copyright (other known legal restrictions)
  NoC-US: No copyright in the United States
  CNE: Copyright not evaluated
  UND: Copyright undetermined
  NKC: No known copyright

access_names:
  open: Open access
  embargoed: Embargoed
  restricted: Restricted access
  closed: Not online

# Any `type` can be named here, by its letters in lower case.
type_names:
  interactiveresource: Interactive resource
  movingimage: Moving image
  physicalobject: Physical object
  stillimage: Still image

# Any language can be named here, by its shortest code, as in `de: German`.
language_names: {}
