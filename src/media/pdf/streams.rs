//! Looks into a PDF's compressed streams.

use std::io::{self, Read};
use std::ops::Range;

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::object::{FromBytes, Name, Object, Stream};
use hayro::hayro_syntax::{Filter, Pdf};

use crate::media::failure::{self, Decoded, MAX_MEMORY};
use crate::media::format::FileFormat;
use crate::media::hidden::{self, Location};

/// The most that one round of Deflate can expand.
const MAX_EXPANSION: u64 = 1032;
const JPEG_START: &[u8] = b"\xff\xd8\xff";

fn streams(pdf: &Pdf) -> impl Iterator<Item = Stream<'_>> {
    pdf.objects().into_iter().filter_map(Object::into_stream)
}

fn is(stream: &Stream, key: &str, value: &str) -> bool {
    stream.dict().get::<Name>(key).is_some_and(|name| &*name == value.as_bytes())
}

/// Checks every stream that is not an image. Only the images on the first page are ever unpacked,
/// and they are checked there.
pub fn check_sizes(pdf: &Pdf) -> Decoded<()> {
    streams(pdf)
        .filter(|stream| !is(stream, "Subtype", "Image"))
        .try_for_each(|stream| check_size(&stream))
}

/// Refuses a stream that would fill the memory when it is unpacked.
pub fn check_size(stream: &Stream) -> Decoded<()> {
    let rounds =
        stream.filters().iter().take_while(|filter| **filter == Filter::FlateDecode).count();
    if rounds == 0 {
        return Ok(());
    }
    let data = stream.raw_data();
    if MAX_EXPANSION.saturating_pow(rounds as u32).saturating_mul(data.len() as u64) <= MAX_MEMORY {
        return Ok(());
    }
    let mut unpacked: Box<dyn Read> = Box::new(&data[..]);
    for _ in 0..rounds {
        unpacked = Box::new(ZlibDecoder::new(unpacked));
    }
    let mut counted = unpacked.take(MAX_MEMORY + 1);
    let _ = io::copy(&mut counted, &mut io::sink());
    failure::check_memory(MAX_MEMORY + 1 - counted.limit())
}

/// Looks for a location in the parts that the PDF has compressed or encrypted. It cannot be
/// overwritten there, so any that is found is irremovable.
pub fn packed_location(pdf: &Pdf) -> Option<Location> {
    let location = |file: Vec<u8>| match hidden::find(&file) {
        Ok(found) if !is_packed(&file) => match found.location? {
            Location::Removable | Location::Irremovable => Some(Location::Irremovable),
            Location::Suspected | Location::Unknown => Some(Location::Unknown),
        },
        _ => Some(Location::Unknown),
    };
    streams(pdf).filter_map(|stream| location(packed_file(&stream)?)).max()
}

fn is_packed(file: &[u8]) -> bool {
    FileFormat::of(file) == FileFormat::Packed
}

/// The byte ranges of the pages' previews, and of the photographs that contain a preview of their
/// own. A program that crops or blacks out a picture may leave its old preview as it was.
pub fn previews(pdf: &Pdf) -> Vec<Range<u64>> {
    const END: &[u8] = b"endstream";
    let file: &[u8] = pdf.data().as_ref();
    // The library gives slices of the file but not their offsets, so those come from the addresses.
    let start_of = |part: &[u8]| {
        part.as_ptr().addr().checked_sub(file.as_ptr().addr()).filter(|start| *start < file.len())
    };
    let of_page = |preview: Stream| {
        let entries = preview.dict().data();
        let start = start_of(entries)?;
        let data = start + entries.len() + preview.raw_data().len();
        let end = data + memchr::memmem::find(file.get(data..)?, END)? + END.len();
        Some(start as u64..end as u64)
    };
    let of_photograph = |stream: Stream| {
        let pictures = |jpeg: &[u8]| memchr::memmem::find_iter(jpeg, JPEG_START).count();
        let jpeg = stream.raw_data();
        let start = start_of(&jpeg).filter(|_| jpeg.starts_with(JPEG_START))?;
        (pictures(&jpeg) > 1 && pictures(&hidden::stripped(&jpeg)?) < pictures(&jpeg))
            .then(|| start as u64..(start + jpeg.len()) as u64)
    };
    let of_pages = pdf.pages().iter().filter_map(|page| of_page(page.raw().get("Thumb")?));
    streams(pdf).filter_map(of_photograph).chain(of_pages).collect()
}

/// The bytes to write over one of the [`previews`]: the photograph without its preview, or else the
/// PDF object `null`, padded to the same length.
pub fn without_preview(part: &[u8]) -> Vec<u8> {
    let mut replacement = hidden::stripped(part).unwrap_or_else(|| b"null".to_vec());
    replacement.resize(part.len(), b' ');
    replacement
}

/// Unpacks the metadata, photograph or attachment in a stream. Returns `None` if it is stored as
/// plain bytes, which the search of the whole file has already seen.
fn packed_file(stream: &Stream) -> Option<Vec<u8>> {
    let filters = stream.filters();
    let wrapping = match &filters[..] {
        [wrapping @ .., Filter::DctDecode | Filter::JpxDecode] => wrapping,
        all if is(stream, "Type", "Metadata") || is(stream, "Type", "EmbeddedFile") => all,
        _ => return None,
    };
    check_size(stream).ok()?;
    let data = stream.raw_data();
    if wrapping.is_empty() {
        // The library returns owned data only if it had to decrypt it.
        let is_unseen = matches!(data, std::borrow::Cow::Owned(_)) || is_packed(&data);
        return is_unseen.then(|| data.into_owned());
    }
    if wrapping.len() == filters.len() {
        return Some(stream.decoded().ok()?.into_owned());
    }
    // We want the JPEG file, but the library would apply all filters and return its pixels. So a
    // new stream is made that has only the outer filters.
    let names = wrapping.iter().map(|filter| match filter {
        Filter::AsciiHexDecode => "/ASCIIHexDecode",
        Filter::Ascii85Decode => "/ASCII85Decode",
        Filter::LzwDecode => "/LZWDecode",
        Filter::RunLengthDecode => "/RunLengthDecode",
        Filter::FlateDecode => "/FlateDecode",
        _ => "",
    });
    let head = format!("<</Length {}/Filter[{}]>>stream\n", data.len(), names.collect::<String>());
    let object = [head.as_bytes(), &data, b"\nendstream"].concat();
    Some(Stream::from_bytes(&object)?.decoded().ok()?.into_owned())
}
