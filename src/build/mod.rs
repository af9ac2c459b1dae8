//! Runs the stages, for `build`, `publish`, `status`, `check` and `serve`.

mod answers;
mod clock;
mod copies;
pub mod exposure;
mod first_time;
pub mod publish;
mod seen;
pub mod status;
pub mod unsent;

use std::path::Path;

use chrono::NaiveDate;

pub use self::answers::{Answer, Question};
pub use self::first_time::{FirstTime, new_pages};
pub use self::seen::Seen;
use crate::archive::policy::Reopen;
use crate::archive::{Archive, PublicArchive, Withheld, policy};
use crate::base::diagnostic::{self, Diagnostic, gather};
use crate::base::error::{Error, Result};
use crate::base::sink::Sink;
use crate::base::write;
use crate::ledger::guards::Hazard;
use crate::ledger::{Clock, Ledger, Publication, Stored};
use crate::media::{Cache, Collection, Store};
use crate::model::oai::Datestamp;
use crate::output::{Sizes, Staging, Written, lock_for_build};
use crate::remote::{Asking, Inquiry, SiteState, withdrawn};
use crate::{hosts, ledger, media, site};

/// An archive that has been read, and divided into what is public and what is held back.
pub struct Loaded {
    pub collection: Collection,
    pub withheld: Withheld,
    pub warnings: Vec<Diagnostic>,
}

/// What the next build would publish.
pub struct Prepared {
    pub publication: Publication,
    pub withheld: Withheld,
    pub warnings: Vec<Diagnostic>,
    /// What looks like an accident, and must be confirmed before it is published.
    pub hazards: Vec<(Hazard, Diagnostic)>,
}

pub struct Built {
    pub publication: Publication,
    pub withheld: Withheld,
    /// How many items and files are public for the first time.
    pub first_time: (usize, usize),
    pub warnings: Vec<Diagnostic>,
    pub written: Written,
}

pub enum Outcome<T> {
    Done(T),
    /// Nothing was written, because the keeper must first answer these questions. If there are
    /// none, the build would publish more than she was shown ([`Options::seen`]).
    Asks(Vec<Question>, Box<Prepared>),
}

impl<T> Outcome<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Done(result) => Outcome::Done(convert(result)),
            Self::Asks(questions, prepared) => Outcome::Asks(questions, prepared),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// `--at`: changes get exactly this datestamp.
    pub at: Option<Datestamp>,
    pub answers: &'a [Answer],
    /// Whether and how the site is asked what is live.
    pub asking: Option<Asking>,
    /// The upload will be verified. Only a datestamp that lies ahead can be confirmed, so every
    /// pending one that has passed is renewed.
    pub will_be_verified: bool,
    /// What the keeper was shown. [`run_unless`] refuses to publish anything more than this.
    pub seen: Option<&'a Seen>,
}

pub fn load(root: &Path, today: NaiveDate, cache: Cache) -> Result<Loaded> {
    let ledger = Ledger::read(&root.join(ledger::FILE))?;
    make_public(Archive::load(root, today)?, today, ledger.as_ref(), &[], cache)
}

/// `ledger` tells what earlier builds saw closed.
pub fn make_public(
    archive: Archive,
    today: NaiveDate,
    ledger: Option<&Ledger>,
    reopen: &[Reopen],
    cache: Cache,
) -> Result<Loaded> {
    let store = Store::open(&archive.root, cache);
    let (archive, withheld, mut warnings) = judge(archive, today, ledger, reopen, &store)?;
    warnings.extend(hosts::check_address(&archive.root, &archive.settings));
    let (collection, of_files) = media::prepare(archive, store)?;
    warnings.extend(of_files);
    Ok(Loaded { collection, withheld, warnings: diagnostic::fail_on_errors(warnings)? })
}

/// Asks the policy what is public. It makes no pictures: `store` only gives the hashes of files.
pub fn judge(
    archive: Archive,
    today: NaiveDate,
    ledger: Option<&Ledger>,
    reopen: &[Reopen],
    store: &Store,
) -> Result<(PublicArchive, Withheld, Vec<Diagnostic>)> {
    let (none, hash_of) = (Ledger::default(), |source: &Path| store.hash_of_file(source));
    let context = policy::Context { memory: ledger.unwrap_or(&none), reopen, hash_of: &hash_of };
    policy::apply(archive, today, &context)
}

