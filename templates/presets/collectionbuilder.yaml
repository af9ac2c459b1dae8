# CollectionBuilder's metadata. Its sites show `location` and the coordinates on a map.
recognised_by:
  - objectid
  - display-template object-location image-small image-thumb rightsstatement cdmid youtubeid vimeoid
also: contentdm
ids: objectid
# In a compound object, the parent's file is a picture of one of its pages.
parents_name_a_page: true
columns:
  - {names: location, rule: spatial}
  - {names: latitude, rule: coordinates}
  - {names: longitude, rule: longitude}
  - {names: image-alt-text, rule: {key: alt, of: file}}
  - {names: object-transcript, rule: {key: transcript, of: file}}
  - {names: object-transcript, rule: {key: note, label: Transcript}}
  - {names: image-small, rule: ignore}
