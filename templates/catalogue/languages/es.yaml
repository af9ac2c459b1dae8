# The catalogue's own words in Spanish.
direction: ltr
catalogue: Catálogo
skip: Saltar al contenido
menu: Menú
collections: Colecciones
all_collections: Todas las colecciones
all_items: Todos los documentos
featured: Destacados
undated: Sin fecha
go_to_part: Ir a otra página
samples: Una muestra del archivo
more: Más…
contact: Contacto
items:
  one: "{n} documento"
  other: "{n} documentos"

trail: Usted está aquí
subsets: Subcolecciones
empty: Aquí todavía no hay nada.
page: Página
pages: Páginas
previous: Anterior
next: Siguiente

untitled: Sin título
picture_of: "Imagen:"
view_item: Ver el documento
record: Registro de metadatos
cite: Cómo citar
transcript: Transcripción
captions: Subtítulos
ask: Preguntar por este documento
closed_text: "El archivo tiene una copia digital que no está en línea. Para consultarla, escriba a"
signs:
  film: Vídeo
  sound: Grabación sonora
  closed: Copia digital, no en línea
reader:
  name: Pantalla completa
  zoom_in: Acercar
  zoom_out: Alejar
  fit: Mostrar la imagen entera
  close: Cerrar
  keys: "Amplíe con la rueda, o con + y −. Muévase con las flechas. Esc cierra."
not_found: Esta página no existe
not_found_text: Puede que la dirección esté mal escrita o que la página haya cambiado de sitio.
withdrawn: Este documento fue retirado
withdrawn_text: Ya no forma parte del catálogo.

search: Buscar
search_hint: Título, nombre o lugar
searching: Buscando…
nothing_found: No se encontró nada. Revise la ortografía o pruebe con otras palabras.
search_failed: No se pudo cargar la búsqueda. Inténtelo de nuevo en un momento.
search_needs_script: La búsqueda necesita JavaScript. Todo se puede consultar sin él.
browse: Explorar
timeline: Cronología
map: Mapa
map_page:
  show: Mostrar el mapa
  terms: "El programa del mapa se carga desde {library}, y su fondo desde {tiles}. Esos sitios verán su dirección de internet. No se carga nada de ellos hasta que usted lo pida."
  needs_script: El mapa necesita JavaScript. La lista de abajo tiene los mismos lugares.
  loading: Cargando el mapa…
  failed: No se pudo cargar el mapa. Inténtelo de nuevo o use la lista de lugares.
  no_tiles: No se pudo cargar el fondo del mapa.
  skip: Ir a la lista de lugares
  keys: Mapa. Las flechas lo mueven, y las teclas más y menos lo acercan y lo alejan.
  zoom_in: Acercar
  zoom_out: Alejar
  around: "{place} y alrededores"
  hint: Elija un lugar en el mapa para ver sus documentos.
  chosen: Documentos del lugar elegido
  list: Lugares del mapa
indexes:
  subject: Materias
  person: Personas
  place: Lugares
  type: Tipos
  decade: Décadas
  set: Colecciones
results:
  decade: "Década de {first}"
  decade_bce: "{first}–{last} a. C."
  whole_index: Ver todo
  narrow_and_sort: Filtrar u ordenar estos resultados
  narrow: Filtrar por
  no_values: No hay en estos resultados
  remove: "Quitar {value}"
  sort: Ordenar por
  best: Relevancia
  oldest: Más antiguos
  newest: Más recientes
  title: Título
  none_complete: Ningún resultado contiene todas las palabras
  partial_count: "Coincidencias parciales: {n}"
  partial: Estos coinciden solo en parte
  near: "No se encontró «{typed}». Se muestra «{near}» en su lugar."
  matched: También coincide
  in_file: En el texto de su archivo
  prompt: Escriba una palabra, un nombre, un lugar o un año.
  filtered_out: No se encontró nada con estos filtros.
  without_filters: Buscar sin los filtros

for_harvesters: Para recolectores
endpoint_text: Los registros de este archivo se pueden recolectar con OAI-PMH 2.0. Indique esta dirección a su recolector.
no_endpoint_text: Este archivo ofrece sus registros como ficheros para descargar. No tiene un servidor OAI-PMH.
base_url: URL base
copy: Copiar
copied: Copiado
records: Registros
deleted_records: Registros eliminados
metadata_rights: Condiciones de uso de los metadatos
examples: Ejemplos de peticiones
formats: Formatos
namespace: Espacio de nombres
sets: Conjuntos
name: Nombre
bulk: Ficheros completos
bulk_text: Cada fichero es una respuesta ListRecords completa. No se puede acotar por fecha.
static_repository: Fichero OAI Static Repository, para una pasarela

