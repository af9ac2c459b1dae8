id: minutes/1914 # the identifier, whatever the file is called
title: {value: "Council minutes: the flood year", lang: en}
creator: Riverside Town Council
subject: [Floods, Local government]
tableOfContents: {value: Relief fund -- Ferry tolls -- Tenders for a new bridge, lang: en}
date: 1914
data_provider: Riverside Town Hall # who holds it, when that is not the archive
isPartOf: Minute books, 1880-1974
url: https://riverside.example.org/reading-room/minutes-1914
file: minutes-1914/ # a folder of pages
featured: yes
sets: [papers]
