oai_identifier: hdl:20.500.99999/80 # kept from the system that the archive used before
title: {value: Survey of the Wend & its mills, lang: en}
creator: Lindqvist, Greta
subject: [Rivers, Mills]
description: {value: Shows each weir and mill race above the town., lang: en}
type: [Image, Map]
date: 1880
spatial: River Wend
rights: http://creativecommons.org/publicdomain/mark/1.0/
file: survey-1880.png
featured: yes
sets: [maps]
