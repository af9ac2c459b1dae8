"""Stand-ins on loopback for the systems that archives leave. All their content is invented.

Omeka answers as the source of its OaiPmhRepository plugin does, DSpace as its dim and ore
stylesheets, EPrints as its recorded responses, and CONTENTdm as its records and OCLC's API reference.
"""

import contextlib
import json
import struct
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/"'
PAGE_SIZE = 2


def picture(name):
    """A small PNG that no other name gives."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    row = b"\0" + struct.pack(">I", zlib.crc32(name.encode())) * 4
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 16, 16, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(row * 16)) + chunk(b"IEND", b"")
    )


def elements(pairs):
    return "".join(f"<{name}>{text}</{name}>" for name, text in pairs)


def oai_dc(*pairs):
    fields = elements((f"dc:{name}", text) for name, text in pairs)
    space = "http://www.openarchives.org/OAI/2.0/oai_dc/"
    return f'<oai_dc:dc xmlns:oai_dc="{space}" {DC}>{fields}</oai_dc:dc>'


class System:
    """`pages` has the path of each item's old page, with its title."""

    oai_path = ""

    def __init__(self, origin, items):
        self.origin, self.base_url = origin, origin + self.oai_path
        self.records, self.pages = {}, {}
        self.files, self.redirects, self.answers = {}, {}, {}
        self.asked = []
        self.on_request = lambda path: None
        for number in range(1, items + 1):
            self.add(number, f"View {number}")

    def add(self, number, title):
        raise NotImplementedError

    def file(self, path):
        self.files[path] = picture(path)
        return self.origin + path

    def oai(self, verb="", metadataPrefix="", resumptionToken="", **_):
        if verb == "Identify":
            return elements([("repositoryName", "Old system"), ("baseURL", self.base_url)])
        if verb == "ListMetadataFormats":
            prefixes = next(iter(self.records.values()))
            return "".join(
                f"<metadataFormat><metadataPrefix>{each}</metadataPrefix></metadataFormat>"
                for each in prefixes
            )
        if verb != "ListRecords":
            return ""
        prefix, _, start = (resumptionToken or f"{metadataPrefix}/0").partition("/")
        end = int(start) + PAGE_SIZE
        records = "".join(
            f"<record><header><identifier>oai:old.example.org:{name}</identifier>"
            f"<datestamp>2015-01-01</datestamp></header><metadata>{formats[prefix]}</metadata></record>"
            for name, formats in list(self.records.items())[int(start) : end]
        )
        token = f"{prefix}/{end}" if end < len(self.records) else ""
        return f"{records}<resumptionToken>{token}</resumptionToken>"


class Omeka(System):
    """Its MODS has less than its oai_dc, and no files."""

    oai_path = "/oai-pmh-repository/request"

    def add(self, number, title):
        page = f"/items/show/{number}"
        files = [self.file(f"/files/original/{number:030x}{side}.png") for side in ("a0", "b1")]
        links = ["https://elsewhere.example.net/1", self.origin + page, *files]
        self.pages[page] = title
        self.records[number] = {
            "oai_dc": oai_dc(
                ("title", title), ("type", "Image"), *(("identifier", it) for it in links)
            ),
            "mods": f'<mods xmlns="http://www.loc.gov/mods/v3"><titleInfo><title>{title}</title>'
            f"</titleInfo><recordInfo><recordIdentifier>{number}</recordIdentifier></recordInfo></mods>",
        }


class DSpace(System):
    """Only its ore names the files, at the addresses of version 6 and of version 7 by turns."""

    oai_path = "/oai/request"

    def add(self, number, title):
        handle = f"http://hdl.handle.net/123456789/{number}"
        if number % 2:
            link = self.file(f"/bitstream/123456789/{number}/1/scan.png")
        else:
            path = f"/bitstreams/{number:032x}/download"
            self.redirects[path] = self.file(f"/server/api/core/bitstreams/{number:032x}/content")
            link = self.origin + path
        fields = [
            ('element="title" lang="en"', title),
            ('element="contributor" qualifier="author"', "Alder, Ada"),
            ('element="date" qualifier="accessioned"', "2014-01-01T00:00:00Z"),
            ('element="date" qualifier="issued"', "1914"),
            ('element="identifier" qualifier="uri"', handle),
        ]
        dim = "".join(
            f'<dim:field mdschema="dc" {name}>{text}</dim:field>' for name, text in fields
        )
        dates = [("date", "2014-01-01T00:00:00Z"), ("date", "1914")]
        self.pages[f"/handle/123456789/{number}"] = title
        self.records[f"123456789/{number}"] = {
            "oai_dc": oai_dc(
                ("title", title), ("creator", "Alder, Ada"), *dates, ("identifier", handle)
            ),
            "dim": f'<dim:dim xmlns:dim="http://www.dspace.org/xmlns/dspace/dim">{dim}</dim:dim>',
            "ore": '<atom:entry xmlns:atom="http://www.w3.org/2005/Atom">'
            f'<atom:link rel="alternate" href="{handle}"/><atom:link href="{link}" title="scan.png" '
            'rel="http://www.openarchives.org/ore/terms/aggregates" type="image/png"/></atom:entry>',
        }


