//! Makes a picture of any scan when the editor asks for it, whether or not the scan is public.
//!
//! These pictures are kept in the editor's hidden folder, which no build reads.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use super::bytes::{Bytes, HashedFile};
use super::facts::Derivative;
use super::failure::{self, Decoded, Failure};
use super::format::FileFormat;
use super::picture::{self, ACCESS_EDGE, Copies, Page};
use super::{pdf, store};
use crate::archive::changes::{self, HIDDEN_FOLDER};
use crate::base::error::{IoContext, Result};
use crate::base::mutex;
use crate::base::{file_fingerprint, source, write};

const FOLDER: &str = "pictures";
/// Older pictures are removed, so that those of scans which have gone do not pile up.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

#[derive(Clone, Copy)]
pub enum Size {
    Thumbnail,
    Large,
}

/// A picture that is asked for.
pub struct Wanted {
    root: PathBuf,
    file: PathBuf,
    /// It differs once the file is changed or replaced.
    fingerprint: u64,
    page: usize,
    size: Size,
}

impl Wanted {
    /// `None` if the archive has no file at `path`. Pages are counted from 1.
    pub fn new(root: &Path, path: &str, page: usize, size: Size) -> Result<Option<Self>> {
        let file = changes::inside(root, path)?;
        let Some(about) = file.metadata().ok().filter(fs::Metadata::is_file) else {
            return Ok(None);
        };
        // A file that was changed a moment ago has no fingerprint yet, so its hash stands in.
        let fingerprint = file_fingerprint::of(Path::new(path), &about, SystemTime::now());
        let fingerprint = fingerprint.map_or_else(|| source::hash(&file), Ok)?;
        Ok(Some(Self { root: root.to_owned(), file, fingerprint, page, size }))
    }

    /// A name that changes whenever the picture does, so that a browser may cache it.
    pub fn name(&self) -> String {
        self.derivative(self.size).file_name(self.fingerprint)
    }

    fn derivative(&self, size: Size) -> Derivative {
        match size {
            Size::Thumbnail => Derivative::Thumbnail(self.page),
            Size::Large => Derivative::Access(self.page),
        }
    }

    fn folder(&self) -> PathBuf {
        self.root.join(HIDDEN_FOLDER).join(FOLDER)
    }

    fn made_earlier(&self) -> Option<Vec<u8>> {
        let by_build =
            || store::made_earlier(&self.root, self.fingerprint, self.derivative(self.size));
        fs::read(self.folder().join(self.name())).ok().or_else(by_build)
    }

    /// Makes both sizes, as decoding is what takes the time. A file that cannot be decoded gets
    /// empty pictures, so that it is not tried again at every visit.
    fn make(&self) -> Result<()> {
        let file = HashedFile::open(&self.file).when("read", &self.file)?;
        let (thumbnail, large) =
            match failure::without_panic(|| decode_page(&file, self.page)?.into_copies()) {
                Ok(Copies { thumbnail, access, .. }) => (thumbnail.1, access.1),
                // A decoder mistakes a failing disk for a damaged file, and `hash` tells them apart.
                Err(_) => file.hash().map(|_| Default::default()).when("read", &self.file)?,
            };
        let folder = changes::hidden_folder(&self.root)?.join(FOLDER);
        fs::create_dir_all(&folder).when("create", &folder)?;
        for (size, jpeg) in [(Size::Thumbnail, thumbnail), (Size::Large, large)] {
            write::replace(&folder.join(self.derivative(size).file_name(self.fingerprint)), &jpeg)?;
        }
        Ok(())
    }

    /// Whether the file's format can have this page. Asking first saves reading a whole film only
    /// to find no picture.
    fn may_have_picture(&self) -> Result<bool> {
        let file = HashedFile::open(&self.file).when("read", &self.file)?;
        let head = (&file as &dyn Bytes).up_to(0, FileFormat::HEAD).when("read", &self.file)?;
        let format = FileFormat::of(&head);
        Ok(format == FileFormat::Tiff || self.page == 1 && format.media_type().is_some())
    }
}

fn decode_page(bytes: &dyn Bytes, number: usize) -> Decoded<Page> {
    match FileFormat::of(&bytes.up_to(0, FileFormat::HEAD)?) {
        FileFormat::Tiff => picture::tiff::decode_page(bytes, number, ACCESS_EDGE),
        FileFormat::Pdf => pdf::draw_first_page(bytes),
        format => {
            let mut only_page = None;
            picture::decode(format, bytes, ACCESS_EDGE, &mut |page| {
                only_page = Some(page);
                Ok(())
            })?;
            only_page.ok_or(Failure::Damaged)
        }
    }
}

/// Makes only a few pictures at a time, so that the editor and other programs stay responsive.
#[derive(Default)]
pub struct Maker {
    /// The fingerprints of the files that are being decoded.
    decoding: Mutex<Vec<u64>>,
    one_is_done: Condvar,
    has_tidied: OnceLock<()>,
}

impl Maker {
    /// `None` if no picture can be made. Of a PDF, only the first page has one.
    pub fn jpeg(&self, wanted: &Wanted) -> Result<Option<Vec<u8>>> {
        self.has_tidied.get_or_init(|| remove_old_pictures(&wanted.folder()));
        let mut jpeg = wanted.made_earlier();
        if jpeg.is_none() && wanted.may_have_picture()? {
            let _turn = self.wait_for_turn(wanted.fingerprint);
            // Another request may have made it while this one waited.
            if wanted.made_earlier().is_none() {
                wanted.make()?;
            }
            jpeg = wanted.made_earlier();
        }
        Ok(jpeg.filter(|jpeg| !jpeg.is_empty()))
    }

    fn wait_for_turn(&self, fingerprint: u64) -> Turn<'_> {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let most = (processors / 2).clamp(1, 4);
        let must_wait =
            |decoding: &mut Vec<u64>| decoding.len() >= most || decoding.contains(&fingerprint);
        let decoding = mutex::lock(&self.decoding);
        let decoding = self.one_is_done.wait_while(decoding, must_wait);
        decoding.unwrap_or_else(PoisonError::into_inner).push(fingerprint);
        Turn { maker: self, fingerprint }
    }
}

/// The turn ends when this is dropped.
struct Turn<'a> {
    maker: &'a Maker,
    fingerprint: u64,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut decoding = mutex::lock(&self.maker.decoding);
        decoding.retain(|other| *other != self.fingerprint);
        self.maker.one_is_done.notify_all();
    }
}

fn remove_old_pictures(folder: &Path) {
    for picture in folder.read_dir().into_iter().flatten().flatten() {
        let is_ours = picture.file_name().to_str().and_then(Derivative::from_file_name).is_some();
        let made = picture.metadata().and_then(|about| about.modified());
        if is_ours && made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(picture.path());
        }
    }
}
