# Tainacan's CSV. Each site names its own fields, so those are asked about.
recognised_by: [special-item-id special-item-status special-document special-attachments]
ids: special-item-id
split: "||"
record_dates: creation-date modification-date
columns:
  - names: special-item-status
    rule: {key: status, publish: [publish], hold: ["", private, draft, pending, trash]}
  - {names: special-document special-attachments, rule: file}
  - {names: public-url, rule: url}
  - names: >
      special-thumbnail special-comment-status special-item-author special-item-slug
      user-last-modified
    rule: ignore