class EPrints(System):
    """Its files are identifiers, and its page is a relation."""

    oai_path = "/cgi/oai2"

    def add(self, number, title):
        files = [("identifier", self.file(f"/{number}/{place}/figure.png")) for place in (1, 7)]
        self.pages[f"/{number}/"] = title
        page = ("relation", f"{self.origin}/{number}/")
        self.records[number] = {"oai_dc": oai_dc(("title", title), *files, page)}


class ContentDm(System):
    """Its records name no file. Every second item is a compound object, the fourth of a PDF."""

    oai_path = "/oai/oai.php"

    def add(self, number, title):
        def page(pointer):
            self.file(f"/utils/getfile/collection/maps/id/{pointer}/filename/{pointer + 1}.png")
            return {
                "pagetitle": f"Side {pointer}",
                "pagefile": f"{pointer + 1}.png",
                "pageptr": str(pointer),
            }

        call = f"/digital/bl/dmwebservices/index.php?q=%s/maps/{number}/json"
        if number % 2:
            name = page(number)["pagefile"]
            compound = {"code": "-2", "message": "Requested item is not compound"}
        elif number == 4:
            # Its pages have pointers of their own, but the whole file is at the item's.
            name, parts = "5.cpd", [{"pagefile": "401.pdfpage", "pageptr": "400"}] * 2
            self.files["/utils/getfile/collection/maps/id/4/filename/5.pdf"] = b"%PDF-1.4 whole"
            compound = {"type": "Document-PDF", "page": parts}
        else:
            name, last = f"{number + 1}.cpd", {"nodetitle": "End", "page": page(number * 100 + 2)}
            pages = [page(number * 100), page(number * 100 + 1)]
            compound = {"type": "Monograph", "node": {"page": pages, "node": last}}
        self.answers[call % "dmGetItemInfo"] = {"title": title, "find": name}
        self.answers[call % "dmGetCompoundObjectInfo"] = compound
        link = f"{self.origin}/cdm/ref/collection/maps/id/{number}"
        for start in ("cdm/ref", "digital"):
            self.pages[f"/{start}/collection/maps/id/{number}"] = title
        fields = [("dc:title", title), ("dcterms:spatial", "Troy"), ("dc:identifier", link)]
        self.records[f"maps/{number}"] = {
            "oai_dc": oai_dc(("title", title), ("coverage", "Troy"), ("identifier", link)),
            "oai_qdc": '<oai_qdc:qualifieddc xmlns:oai_qdc="http://worldcat.org/xmlschemas/qdc-1.0/" '
            f"{DC}>{elements(fields)}</oai_qdc:qualifieddc>",
        }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        system, address = self.server.system, urlsplit(self.path)
        system.asked.append(self.path)
        system.on_request(self.path)
        if address.path == system.oai_path:
            arguments = dict(parse_qsl(address.query))
            content = elements([(arguments["verb"], system.oai(**arguments))])
            body = f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{content}</OAI-PMH>'
            self.reply(200, body.encode(), {"Content-Type": "text/xml"})
        elif self.path in system.answers:
            self.reply(200, json.dumps(system.answers[self.path]).encode(), {})
        elif self.path in system.redirects:
            self.reply(302, b"", {"Location": system.redirects[self.path]})
        elif self.path in system.files:
            kind = "application/pdf" if self.path.endswith(".pdf") else "image/png"
            self.reply(200, system.files[self.path], {"Content-Type": kind})
        else:
            self.reply(404, b"", {})

    def reply(self, status, body, headers):
        # The client may have been killed.
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def standing_in(kind, items):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.system = kind(f"http://127.0.0.1:{server.server_port}", items)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.system
        finally:
            server.shutdown()
