//! The background job that publishes. Only one runs at a time, and it can report progress and ask
//! the user questions.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use serde::Serialize;

use super::review::Review;
use crate::base::error::{Error, Result};
use crate::editor::{Editor, lock, run_slow_work};
use crate::upload::Secret;

#[derive(Default)]
pub struct Job {
    pub state: Mutex<State>,
    /// The password that last worked, after the destination that it is for. It is never written to
    /// a file or a page.
    pub secret: Mutex<Option<(String, Secret)>>,
}

#[derive(Default)]
pub struct State {
    pub is_running: bool,
    pub progress: Progress,
    pub end: Option<End>,
    /// Until the outcome has been shown, the Publish screen redirects to it, so that a failure is
    /// not missed.
    pub is_end_shown: bool,
    replies: Option<Sender<Reply>>,
}

/// All that the page shows of a job.
#[derive(Default, Serialize)]
pub struct Progress {
    pub task: &'static str,
    pub step: &'static str,
    pub bytes_sent: u64,
    pub bytes_to_send: u64,
    pub notes: Vec<String>,
    pub prompt: Option<Prompt>,
    /// What the build has written, once it has.
    pub public_folder: Option<String>,
    pub hosting_folder: Option<String>,
    pub hosting_step: Option<&'static str>,
    pub is_hosting_new: bool,
    pub to_switch_on: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Prompt {
    Secret { label: String },
    Trust { host: String, fingerprint: String },
}

pub enum Reply {
    Secret(Secret),
    Trust,
    Cancel,
}

pub enum End {
    /// `outcome` is the last part of `publish_end_…` in the language file.
    Done {
        outcome: &'static str,
        details: serde_json::Value,
    },
    /// Nothing was built, because the build found changes or questions that the page had not shown.
    ShowAgain {
        review: Arc<Review>,
        reason: &'static str,
    },
    /// The git clone has changed since the page was shown, so nothing was committed.
    Stale,
    Failed(Error),
}

impl State {
    pub fn should_be_shown(&self) -> bool {
        self.is_running || self.end.is_some() && !self.is_end_shown
    }
}

impl Job {
    /// Does nothing if a job is running, as after a double click.
    pub fn start(
        editor: &Editor,
        task: &'static str,
        work: impl FnOnce(&Self) -> Result<End> + Send + 'static,
    ) {
        let (editor, job) = (editor.clone(), editor.state::<Self>());
        let reviews = editor.state::<super::Reviews>();
        let mut state = lock(&job.state);
        if state.is_running {
            return;
        }
        let progress = Progress { task, step: task, ..Progress::default() };
        *state = State { is_running: true, progress, ..State::default() };
        drop(state);
        std::thread::spawn(move || {
            let end = run_slow_work(|| work(&job)).unwrap_or_else(End::Failed);
            editor.mark_changed();
            reviews.expire();
            let mut state = lock(&job.state);
            (state.is_running, state.end) = (false, Some(end));
        });
    }

    pub fn update(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut lock(&self.state).progress);
    }

    /// Waits until the keeper has answered on the page.
    pub fn ask(&self, prompt: Prompt) -> Reply {
        let (sender, replies) = mpsc::channel();
        let mut state = lock(&self.state);
        (state.progress.prompt, state.replies) = (Some(prompt), Some(sender));
        drop(state);
        replies.recv().unwrap_or(Reply::Cancel)
    }

    /// `read` is given the open prompt, and returns `None` if the form was for another.
    pub fn reply(&self, read: impl FnOnce(&Prompt) -> Option<Reply>) {
        let mut state = lock(&self.state);
        let Some(reply) = state.progress.prompt.as_ref().and_then(read) else { return };
        state.progress.prompt = None;
        if let Some(sender) = state.replies.take() {
            _ = sender.send(reply);
        }
    }
}
