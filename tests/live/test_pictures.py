"""Copies beside those of other decoders, and locations as exiftool sees them."""

import io
import json
import shutil

import numpy as np
import pytest
import pyvips
from PIL import Image, ImageCms, ImageOps, ImageSequence

from hosts import SHARED
from tools import oaigen, run

SCANS = SHARED / "real/scans"
SETTINGS = """\
name: Scans
site: https://archive.example.org/
admin_email: keeper@example.org
repository_id: example.org
host: nginx
catalogue: false
"""
WITHOUT_PICTURE = {"arrow.heic", "password.pdf", "roar.mp3", "friday.mp4", "friday.vtt"}
LARGE_JPEGS = [
    (3208, "RGB", {"quality": 95, "subsampling": "4:2:0"}),
    (5608, "RGB", {"quality": 60, "subsampling": "4:2:2", "optimize": True}),
    (8008, "RGB", {"quality": 100, "subsampling": "4:4:4"}),
    (16_008, "RGB", {"quality": 75, "subsampling": "4:2:0"}),
    (5608, "L", {"quality": 80}),
    (5608, "CMYK", {"quality": 90}),
]
POSITION = ["-GPSLatitude=48.8578", "-GPSLongitude=2.297"]


def build(archive, settings=""):
    """Makes an item of each file in files/, builds, and returns all that was printed."""
    (archive / "oaigen.yaml").write_text(SETTINGS + settings)
    (archive / "items").mkdir()
    for file in (archive / "files").iterdir():
        (archive / f"items/{file.name}.yaml").write_text(f"title: Scan\nfile: {file.name}\n")
    return oaigen("build", archive)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "files").mkdir()
    return tmp_path / "files"


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    archive = tmp_path_factory.mktemp("scans")
    shutil.copytree(SCANS, archive / "files")
    endings = ", ".join(sorted({scan.suffix for scan in SCANS.iterdir()}))
    return archive, build(archive, f"originals: [{endings}]\n")


def as_shown(image):
    """Upright, in sRGB and on white."""
    profile = image.info.get("icc_profile")
    image = ImageOps.exif_transpose(image)
    if image.mode in ("RGBA", "LA") or "transparency" in image.info:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    image = image.convert("L") if image.mode == "1" else image
    if profile:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
    return image if image.mode == "L" else image.convert("RGB")


def assert_shows(copy, reference, edge):
    copy = Image.open(copy)
    scale = min(edge / max(reference.size), 1)
    assert copy.size == pytest.approx([side * scale for side in reference.size], abs=0.51)
    assert not {"exif", "icc_profile"} & copy.info.keys()
    wanted, encoded = (
        reference.resize(copy.size, Image.Resampling.LANCZOS).convert("RGB"),
        io.BytesIO(),
    )
    wanted.save(encoded, "JPEG", quality=82)
    ours, least = (
        np.asarray(jpeg.convert("RGB"), np.int16) - wanted for jpeg in (copy, Image.open(encoded))
    )
    # In levels of 255, beyond what encoding alone costs.
    assert np.abs(ours).mean() < np.abs(least).mean() + 2.5, copy.filename
    assert np.abs(ours.mean(axis=(0, 1))).max() < 2.5, f"{copy.filename} has a colour cast"


def assert_pages(archive, name, pages):
    for size, edge in (("large", 1600), ("small", 400)):
        folder = archive / "public/pictures" / size
        copies = [folder / f"{name}.jpg", *sorted(folder.glob(f"{name}/*"))]
        for copy, page in zip(copies, pages, strict=True):
            assert_shows(copy, page, edge)


def real_names(is_pdf):
    names = {scan.name for scan in SCANS.iterdir()} - WITHOUT_PICTURE
    return sorted(name for name in names if name.endswith(".pdf") == is_pdf)


@pytest.mark.parametrize("name", real_names(is_pdf=False))
def test_a_real_scan_comes_out_as_pillow_shows_it(real, name):
    pages = [as_shown(page) for page in ImageSequence.Iterator(Image.open(SCANS / name))]
    assert_pages(real[0], name, pages)


