//! Decides in which form a file itself is published, if at all.
//!
//! Searching a file for what is bad in it can never be complete. So only the kinds of file that we
//! can vouch for are published, and those whose endings the keeper has listed in `originals`.

use std::path::Path;

use super::facts::{Derivative, Facts};
use super::format::FileFormat;
use super::hidden::{Flaw, Location};
use super::text::Markup;
use crate::model::Settings;
use crate::model::terms::media_type_of_ending;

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
pub enum Held {
    /// Only copies of its pixels are published.
    Master,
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

/// The media type that a file's name promises.
pub fn named_type(name: &str) -> Option<&'static str> {
    media_type_of_ending(Path::new(name).extension()?.to_str()?)
}

/// Whether a file's name promises a picture made of pixels.
pub fn is_master(named: Option<&str>) -> bool {
    named.is_some_and(|kind| kind.starts_with("image/") && kind != "image/svg+xml")
}

pub fn promises_pages(named: Option<&str>) -> bool {
    is_master(named) || named == FileFormat::Pdf.media_type()
}

/// A picture's name may lack its ending.
pub fn may_have_pages(named: Option<&str>) -> bool {
    named.is_none() || promises_pages(named)
}

/// Whether [`of`] needs to know what is hidden in the file. Most masters are never searched.
pub fn needs_search(name: &str, role: Role, settings: &Settings) -> bool {
    role == Role::Static || settings.originals.includes(name) || !is_master(named_type(name))
}

pub fn of(name: &str, role: Role, facts: &Facts, settings: &Settings) -> Result<Form, Held> {
    let kind = kind(named_type(name), role, facts.format);
    if role == Role::Static {
        return of_static(kind, facts, settings);
    }
    match kind {
        _ if settings.originals.includes(name) => unchanged(kind, facts, settings),
        // No copies are made of these, so the keeper must be told that they stay behind.
        Kind::Picture if role == Role::Transcript || !may_have_pages(named_type(name)) => {
            Err(Held::UnlistedKind)
        }
        Kind::Picture => Err(Held::Master),
        Kind::Other => Err(Held::UnlistedKind),
        Kind::SoundOrText => unchanged(kind, facts, settings),
        Kind::Pdf if facts.format == FileFormat::Pdf => cleaned(facts, settings),
        Kind::Film if matches!(facts.format, FileFormat::Mp4 | FileFormat::Recording) => {
            cleaned(facts, settings)
        }
        Kind::Pdf | Kind::Film => Err(Held::Flaw(Flaw::Unparsed)),
    }
}

/// The name decides, but a harmless name does not publish a picture, a PDF or a packed file.
fn kind(named: Option<&str>, role: Role, format: FileFormat) -> Kind {
    let is = |start| named.is_some_and(|named| named.starts_with(start));
    let is_text = match Markup::of(named) {
        Some(Markup::Tags) => role == Role::Transcript,
        markup => markup.is_some(),
    };
    match format {
        FileFormat::Pdf if named.is_none() || is_text || is_master(named) || is("audio/") => {
            Kind::Pdf
        }
        _ if is_master(named) || is_master(format.media_type()) => Kind::Picture,
        FileFormat::Packed => Kind::Other,
        _ if is("application/pdf") => Kind::Pdf,
        _ if is("video/") => Kind::Film,
        // The endings of camcorders' files, such as `.mts` and `.m2ts`, are not known as film.
        FileFormat::Recording if !is("audio/") && !is_text => Kind::Film,
        _ if is("audio/") || is_text => Kind::SoundOrText,
        _ => Kind::Other,
    }
}

fn of_static(kind: Kind, facts: &Facts, settings: &Settings) -> Result<Form, Held> {
    let hidden = facts.hidden();
    match facts.format {
        FileFormat::Jpeg | FileFormat::Png | FileFormat::Webp => hidden
            .flaw
            .map_or(Ok(Form::Cleaned(Derivative::Stripped)), |flaw| Err(Held::Flaw(flaw))),
        FileFormat::Pdf if hidden.flaw != Some(Flaw::Unparsed) => cleaned(facts, settings),
        FileFormat::Mp4 if kind == Kind::Film => cleaned(facts, settings),
        _ => unchanged(kind, facts, settings),
    }
}

fn unchanged(kind: Kind, facts: &Facts, settings: &Settings) -> Result<Form, Held> {
    match facts.hidden().location.filter(|_| !settings.keep_location) {
        None | Some(Location::Suspected) => Ok(Form::Unchanged),
        // Like a listed ZIP file, a listed PDF goes out with whatever is packed in it.
        Some(Location::Unknown) if kind == Kind::Pdf => Ok(Form::Unchanged),
        Some(location) => Err(Held::Location(location)),
    }
}

/// A PDF or a film, without its position and its previews.
fn cleaned(facts: &Facts, settings: &Settings) -> Result<Form, Held> {
    let (hidden, keeps_location) = (facts.hidden(), settings.keep_location);
    if let Some(flaw) = hidden.flaw {
        return Err(Held::Flaw(flaw));
    }
    match hidden.location.filter(|_| !keeps_location) {
        Some(location @ (Location::Unknown | Location::Irremovable)) => {
            Err(Held::Location(location))
        }
        None if !hidden.has_previews => Ok(Form::Unchanged),
        _ => Ok(Form::Cleaned(Derivative::Cleaned { keeps_location })),
    }
}