/// Reads everything, and publishes nothing.
pub fn prepare(
    root: &Path,
    clock: Clock,
    asking: Option<Asking>,
    cache: Cache,
) -> Result<Prepared> {
    prepare_with(root, || clock, Options { asking, ..Options::default() }, cache, None)
}

/// Reads the archive. The day decides which embargoes have ended.
pub type Reader<'a> = &'a (dyn Fn(NaiveDate) -> Result<Archive> + Sync);

/// As [`prepare`], for a caller that has a quicker way to the archive than reading all of it.
pub fn prepare_preview(root: &Path, reader: Reader) -> Result<Prepared> {
    prepare_with(root, || Clock::new(None), Options::default(), Cache::Update, Some(reader))
}

fn prepare_build(root: &Path, options: Options) -> Result<Prepared> {
    prepare_with(root, || Clock::new(options.at), options, Cache::Update, None)
}

fn prepare_with(
    root: &Path,
    read_clock: impl Fn() -> Clock,
    options: Options,
    cache: Cache,
    reader: Option<Reader>,
) -> Result<Prepared> {
    let (started, reopen) = (read_clock(), Answer::reopenings(options.answers));
    let inquiry = options.asking.map(|asking| Inquiry::start(root, asking)).transpose()?;
    let read = |day| reader.map_or_else(|| Archive::load(root, day), |reader| reader(day));
    let today = started.now().day();
    let (archive, stored) = rayon::join(|| read(today), || Stored::read(root));
    let mut errors = Vec::new();
    let (Some(archive), Some(stored)) =
        (gather(archive, &mut errors)?, gather(stored, &mut errors)?)
    else {
        return Err(Error::Faults(diagnostic::fail_on_errors(errors)?));
    };
    let mut loaded = make_public(archive, today, stored.own(), &reopen, cache)?;
    let site = inquiry.map(|inquiry| inquiry.finish(&loaded.collection.settings)).transpose()?;
    let site = site.unwrap_or(SiteState::UNASKED);

    let comparison = clock::Comparison::new(started, site.time);
    if let Some(day) = comparison.earlier_day() {
        loaded = make_public(read(day)?, day, stored.own(), &reopen, cache)?;
    }
    // The clock is read again, because making pictures may have taken longer than `publish_delay`.
    let clock = comparison.later_clock(read_clock());

    let Loaded { collection, withheld, mut warnings } = loaded;
    let (mut reconciled, missing_upload) = stored.join(site.live, clock.now())?;
    if options.will_be_verified {
        reconciled.renew_at_once();
    }
    let confirmed = Answer::hazards(options.answers);
    if confirmed.contains(&Hazard::NeverUploaded) {
        reconciled.confirm_never_uploaded();
    }
    let (gone, still_online) =
        withdrawn::look_briefly(root, &collection.settings, &reconciled.withdrawn_paths());
    reconciled.mark_as_gone(&gone);
    warnings.extend([site.warning, missing_upload, still_online].into_iter().flatten());
    let wrong_clock = comparison.hazard(&collection);
    let (mut publication, mut hazards) =
        Publication::stamp(collection, reconciled, clock, &reopen)?;
    hazards.extend(wrong_clock);
    hazards.extend(copies::hazards(&publication, &withheld));
    hazards.retain(|(hazard, _)| !hazard.is_among(&confirmed));
    publication.ledger.closings.update(withheld.closings.clone(), clock.now());
    Ok(Prepared { publication, withheld, warnings, hazards })
}

impl Prepared {
    /// The warnings for a command that writes nothing. What would stop a build is among them.
    pub fn warnings_and_hazards(&self) -> Vec<Diagnostic> {
        let hazards = self.hazards.iter().map(|(_, hazard)| hazard.clone().into_warning());
        self.warnings.iter().cloned().chain(hazards).collect()
    }
}

/// Updates the ledger, then `public/` and `hosting/`.
pub fn run(root: &Path, options: Options) -> Result<Built> {
    let _lock = lock_for_build(root)?;
    write(root, options, prepare_build(root, options)?)
}

