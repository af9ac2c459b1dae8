# The words that may mean "hold this back", in items and in spreadsheets. They can hold something
# back, or propose an answer for a mapping. They never open what a statement has closed. Letter case
# does not count, and accents count only in `spellings`.

# Anywhere in a `rights` or `license`. Each keeps scans offline until the keeper says what is meant,
# so none may be usual in a statement of copyright.
phrases: [restricted, closed, embargo, embargoed, confidential, sealed,
          no access, no public access, no online access, limited access, access limited, access by,
          access only, access private, reading room, staff only, staff use only, members only,
          campus only, site only, internal use, internal only, private until, strictly private,
          keep private, not public, not open, not publish, not for publication, not for public access,
          not for public view, not for public viewing, not for online, not put online,
          not be put online, not post online, not online, not for web, not for the web, not for website,
          not for the website, not for internet, not for the internet, keep offline,
          do not publish, do not put online,
          not publicly available, not available to the public,
          restringido, restringida, confidencial, restrito, restrita, en sala, no publicar,
          não publicar, restreint, restreinte, confidentiel, non communicable, non communicables,
          incommunicable, non consultable, ne pas publier, ne pas mettre en ligne, riservato,
          non consultabile, vertrouwelijk, niet openbaar, gesperrt, sperrfrist, schutzfrist,
          vertraulich, im lesesaal, nicht öffentlich, nicht oeffentlich, nichtöffentlich,
          omezený, nepřístupné, neveřejné, důvěrné]

# Statements of copyright that begin like one of the phrases.
harmless: [not for publication without, not for publication or reproduction without,
           not for publication or distribution without]

# These count only as a whole sentence or cell, since "for private study" is about copyright.
alone: [private, draft, hidden, withheld, suppressed, privado, privé]

# Anywhere in a heading. These only put a column first among the questions, and keep
# `--leave-out-unknown` from answering for it, so one word too many costs no more than a question.
parts: >
  priva prive public publik publish publie restri confiden hidden hide suppress withh withdr draft
  closed closure secret sensiti sensibl internal exclu includ embargo visib status access permis
  permit consent approv clear releas online display shar redact gdpr dsgvo rgpd protect classified
  staff sacred sealed takedown acceso acesso acces ocult reserv autoriz autoris authoris authoriz
  cerrad cache communica diffus nascost riserv pubblic offentl gesperrt sperr vertraul freigabe
  freigegeben sichtbar zugang zugriff geheim openbaar verborgen vertrouwel toegang verejn skryt
  soukrom pristup ukryt poufn dostep julki salai dold sekretess skjul gizli nyilvan titk rahasia
  публи скрыт закрыт доступ секрет конфиденц приват прихован δημοσι απορρητ 公开 公開 保密 限制 秘密 隐藏
  隱藏 閲覧 공개 비밀 سري نشر محظور مقيد פרסום חסוי गोपनीय

# As a word of its own in a heading.
words: show open web website live ok not no non intern interne interno estado statut stav hold held

# These are removed from a heading before it is searched for the words above.
innocent: [publisher, publishing house, accession, date published, year published, date of publication,
           year of publication, place of publication, publication date, publication year,
           publication place, related publication, display template, display date]

# Other spellings of the words in a column that holds rows back. A mapping lists one only where the
# spreadsheet has it.
spellings:
  "yes": [y, t, "1.0", ✓, ✔, si, sí, sim, oui, ja, ano]
  "no": [n, f, "0.0", none, non, nein, nao, não, ne]
  open: [open access, anyone, unrestricted, visible, publish, live]
  closed: [unpublished, hidden, confidential, suppressed, withheld, internal, internal only, staff,
           not public, do not publish]
  embargoed: [embargo]