fields:
  title: Otro título
  alternative: Título alternativo
  creator: Autoría
  subject: Materia
  description: Descripción
  abstract: Resumen
  tableOfContents: Índice
  publisher: Editor
  contributor: Colaboración
  date: Fecha
  issued: Fecha de publicación
  created: Fecha de creación
  available: Fecha de disponibilidad
  dateAccepted: Fecha de aceptación
  dateCopyrighted: Fecha de copyright
  dateSubmitted: Fecha de envío
  modified: Fecha de modificación
  valid: Vigencia
  type: Tipo
  format: Formato
  extent: Extensión
  medium: Soporte
  identifier: Identificador
  bibliographicCitation: Cita bibliográfica
  source: Fuente
  language: Idioma
  relation: Relación
  conformsTo: Conforme a
  hasFormat: Disponible también como
  hasPart: Contiene
  hasVersion: Tiene versión
  isFormatOf: Es otro formato de
  isPartOf: Forma parte de
  isReferencedBy: Citado por
  isReplacedBy: Sustituido por
  isRequiredBy: Requerido por
  isVersionOf: Es versión de
  references: Referencias
  replaces: Sustituye a
  requires: Requiere
  coverage: Cobertura
  spatial: Lugar
  temporal: Periodo
  rights: Derechos
  accessRights: Acceso
  license: Licencia
  rightsHolder: Titular de los derechos
  provenance: Procedencia
  audience: Destinatarios
  educationLevel: Nivel educativo
  mediator: Mediador
  instructionalMethod: Método de enseñanza
  accrualMethod: Forma de ingreso
  accrualPeriodicity: Frecuencia de ingresos
  accrualPolicy: Política de ingresos
  coordinates: Coordenadas
  note: Nota
  journal: Revista
  volume: Volumen
  issue: Número
  pages: Páginas
  issn: ISSN
  advisor: Dirección de la tesis
  degree: Titulación
  funding: Financiación
  data_provider: Institución depositaria
  provider: Proveedor
  url: Dirección
  file: Fichero
  thumbnail: Miniatura

rights_names:
  zero: Dedicación al dominio público (CC0)
  mark: Dominio público
  InC: Protegido por derechos de autor
  InC-OW-EU: Protegido por derechos de autor (obra huérfana en la UE)
  InC-EDU: Protegido por derechos de autor (uso educativo permitido)
  InC-NC: Protegido por derechos de autor (uso no comercial permitido)
  InC-RUU: Protegido por derechos de autor (titular no localizable o no identificable)
  NoC-CR: Sin derechos de autor (restricciones contractuales)
  NoC-NC: Sin derechos de autor (solo uso no comercial)
  NoC-OKLR: Sin derechos de autor (otras restricciones legales conocidas)
  NoC-US: Sin derechos de autor en los Estados Unidos
  CNE: Derechos de autor no evaluados
  UND: Derechos de autor sin determinar
  NKC: Sin derechos de autor conocidos

access_names:
  open: Acceso abierto
  embargoed: Acceso embargado
  restricted: Acceso restringido
  closed: No disponible en línea

type_names:
  collection: Colección
  dataset: Conjunto de datos
  event: Evento
  image: Imagen
  interactiveresource: Recurso interactivo
  movingimage: Imagen en movimiento
  physicalobject: Objeto físico
  service: Servicio
  sound: Sonido
  stillimage: Imagen fija
  text: Texto
  other: Otro
  map: Mapa
  video: Vídeo
  photograph: Fotografía
  postcard: Postal
  manuscript: Manuscrito
  letter: Carta
  musicalnotation: Partitura
  book: Libro
  bookpart: Capítulo de libro
  article: Artículo
  journalarticle: Artículo de revista
  researcharticle: Artículo de investigación
  periodical: Publicación periódica
  review: Reseña
  thesis: Tesis
  bachelorthesis: Trabajo de grado
  masterthesis: Tesis de máster
  doctoralthesis: Tesis doctoral
  conferenceobject: Contribución a congreso
  conferencepaper: Ponencia
  lecture: Conferencia
  workingpaper: Documento de trabajo
  preprint: Preimpresión
  report: Informe
  technicalreport: Informe técnico
  patent: Patente

language_names:
  ar: Árabe
  ay: Aimara
  bg: Búlgaro
  ca: Catalán
  cs: Checo
  cy: Galés
  da: Danés
  de: Alemán
  el: Griego
  en: Inglés
  es: Español
  et: Estonio
  eu: Euskera
  fa: Persa
  fi: Finés
  fr: Francés
  ga: Irlandés
  gl: Gallego
  gn: Guaraní
  he: Hebreo
  hi: Hindi
  hr: Croata
  hu: Húngaro
  id: Indonesio
  it: Italiano
  ja: Japonés
  ko: Coreano
  la: Latín
  lt: Lituano
  lv: Letón
  nl: Neerlandés
  no: Noruego
  pl: Polaco
  pt: Portugués
  qu: Quechua
  ro: Rumano
  ru: Ruso
  sk: Eslovaco
  sl: Esloveno
  sr: Serbio
  sv: Sueco
  sw: Suajili
  th: Tailandés
  tr: Turco
  uk: Ucraniano
  vi: Vietnamita
  yi: Yidis
  zh: Chino