@pytest.mark.parametrize("name", real_names(is_pdf=True))
def test_a_real_pdf_comes_out_as_poppler_shows_it(real, name, tmp_path):
    run("pdftoppm", "-singlefile", "-scale-to", 1600, SCANS / name, tmp_path / "page")
    assert_shows(
        real[0] / f"public/pictures/small/{name}.jpg", Image.open(tmp_path / "page.ppm"), 400
    )


def test_real_files_that_are_listed_go_out_unchanged_unless_they_have_a_position(real):
    archive, printed = real
    assert printed.count("no picture can be made") == 2
    assert "arrow.heic: it is in the format HEIC" in printed
    assert "password.pdf: it has a password" in printed
    assert contents(archive / "public/files") == {
        name: content for name, content in contents(SCANS).items() if name != "gps.jpg"
    }
    assert list(positions(archive / "files")) == ["gps.jpg"]
    assert not positions(archive / "public")


def test_real_pdfs_and_recordings_are_published_by_default(files):
    names = {*real_names(is_pdf=True), *WITHOUT_PICTURE}
    for name in names:
        shutil.copyfile(SCANS / name, files / name)
    assert "password.pdf is not published: it has a password" in build(files.parent)
    assert contents(files.parent / "public/files") == {
        name: (SCANS / name).read_bytes() for name in names - {"arrow.heic", "password.pdf"}
    }


