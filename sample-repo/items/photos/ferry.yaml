title: "[Ferry at dusk]"
creator: Unknown
subject: Ferries
description: The title is the cataloguer's. The ferry ran until the iron bridge opened.
date: 1902
file: ferry.jpg # taken with a phone: it is shown upright, and published without its location
featured: yes
sets: photos:people
