# The catalogue's own words in Czech.
direction: ltr
catalogue: Katalog
skip: Přejít k obsahu
menu: Nabídka
collections: Sbírky
all_collections: Všechny sbírky
all_items: Všechny položky
featured: Doporučujeme
undated: Nedatováno
go_to_part: Přejít na jinou stránku
samples: Výběr z archivu
more: Další…
contact: Kontakt
items:
  one: "{n} položka"
  few: "{n} položky"
  other: "{n} položek"

trail: Nacházíte se zde
subsets: Dílčí sbírky
empty: Zatím tu nic není.
page: Strana
pages: Stránky
previous: Předchozí
next: Další

untitled: Bez názvu
picture_of: "Obrázek:"
view_item: Zobrazit položku
record: Metadatový záznam
cite: Jak citovat
transcript: Přepis
captions: Titulky
ask: Zeptat se na tuto položku
closed_text: "Archiv má digitální kopii, která není online. S dotazem se obraťte na"
signs:
  film: Film
  sound: Zvukový záznam
  closed: Digitální kopie, není online
reader:
  name: Celá obrazovka
  zoom_in: Přiblížit
  zoom_out: Oddálit
  fit: Zobrazit celý obrázek
  close: Zavřít
  keys: "Přibližujte kolečkem nebo klávesami + a −. Posouvejte šipkami. Esc zavře."
not_found: Tato stránka neexistuje
not_found_text: V adrese může být překlep, nebo byla stránka přesunuta.
withdrawn: Tato položka byla stažena
withdrawn_text: Už není součástí katalogu.

search: Hledat
search_hint: Název, jméno či místo
searching: Hledám…
nothing_found: Nic nebylo nalezeno. Zkontrolujte pravopis nebo zkuste jiná slova.
search_failed: Vyhledávání se nepodařilo načíst. Zkuste to prosím za chvíli znovu.
search_needs_script: Vyhledávání vyžaduje JavaScript. Procházet lze vše i bez něj.
browse: Procházet
timeline: Časová osa
map: Mapa
map_page:
  show: Zobrazit mapu
  terms: "Program mapy se načítá z {library} a její podklad z {tiles}. Tyto servery uvidí vaši internetovou adresu. Dokud o to nepožádáte, nic se z nich nenačte."
  needs_script: Mapa vyžaduje JavaScript. Stejná místa jsou v seznamu níže.
  loading: Mapa se načítá…
  failed: Mapu se nepodařilo načíst. Zkuste to znovu, nebo použijte seznam míst.
  no_tiles: Podklad mapy se nepodařilo načíst.
  skip: Přejít na seznam míst
  keys: Mapa. Šipkami ji posunete, klávesami plus a minus přiblížíte a oddálíte.
  zoom_in: Přiblížit
  zoom_out: Oddálit
  around: "{place} a okolí"
  hint: Vyberte místo na mapě a uvidíte jeho položky.
  chosen: Položky vybraného místa
  list: Místa na mapě
indexes:
  subject: Témata
  person: Osoby
  place: Místa
  type: Typy
  decade: Desetiletí
  set: Sbírky
results:
  decade: "{first}–{last}"
  decade_bce: "{first}–{last} př. n. l."
  whole_index: Zobrazit vše
  narrow_and_sort: Zúžit nebo seřadit tyto položky
  narrow: Zúžit podle
  no_values: V těchto výsledcích nic
  remove: "Odebrat {value}"
  sort: Seřadit podle
  best: Nejlepší shoda
  oldest: Nejstarší
  newest: Nejnovější
  title: Název
  none_complete: Žádná položka neobsahuje všechna slova
  partial_count: "Částečné shody: {n}"
  partial: Tyto odpovídají jen zčásti
  near: "Slovo „{typed}“ nebylo nalezeno. Zobrazeny jsou výsledky pro „{near}“."
  matched: Dále odpovídá
  in_file: V textu souboru
  prompt: Zadejte slovo, jméno, místo nebo rok.
  filtered_out: S těmito filtry nebylo nic nalezeno.
  without_filters: Hledat bez filtrů

for_harvesters: Pro agregátory
endpoint_text: Záznamy tohoto archivu lze sklízet protokolem OAI-PMH 2.0. Zadejte tuto adresu do svého sklízeče.
no_endpoint_text: Tento archiv nabízí své záznamy jako soubory ke stažení. Rozhraní OAI-PMH nemá.
base_url: Základní URL
copy: Kopírovat
copied: Zkopírováno
records: Záznamy
deleted_records: Smazané záznamy
metadata_rights: Podmínky užití metadat
examples: Příklady dotazů
formats: Formáty
namespace: Jmenný prostor
sets: Sety
name: Název
bulk: Souhrnné soubory
bulk_text: Každý soubor je jedna úplná odpověď ListRecords. Nelze ji omezit podle data.
static_repository: Soubor OAI Static Repository pro bránu

