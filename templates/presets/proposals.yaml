# Headings that people often type, below the answer that is proposed for them. They are written as
# in the presets. Nothing here decides a column: the keeper is always asked.

title: caption captions item-title photo-title photograph-title item-name object-name heading label
date: >
  date-taken date-of-photo date-of-photograph photo-date date-made date-written year-taken dates
  approx-date approximate-date date-of-item date-range year-made when
spatial: town city village county parish township country state region places place-taken locality where
people: people persons people-shown people-pictured people-depicted persons-depicted who
subject: topic topics theme themes category categories keyword key-words subject-headings
sets: collection collections collection-name digital-collection series album fonds
file: >
  scan scans scan-file scan-name scan-filename image images image-file image-name image-filename
  photo-file picture digital-file
identifier: >
  no nr number item-no item-number photo-no photo-number object-no object-number cat-no catalog-no
  catalogue-no inventory-no inv-no ref ref-no reference code call-number call-no acc-no pid
note: public-note public-notes
description: summary details contents scope-and-content
creator: taken-by made-by written-by maker photographer-name studio
extent: size measurements
medium: material materials process technique
rights: copyright copyright-status usage-rights terms-of-use use-restrictions

# Columns of free remarks. Any cell of them, however long, may say that its row must stay offline.
private: >
  note notes comment comments remark remarks staff-remarks staff-comments staff-notes internal-notes
  internal-comments internal-remarks private-notes