/// As [`run`], but if there are questions that `is_wanted` accepts, it writes nothing and returns
/// them, so that the caller can ask the keeper.
pub fn run_unless(
    root: &Path,
    options: Options,
    is_wanted: impl Fn(&Question) -> bool,
) -> Result<Outcome<Built>> {
    let _lock = lock_for_build(root)?;
    let prepared = prepare_build(root, options)?;
    let questions = Vec::from_iter(prepared.questions().into_iter().filter(is_wanted));
    let is_seen = options.seen.is_none_or(|seen| seen.covers(&prepared, options.answers));
    if questions.is_empty() && is_seen {
        write(root, options, prepared).map(Outcome::Done)
    } else {
        Ok(Outcome::Asks(questions, Box::new(prepared)))
    }
}

/// A damaged file in the cache is noticed only when it is copied to the site, as reading the
/// whole cache would slow every build. It is then made again, and the build is repeated.
fn write(root: &Path, options: Options, prepared: Prepared) -> Result<Built> {
    match write_once(root, prepared) {
        Err(Error::Io { .. }) if media::Store::open(root, Cache::Update).remove_damaged() => {
            let again = prepare_build(root, options)?;
            if options.seen.is_some_and(|seen| !seen.covers(&again, options.answers)) {
                let cause = "the archive changed during the build: publish again";
                return Err(Error::Failed(cause.to_owned()));
            }
            write_once(root, again)
        }
        result => result,
    }
}

fn write_once(root: &Path, prepared: Prepared) -> Result<Built> {
    let Prepared { mut publication, withheld, mut warnings, hazards } = prepared;
    if !hazards.is_empty() {
        // The warnings about the ledger tell what is wrong on the site, so they are shown even now.
        warnings.retain(|warning| warning.path.ends_with(ledger::FILE));
        warnings.extend(hazards.into_iter().map(|(_, error)| error));
        return Err(Error::Faults(diagnostic::fail_on_errors(warnings)?));
    }

    let first_time = FirstTime::of(&publication);
    let first_time = (first_time.items.len(), first_time.files.len());
    let mut staging = Staging::open(root)?;
    let (installed, ledger_text) = write_site(&publication, &staging, &mut warnings)?;
    warnings
        .extend(diagnostic::fail_on_errors(hosts::check_sizes(&publication, &staging.sizes()))?);
    installed.hosting.into_iter().for_each(|(name, text)| staging.put_hosting(name, text));

    // Harvesters must never be told anything that the ledger lacks. So the ledger and its copy are
    // both written before the endpoint switches to the new build.
    let save_ledger = |removed: &[&str]| {
        publication.note_removed(removed);
        let text = publication.ledger.with_private_lines(ledger_text);
        write::replace(&root.join(ledger::FILE), text.as_bytes())
    };
    let written = staging.commit(save_ledger, &[ledger::COPY.to_owned(), installed.root])?;
    publication.collection.prune_cache()?;
    Ok(Built { publication, withheld, first_time, warnings, written })
}

/// Goes through a build without writing, for the errors and warnings that only show on the way.
pub fn rehearse(publication: &Publication) -> Result<Vec<Diagnostic>> {
    let (mut sizes, mut warnings) = (Sizes::default(), Vec::new());
    write_site(publication, &sizes, &mut warnings)?;
    warnings.extend(hosts::check_sizes(publication, &sizes.list()));
    diagnostic::fail_on_errors(warnings)
}

fn write_site(
    publication: &Publication,
    sink: &dyn Sink,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(hosts::Installed, String)> {
    // The first file that is written to a path wins: the host's rules, then static/, and then the
    // catalogue.
    let installed = hosts::write(publication, sink)?;
    publication.collection.write_files(sink)?;
    warnings.extend(site::write(publication, sink)?);
    // The manifest's digest must not cover the ledger's copy. Confirming a datestamp changes that
    // copy, and the site should not look outdated because of it.
    hosts::finish(publication, sink)?;
    let ledger_text = publication.ledger.to_public_text();
    sink.put(ledger::COPY, ledger_text.as_bytes())?;
    Ok((installed, ledger_text))
}