fields:
  title: Další název
  alternative: Variantní název
  creator: Autor
  subject: Téma
  description: Popis
  abstract: Abstrakt
  tableOfContents: Obsah
  publisher: Vydavatel
  contributor: Přispěvatel
  date: Datum
  issued: Datum vydání
  created: Datum vzniku
  available: Datum zpřístupnění
  dateAccepted: Datum přijetí
  dateCopyrighted: Datum copyrightu
  dateSubmitted: Datum odevzdání
  modified: Datum změny
  valid: Platnost
  type: Typ
  format: Formát
  extent: Rozsah
  medium: Nosič
  identifier: Identifikátor
  bibliographicCitation: Citace
  source: Zdroj
  language: Jazyk
  relation: Souvislost
  conformsTo: Odpovídá normě
  hasFormat: Dostupné také jako
  hasPart: Obsahuje
  hasVersion: Má verzi
  isFormatOf: Je jiným formátem
  isPartOf: Je součástí
  isReferencedBy: Citováno v
  isReplacedBy: Nahrazeno
  isRequiredBy: Vyžadováno pro
  isVersionOf: Je verzí
  references: Odkazuje na
  replaces: Nahrazuje
  requires: Vyžaduje
  coverage: Pokrytí
  spatial: Místo
  temporal: Období
  rights: Práva
  accessRights: Přístup
  license: Licence
  rightsHolder: Držitel práv
  provenance: Provenience
  audience: Určeno pro
  educationLevel: Stupeň vzdělání
  mediator: Zprostředkovatel
  instructionalMethod: Výuková metoda
  accrualMethod: Způsob nabytí
  accrualPeriodicity: Četnost přírůstků
  accrualPolicy: Akviziční politika
  coordinates: Souřadnice
  note: Poznámka
  journal: Časopis
  volume: Ročník
  issue: Číslo
  pages: Strany
  issn: ISSN
  advisor: Vedoucí práce
  degree: Titul
  funding: Financování
  data_provider: Spravující instituce
  provider: Poskytovatel
  url: Adresa
  file: Soubor
  thumbnail: Náhled

rights_names:
  zero: Věnováno k volnému užití (CC0)
  mark: Volné dílo
  InC: Chráněno autorským právem
  InC-OW-EU: Chráněno autorským právem (osiřelé dílo v EU)
  InC-EDU: Chráněno autorským právem (užití ve výuce povoleno)
  InC-NC: Chráněno autorským právem (nekomerční užití povoleno)
  InC-RUU: Chráněno autorským právem (držitele práv nelze dohledat nebo určit)
  NoC-CR: Bez autorskoprávní ochrany (smluvní omezení)
  NoC-NC: Bez autorskoprávní ochrany (jen nekomerční užití)
  NoC-OKLR: Bez autorskoprávní ochrany (jiná známá právní omezení)
  NoC-US: Bez autorskoprávní ochrany ve Spojených státech
  CNE: Autorská práva nebyla posouzena
  UND: Autorská práva nebyla určena
  NKC: Autorská práva nejsou známa

access_names:
  open: Otevřený přístup
  embargoed: Odložený přístup
  restricted: Omezený přístup
  closed: Není online

type_names:
  collection: Sbírka
  dataset: Datová sada
  event: Událost
  image: Obraz
  interactiveresource: Interaktivní zdroj
  movingimage: Pohyblivý obraz
  physicalobject: Fyzický objekt
  service: Služba
  sound: Zvuk
  stillimage: Statický obraz
  text: Text
  other: Jiné
  map: Mapa
  video: Video
  photograph: Fotografie
  postcard: Pohlednice
  manuscript: Rukopis
  letter: Dopis
  musicalnotation: Hudebnina
  book: Kniha
  bookpart: Část knihy
  article: Článek
  journalarticle: Článek v časopise
  researcharticle: Vědecký článek
  periodical: Periodikum
  review: Recenze
  thesis: Závěrečná práce
  bachelorthesis: Bakalářská práce
  masterthesis: Diplomová práce
  doctoralthesis: Disertační práce
  conferenceobject: Konferenční příspěvek
  conferencepaper: Konferenční referát
  lecture: Přednáška
  workingpaper: Pracovní materiál
  preprint: Preprint
  report: Zpráva
  technicalreport: Technická zpráva
  patent: Patent

language_names:
  ar: Arabština
  ay: Ajmarština
  bg: Bulharština
  ca: Katalánština
  cs: Čeština
  cy: Velština
  da: Dánština
  de: Němčina
  el: Řečtina
  en: Angličtina
  es: Španělština
  et: Estonština
  eu: Baskičtina
  fa: Perština
  fi: Finština
  fr: Francouzština
  ga: Irština
  gl: Galicijština
  gn: Guaranština
  he: Hebrejština
  hi: Hindština
  hr: Chorvatština
  hu: Maďarština
  id: Indonéština
  it: Italština
  ja: Japonština
  ko: Korejština
  la: Latina
  lt: Litevština
  lv: Lotyština
  nl: Nizozemština
  no: Norština
  pl: Polština
  pt: Portugalština
  qu: Kečuánština
  ro: Rumunština
  ru: Ruština
  sk: Slovenština
  sl: Slovinština
  sr: Srbština
  sv: Švédština
  sw: Svahilština
  th: Thajština
  tr: Turečtina
  uk: Ukrajinština
  vi: Vietnamština
  yi: Jidiš
  zh: Čínština
