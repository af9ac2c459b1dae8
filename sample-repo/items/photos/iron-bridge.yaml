title: Opening of the iron bridge
creator: Brandt, Björn
subject: [Bridges, Festivals]
description: The town band leads the first cart across the bridge that replaced the mill bridge.
created: 1921-06-18
extent: 1 glass negative
file:
  - iron-bridge.tif # browsers show no TIFF, so the page shows a copy
  - {value: fanfare.wav, label: The band's fanfare, transcript: fanfare.vtt}
featured: yes
sets: [photos:bridges, photos:people]
