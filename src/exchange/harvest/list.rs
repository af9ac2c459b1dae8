//! Follows one ListRecords list to its end, from wherever an earlier run stopped.

use std::path::PathBuf;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use super::saved;
use super::spool::Spool;
use crate::base::error::Error;
use crate::base::progress;
use crate::base::text::count;
use crate::model::oai::Datestamp;
use crate::remote::client::{Answer, Endpoint, LoopWatch, Trouble};
use crate::remote::response::{Response, Unreadable};

/// How often a broken page is asked for again. It often arrives whole the next time.
const MOST_REREADS: u32 = 2;

/// Why a list was not read to its end.
pub enum ListError {
    /// The repository failed, after so many pages had been saved.
    Stopped {
        cause: String,
        pages: usize,
    },
    Other(Error),
}

impl From<Error> for ListError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

type Result<T> = std::result::Result<T, ListError>;

pub struct List<'a> {
    endpoint: &'a Endpoint,
    set: Option<&'a str>,
    prefix: &'a str,
    spool: &'a Spool,
    /// Takes each page, with the file that holds it.
    sender: SyncSender<(Response, PathBuf)>,
    watch: LoopWatch,
    pages: usize,
    /// The resumptionToken for the next page.
    token: Option<String>,
    /// The token is from an earlier run.
    is_token_old: bool,
    /// Against the protocol, the repository wants the format named beside each token.
    repeats_prefix: bool,
}

impl<'a> List<'a> {
    pub fn new(
        endpoint: &'a Endpoint,
        set: Option<&'a str>,
        prefix: &'a str,
        spool: &'a Spool,
        sender: SyncSender<(Response, PathBuf)>,
    ) -> Self {
        Self {
            endpoint,
            set,
            prefix,
            spool,
            sender,
            watch: LoopWatch::default(),
            pages: 0,
            token: None,
            is_token_old: false,
            repeats_prefix: false,
        }
    }

    pub fn read(mut self) -> Result<()> {
        let began = self.replay()?;
        let is_resumed = self.pages > 0;
        if is_resumed {
            progress::notice(&format!(
                "Resuming after {} fetched before.",
                count(self.pages, "page")
            ));
        }
        self.is_token_old = is_resumed;
        let is_done = is_resumed && self.token.is_none();
        if !is_done && !self.follow(None)? {
            progress::notice("The repository has forgotten its token, so the list is read anew.");
            self.spool.discard_from(1)?;
            (self.pages, self.token, self.watch) = (0, None, LoopWatch::default());
            return self.follow_to_end(None);
        }
        if is_resumed {
            // The saved pages may be old, so the records that have changed since are asked for too.
            // The request starts a day early, because repositories often give their local time as
            // UTC.
            let day = began.and_then(|time| time.day().pred_opt()).map(|day| day.to_string());
            self.watch = LoopWatch::default();
            self.follow_to_end(day.as_deref())?;
        }
        Ok(())
    }

    /// Passes on the pages that are on disk, and returns when the first was sent.
    fn replay(&mut self) -> Result<Option<Datestamp>> {
        let mut began = None;
        while self.pages == 0 || self.token.is_some() {
            let path = self.spool.page(self.pages + 1);
            let bytes = path.exists().then(|| saved::bytes(&path)).transpose()?;
            let Some(page) = bytes.and_then(|bytes| Response::read(&bytes).ok()) else { break };
            began = began.or(page.date);
            // These pages were checked for loops when they arrived. The watch must still see them,
            // to notice a later page that repeats one.
            let _ = self.watch.see(&page);
            self.pass_on(page, path);
        }
        self.spool.discard_from(self.pages + 1)?;
        Ok(began)
    }

    fn follow_to_end(&mut self, from: Option<&str>) -> Result<()> {
        match self.follow(from)? {
            true => Ok(()),
            false => Err(self.stop("the repository refuses its own resumptionToken")),
        }
    }

    /// Goes on from the token, or else from the start. False if a token is refused.
    fn follow(&mut self, from: Option<&str>) -> Result<bool> {
        loop {
            let Answer { reply, response: page } = self.next_page(from)?;
            // Some repositories end a list with `noRecordsMatch`. But any error in answer to an
            // earlier run's token may mean that the token has expired.
            let is_lost = std::mem::take(&mut self.is_token_old) && !page.errors.is_empty();
            if self.token.is_some() && (is_lost || page.has_error("badResumptionToken")) {
                return Ok(false);
            } else if let Some(error) = page.refusal() {
                return Err(self.stop(&format!("the repository answers {error}")));
            } else if page.errors.is_empty() && page.verb != "ListRecords" {
                return Err(self.stop("the repository does not answer with ListRecords"));
            }
            if let Err(how) = self.watch.see(&page) {
                return Err(self.stop(&format!("the list goes round in a loop: {how}")));
            }
            let path = self.spool.page(self.pages + 1);
            self.spool.keep(&path, &reply.body)?;
            self.pass_on(page, path);
            if self.token.is_none() {
                return Ok(true);
            }
        }
    }

    fn pass_on(&mut self, page: Response, path: PathBuf) {
        self.pages += 1;
        self.token.clone_from(&page.token);
        // The receiver outlives this thread.
        let _ = self.sender.send((page, path));
    }

    /// If a token gives an error, this tries once more with `metadataPrefix` beside it, as some
    /// repositories require.
    fn next_page(&mut self, from: Option<&str>) -> Result<Answer> {
        let answer = self.ask(from)?;
        if answer.response.errors.is_empty() || self.token.is_none() || self.repeats_prefix {
            return Ok(answer);
        }
        self.repeats_prefix = true;
        let second = self.ask(from).ok().filter(|second| second.response.errors.is_empty());
        self.repeats_prefix = second.is_some();
        Ok(second.unwrap_or(answer))
    }

    fn ask(&self, from: Option<&str>) -> Result<Answer> {
        let mut arguments = vec![("verb", "ListRecords")];
        if let Some(token) = &self.token {
            arguments.push(("resumptionToken", token));
            arguments.extend(self.repeats_prefix.then_some(("metadataPrefix", self.prefix)));
        } else {
            arguments.push(("metadataPrefix", self.prefix));
            arguments.extend(self.set.map(|set| ("set", set)));
            arguments.extend(from.map(|day| ("from", day)));
        }
        let mut answer = self.endpoint.get(&arguments);
        for reread in 1..=MOST_REREADS {
            if matches!(answer, Err(Trouble::Unreadable(..))) {
                std::thread::sleep(Duration::from_millis(500) * reread);
                answer = self.endpoint.get(&arguments);
            }
        }
        answer.or_else(|trouble| {
            let mut cause = format!("{}: {trouble}", self.endpoint.url(&arguments));
            if let Trouble::Unreadable(reply, Unreadable::Broken(..)) = &trouble {
                let (broken, page) =
                    (self.spool.folder.join("broken.txt"), self.spool.page(self.pages + 1));
                self.spool.keep(&broken, &reply.body)?;
                let (broken, page) = (broken.display(), page.display());
                cause += &format!(
                    ".\nIf it always arrives broken, fix {broken} and rename it to {page}"
                );
            } else if let Some(wait) = trouble.reply().and_then(|reply| reply.retry_after()) {
                cause += &format!(", and asks for a wait of {}", humantime::format_duration(wait));
            }
            Err(self.stop(&cause))
        })
    }

    fn stop(&self, cause: &str) -> ListError {
        ListError::Stopped { cause: cause.to_owned(), pages: self.pages }
    }
}