def test_a_real_picture_in_static_looks_the_same_and_tells_nothing_else(files):
    static = files.parent / "static/real"
    static.mkdir(parents=True)
    for scan in SCANS.iterdir():
        if scan.suffix in (".jpg", ".png", ".webp"):
            shutil.copyfile(scan, static / scan.name)
    run("exiftool", "-m", "-overwrite_original", "-Artist=Quill", "-XMP:Creator=Quill", static)
    (files / "a.txt").write_text("A")
    assert "warning" not in build(files.parent)
    published = files.parent / "public/real"
    for file in static.iterdir():
        assert b"Quill" in file.read_bytes()
        assert b"Quill" not in (published / file.name).read_bytes()
        before, after = (as_shown(Image.open(path)) for path in (file, published / file.name))
        assert before.tobytes() == after.tobytes(), file.name
    assert not positions(published)
    assert not damage(published)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_every_real_picture_that_is_cut_short_is_named(files):
    for name in real_names(is_pdf=False) + real_names(is_pdf=True):
        whole = (SCANS / name).read_bytes()
        (files / name).write_bytes(whole[: len(whole) * 2 // 3])
    printed = build(files.parent)
    assert not [
        file.name
        for file in files.iterdir()
        if f"{file.name}: it is damaged" not in printed.replace(" is not published", "")
    ]
    assert not (files.parent / "public/pictures").exists()


def test_the_variants_that_libvips_and_pillow_write(files):
    photo = pyvips.Image.new_from_file(SCANS / "progressive.jpg").resize(0.15).copy_memory()
    grey, deep = photo.colourspace("b-w"), photo.colourspace("rgb16")
    ink, faded = (grey > 128).copy_memory(), photo.bandjoin(grey)
    by_libvips = {
        "big.tif[bigtiff]": photo,
        "deflate.tif[compression=deflate]": photo,
        "lzw.tif[compression=lzw,predictor=none]": photo,
        "flat-lzw.tif[compression=lzw]": photo * 0 + 200,
        "deep-lzw.tif[compression=lzw]": deep,
        "packbits.tif[compression=packbits]": photo,
        "jpeg-tiles.tif[compression=jpeg,tile,Q=85]": photo,
        "jpeg-rgb.tif[compression=jpeg,rgbjpeg,Q=85]": photo,
        "pyramid.tif[tile,pyramid]": photo,
        "inverted.tif[miniswhite]": grey,
        "four-bits.tif[bitdepth=4]": grey,
        "g4-tiles.tif[compression=ccittfax4,bitdepth=1,tile]": ink,
        "alpha.tif": faded,
        "inks.tif": photo.icc_transform("cmyk"),
        "inks.jpg[Q=95]": photo.icc_transform("cmyk"),
        "wide-gamut.png": photo.icc_transform("p3"),
        "interlaced.png[interlace]": photo,
        "grey-alpha.png": grey.bandjoin(grey),
        "lossless.webp[lossless]": faded,
        "interlaced.gif[interlace]": photo,
    }
    for name, image in by_libvips.items():
        image.cast("ushort" if image is deep else "uchar").write_to_file(f"{files}/{name}")
    fax = Image.open(files / "g4-tiles.tif").convert("1")
    fax = Image.frombytes("1", fax.size, fax.tobytes())
    fax.save(files / "g3.tif", compression="group3")
    fax.save(files / "g3-2d.tif", compression="group3", tiffinfo={292: 5})
    fax.save(files / "huffman.tif", compression="tiff_ccitt")
    fax.save(files / "low-bit-first.tif", compression="group4", tiffinfo={266: 2})
    Image.open(files / "big.tif").save(files / "tiled.jp2", tile_size=(128, 128))
    assert "warning" not in build(files.parent)
    for file in files.iterdir():
        assert_pages(files.parent, file.name, [as_shown(Image.open(file))])


def test_large_jpegs_of_each_layout_and_scale(files):
    strip = Image.open(SCANS / "progressive.jpg").crop((0, 700, 2268, 740))
    for number, (width, mode, options) in enumerate(LARGE_JPEGS):
        wide = Image.new(mode, (width, strip.height))
        for left in range(0, width, strip.width):
            wide.paste(strip, (left, 0))
        for progressive in (False, True):
            wide.save(files / f"{number}-{progressive}.jpg", progressive=progressive, **options)
    source = pyvips.Image.new_from_file(files / "0-False.jpg")
    for progressive in (False, True):
        source.jpegsave(
            str(files / f"restarts-{progressive}.jpg"), restart_interval=7, interlace=progressive
        )
    assert "warning" not in build(files.parent)
    for file in files.iterdir():
        assert_shows(
            files.parent / f"public/pictures/large/{file.name}.jpg",
            as_shown(Image.open(file)),
            1600,
        )


def positions(folder):
    """The files in which exiftool finds coordinates, also in what is embedded in them."""
    tags = [
        "-*Latitude*",
        "-*Longitude*",
        "-GPSCoordinates",
        "-GPSPosition",
        "-LocationInformation",
    ]
    found = json.loads(run("exiftool", "-q", "-q", "-json", "-r", "-a", "-ee3", *tags, folder))
    return {file["SourceFile"].rpartition("/")[2]: file for file in found if len(file) > 1}


def damage(folder):
    """What exiftool complains of in reading each file."""
    found = json.loads(run("exiftool", "-q", "-json", "-FileName", "-Warning", "-Error", folder))
    complaints = {
        (file["FileName"], file.get(kind)) for file in found for kind in ("Warning", "Error")
    }
    return {(name, text) for name, text in complaints if text}


def test_a_position_written_by_exiftool_is_never_published(files):
    small = ["adobe-rgb.jpg", "lzw.tif", "16bit.png", "flower.webp", "arrow.heic", "balloon.jp2"]
    coordinates = "GPSCoordinates=48.8578, 2.297"
    tagged = {
        "exif": (small, [tag.replace("-", "-GPS:") for tag in POSITION]),
        "xmp": (
            [*small, "hopper.gif", "scan-no-text.pdf", "friday.mp4"],
            [tag.replace("-", "-XMP:") for tag in POSITION],
        ),
        "keys": (["friday.mp4"], [f"-Keys:{coordinates}"]),
        "list": (["friday.mp4"], [f"-ItemList:{coordinates}"]),
        "user": (["friday.mp4"], [f"-UserData:{coordinates}"]),
    }
    for kind, (names, tags) in tagged.items():
        copies = [shutil.copyfile(SCANS / name, files / f"{kind}-{name}") for name in names]
        run("exiftool", "-overwrite_original", *tags, *copies)
    names = {file.name for file in files.iterdir()}
    assert positions(files).keys() == names
    build(files.parent, "pictures: false\noriginals: [jpg, tif, png, webp, heic, jp2, gif]\n")
    published = files.parent / "public/files"
    assert contents(published).keys() == {name for name in names if name.endswith((".pdf", ".mp4"))}
    assert not positions(files.parent / "public")
    assert damage(published) <= damage(files)
