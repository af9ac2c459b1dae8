//! Decides whether a file itself is published, and whether it is cleaned first. Its copies are
//! decided on in `offer.rs`.
//!
//! No search can find everything private that a file may hide. So only the kinds of file that we
//! can vouch for are published, and those whose endings the keeper has listed in `originals`.

use std::path::Path;

use super::facts::{Derivative, Facts};
use super::format::FileFormat;
use super::hidden::{Flaw, Location};
use super::text::Markup;
use crate::model::Settings;
use crate::model::terms::media_type_of_ending;

/// What a file is used as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    File,
    Thumbnail,
    Transcript,
    /// A file of `static/`.
    Static,
}

#[derive(Clone, Copy)]
pub enum Form {
    Unchanged,
    Cleaned(Derivative),
}

/// Why a file itself is not published.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeldBack {
    /// It is the master of a picture, of which only copies are published.
    Master,
    /// We cannot vouch for this kind of file, and `originals` does not list it.
    UnlistedKind,
    Location(Location),
    Flaw(Flaw),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Picture,
    Pdf,
    Film,
    SoundOrText,
    Other,
}

/// The media type that the ending of a file's name stands for.
pub fn named_type(name: &str) -> Option<&'static str> {
    media_type_of_ending(Path::new(name).extension()?.to_str()?)
}

pub fn is_raster_image(named: Option<&str>) -> bool {
    named.is_some_and(|kind| kind.starts_with("image/") && kind != "image/svg+xml")
}

/// Whether files of this media type are pictures or PDFs, of which copies can be made.
pub fn promises_pages(named: Option<&str>) -> bool {
    is_raster_image(named) || named == FileFormat::Pdf.media_type()
}

/// A name without a known ending may still be a picture's, so such a file is tried too.
pub fn may_have_pages(named: Option<&str>) -> bool {
    named.is_none() || promises_pages(named)
}

/// Whether [`of`] needs to know what is hidden in the file. That is not so for most masters of
/// pictures, as only their copies are published.
pub fn needs_hidden_check(name: &str, role: Role, settings: &Settings) -> bool {
    role == Role::Static || settings.originals.includes(name) || !is_raster_image(named_type(name))
}

pub fn of(name: &str, role: Role, facts: &Facts, settings: &Settings) -> Result<Form, HeldBack> {
    let kind = kind(named_type(name), role, facts.format);
    if role == Role::Static {
        return of_static(kind, facts, settings);
    }
    match kind {
        _ if settings.originals.includes(name) => unchanged(kind, facts, settings),
        // No copies are made of a transcript, or of a picture that is named as something else.
        // Nothing of it would be published, and this reason gets the keeper a warning.
        Kind::Picture if role == Role::Transcript || !may_have_pages(named_type(name)) => {
            Err(HeldBack::UnlistedKind)
        }
        Kind::Picture => Err(HeldBack::Master),
        Kind::Other => Err(HeldBack::UnlistedKind),
        Kind::SoundOrText => unchanged(kind, facts, settings),
        Kind::Pdf if facts.format == FileFormat::Pdf => cleaned(facts, settings),
        Kind::Film if matches!(facts.format, FileFormat::Mp4 | FileFormat::Recording) => {
            cleaned(facts, settings)
        }
        Kind::Pdf | Kind::Film => Err(HeldBack::Flaw(Flaw::Unparsed)),
    }
}

/// A file's name usually decides its kind. But a picture, a PDF or a ZIP file is recognised by its
/// content, so that giving it a harmless name such as `notes.txt` does not publish it.
fn kind(named: Option<&str>, role: Role, format: FileFormat) -> Kind {
    let is = |start| named.is_some_and(|named| named.starts_with(start));
    let is_text = match Markup::of(named) {
        Some(Markup::Tags) => role == Role::Transcript,
        markup => markup.is_some(),
    };
    match format {
        FileFormat::Pdf if named.is_none() || is_text || is_raster_image(named) || is("audio/") => {
            Kind::Pdf
        }
        _ if is_raster_image(named) || is_raster_image(format.media_type()) => Kind::Picture,
        FileFormat::Packed => Kind::Other,
        _ if is("application/pdf") => Kind::Pdf,
        _ if is("video/") => Kind::Film,
        // The endings of camcorders' files, such as `.mts` and `.m2ts`, are not known as film.
        FileFormat::Recording if !is("audio/") && !is_text => Kind::Film,
        _ if is("audio/") || is_text => Kind::SoundOrText,
        _ => Kind::Other,
    }
}

fn of_static(kind: Kind, facts: &Facts, settings: &Settings) -> Result<Form, HeldBack> {
    let hidden = facts.hidden();
    match facts.format {
        FileFormat::Jpeg | FileFormat::Png | FileFormat::Webp => hidden
            .flaw
            .map_or(Ok(Form::Cleaned(Derivative::Stripped)), |flaw| Err(HeldBack::Flaw(flaw))),
        FileFormat::Pdf if hidden.flaw != Some(Flaw::Unparsed) => cleaned(facts, settings),
        FileFormat::Mp4 if kind == Kind::Film => cleaned(facts, settings),
        _ => unchanged(kind, facts, settings),
    }
}

/// Publishes the file as it is, unless it gives away where it was made.
fn unchanged(kind: Kind, facts: &Facts, settings: &Settings) -> Result<Form, HeldBack> {
    match facts.hidden().location.filter(|_| !settings.keep_location) {
        None | Some(Location::Suspected) => Ok(Form::Unchanged),
        // A PDF that `originals` lists is published even if its attachments cannot be checked, just
        // as a listed ZIP file is.
        Some(Location::Unknown) if kind == Kind::Pdf => Ok(Form::Unchanged),
        Some(location) => Err(HeldBack::Location(location)),
    }
}

/// Publishes a PDF or a film without its location and its previews, if they can be removed.
fn cleaned(facts: &Facts, settings: &Settings) -> Result<Form, HeldBack> {
    let (hidden, keeps_location) = (facts.hidden(), settings.keep_location);
    if let Some(flaw) = hidden.flaw {
        return Err(HeldBack::Flaw(flaw));
    }
    match hidden.location.filter(|_| !keeps_location) {
        Some(location @ (Location::Unknown | Location::Irremovable)) => {
            Err(HeldBack::Location(location))
        }
        None if !hidden.has_previews => Ok(Form::Unchanged),
        _ => Ok(Form::Cleaned(Derivative::Cleaned { keeps_location })),
    }
}
