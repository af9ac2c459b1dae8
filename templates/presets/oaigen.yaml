# What `oaigen export` writes: each heading is a key.
recognised_by: [oaigen-id oaigen-checksums]
split: "||"
splits_prose: true
fillers: []
columns:
  # These only inform the keeper.
  - {names: oaigen-public oaigen-why-not oaigen-page, rule: ignore}
