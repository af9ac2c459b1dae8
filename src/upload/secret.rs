//! The password or private key for a server.

use std::sync::Mutex;

use crate::base::mutex;

/// The environment variable that holds a password, or the text of a private key.
pub const KEY_VARIABLE: &str = "OAIGEN_UPLOAD_KEY";

/// A password, token or private key. It has neither `Debug` nor `Display`, so it cannot get into a
/// message by accident.
#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// A line break at either end comes from pasting, and is left out.
    pub fn new(text: &str) -> Self {
        Self(text.trim_matches(['\r', '\n']).to_owned())
    }

    pub fn from_environment() -> Option<Self> {
        let secret = Self::new(&std::env::var(KEY_VARIABLE).ok()?);
        (!secret.0.is_empty()).then_some(secret)
    }

    pub fn is_private_key(&self) -> bool {
        self.0.contains("PRIVATE KEY-----")
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

type Ask<'a> = &'a (dyn Fn(&str) -> Option<Secret> + Sync);
/// Asks whether to trust a server, given its name and the fingerprint of its key.
type AskToTrust<'a> = &'a (dyn Fn(&str, &str) -> bool + Sync);

/// Gives a server its secret, and remembers an answer for later connections.
pub struct Credentials<'a> {
    known: Mutex<Option<Secret>>,
    ask: Ask<'a>,
    ask_to_trust: Option<AskToTrust<'a>>,
}

impl<'a> Credentials<'a> {
    /// `ask` is given a prompt, such as `Password for me@example.org`. It returns `None` if there
    /// is nobody to ask.
    pub fn new(known: Option<Secret>, ask: Ask<'a>) -> Self {
        Self { known: Mutex::new(known), ask, ask_to_trust: None }
    }

    /// For a keeper who answers in the editor. No program may then ask anything on the terminal.
    /// The keeper can paste a private key, and is asked before a new SSH server is trusted.
    pub fn without_terminal(self, ask_to_trust: AskToTrust<'a>) -> Self {
        Self { ask_to_trust: Some(ask_to_trust), ..self }
    }

    pub fn has_terminal(&self) -> bool {
        self.ask_to_trust.is_none()
    }

    /// On a terminal a new server is trusted, and its key is shown afterwards.
    pub fn trusts(&self, host: &str, fingerprint: &str) -> bool {
        self.ask_to_trust.is_none_or(|ask| ask(host, fingerprint))
    }

    /// The secret that was given beforehand or typed earlier. Nobody is asked.
    pub fn known(&self) -> Option<Secret> {
        mutex::lock(&self.known).clone()
    }

    /// The known secret, or else the keeper's answer. Call it only once a server needs one.
    pub fn get_or_ask(&self, prompt: &str) -> Option<Secret> {
        let mut known = mutex::lock(&self.known);
        if known.is_none() {
            *known = (self.ask)(prompt);
        }
        known.clone()
    }
}
