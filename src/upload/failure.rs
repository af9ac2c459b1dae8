//! Why an upload stopped.

use crate::base::error::Error;

/// Each text gives the cause and, if there is one, the remedy. None holds a secret.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The connection was lost, stalled or could not be made. Only this failure is worth another
    /// try.
    #[error("{0}")]
    Interrupted(String),
    /// The server did not accept the password or key, or needs one and none was given.
    #[error("{0}")]
    SignIn(String),
    /// The server takes no password, and accepted none of the user's own keys.
    #[error("{0}")]
    NeedsKey(String),
    /// Another try would end the same way: a full disk, a missing folder, a changed server key.
    #[error("{0}")]
    Refused(String),
    /// Going on would harm something that is on the server, such as a colleague's newer upload.
    #[error("{0}")]
    Conflict(String),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Conflict(text) => Self::Failed(text),
            other => Self::Outside(other.to_string()),
        }
    }
}
