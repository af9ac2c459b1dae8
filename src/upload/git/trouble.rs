//! Tells from git's messages whether another try could help.

use crate::upload::{Failure, KEY_VARIABLE};

const NO_SIGN_IN: [&str; 6] = [
    "Authentication failed",
    "could not read Username",
    "could not read Password",
    "Permission denied (",
    "returned error: 401",
    "returned error: 403",
];
const NO_REPOSITORY: [&str; 3] =
    ["' not found", "Repository not found", "does not appear to be a git repository"];
/// Someone else moved the branch during the push. The next try looks at what they pushed.
const OVERTAKEN: [&str; 4] =
    ["stale info", "cannot lock ref", "incorrect old value", "already exists"];
/// Signs of a failure that another try would not cure.
const LASTING: [&str; 5] = [
    "[remote rejected]",
    "Host key verification failed",
    "certificate",
    "No space left",
    "unknown option",
];
/// The commands that may use the network. `cat-file` fetches the file that it is asked for.
const REMOTE: [&str; 4] = ["ls-remote", "fetch", "push", "cat-file"];

pub fn explain(command: &str, messages: &str) -> Failure {
    let is_progress = |line: &str| line.contains("% (") || line.contains(" objects: ");
    let lines = messages.lines().map(str::trim).filter(|it| !it.is_empty() && !is_progress(it));
    let said: String = lines.map(|line| format!("\n  {line}")).collect();
    let said = said.replace(|c: char| c.is_control() && c != '\n', "");
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    if says(&NO_SIGN_IN) {
        Failure::SignIn(format!(
            "git could not sign in, or may not write to the repository. For git+https://, put a \
             token in {KEY_VARIABLE}: GitHub does not take your account's password. For \
             git+ssh://, add your SSH key to the account. git said:{said}"
        ))
    } else if says(&NO_REPOSITORY) {
        Failure::Refused(format!(
            "there is no such repository, or you may not see it: create it, or correct `upload`. \
             git said:{said}"
        ))
    } else if REMOTE.contains(&command) && (says(&OVERTAKEN) || !says(&LASTING)) {
        Failure::Interrupted(format!("git {command} did not finish:{said}"))
    } else {
        Failure::Refused(format!("git {command} failed:{said}"))
    }
}
