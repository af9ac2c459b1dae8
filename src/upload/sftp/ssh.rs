//! Runs the system's `ssh`, which brings the user's keys, agent and configuration.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::known_keys::{self, KnownKeys};
use crate::model::settings::Account;
use crate::upload::{Failure, KEY_VARIABLE, Secret};

/// Set only for ssh, which passes it on when it runs oaigen to ask for the password.
const PASSWORD_VARIABLE: &str = "OAIGEN_PASSWORD_FOR_SSH";

const OPTIONS: [&str; 10] = [
    "Compression=yes",
    "LogLevel=ERROR",
    "FingerprintHash=sha256",
    // A connection that is shared with another ssh would skip the check of the server's key.
    "ControlPath=none",
    // The rest undoes what a user may have set up for working in a shell on this server.
    "ClearAllForwardings=yes",
    "ForwardAgent=no",
    "ForwardX11=no",
    "PermitLocalCommand=no",
    "RemoteCommand=none",
    "RequestTTY=no",
];

/// The password to print, if ssh has started this process to ask for it.
pub fn password_for_ssh() -> Option<String> {
    std::env::var(PASSWORD_VARIABLE).ok()
}

/// A running ssh, which ends when this is dropped.
pub struct Ssh {
    child: Child,
    messages: File,
    private_key: Option<NamedTempFile>,
    account: Account,
    has_secret: bool,
}

impl Ssh {
    /// With no secret, ssh tries the user's keys and agent, and asks nothing.
    pub fn start(
        account: &Account,
        secret: Option<&Secret>,
        keys: &KnownKeys,
        scratch: &Path,
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = Command::new(which::which("ssh").map_err(|_| not_installed())?);
        // ssh runs in the scratch folder and gets relative paths, because it treats spaces and % in
        // a path specially.
        command.current_dir(scratch).env_remove(KEY_VARIABLE);
        command.args(OPTIONS.map(|option| format!("-o{option}")));
        command.args(keys.ssh_options().map(|option| format!("-o{option}")));
        let mut private_key = None;
        match secret {
            None => _ = command.arg("-oBatchMode=yes"),
            Some(key) if key.is_private_key() => {
                private_key = Some(use_key(&mut command, key, scratch)?)
            }
            Some(password) => use_password(&mut command, password)?,
        }
        if account.port != 22 {
            command.arg(format!("-p{}", account.port));
        }
        command.args(["-l", &account.user, "-s", "--", &account.host, "sftp"]);
        let messages = tempfile::tempfile()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(messages.try_clone()?);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (account, has_secret) = (account.clone(), secret.is_some());
        let ssh = Self { child, messages, private_key, account, has_secret };
        let (input, output) = pipes.ok_or(ErrorKind::BrokenPipe)?;
        Ok((ssh, input, output))
    }

    pub fn host(&self) -> &str {
        &self.account.host
    }

    pub fn remove_private_key(&mut self) {
        self.private_key = None;
    }

    /// Why ssh has closed its output.
    pub fn failure(&mut self) -> Failure {
        let (said, account) = (self.last_words(), &self.account);
        let has = |text| said.contains(text);
        let line = said.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let detail =
            if line.is_empty() { String::new() } else { format!(" ({})", printable(line)) };
        let host = &account.host;
        if has("Host key verification failed") {
            known_keys::changed(host, &said)
        } else if has("Permission denied (") || has("Too many authentication failures") {
            self.sign_in_failure(line)
        } else if has("subsystem request failed") {
            Failure::Refused(format!("{host} offers no SFTP: ask your provider to switch it on"))
        } else if has("Unable to negotiate") || has("bad configuration options") {
            Failure::Refused(format!("ssh cannot connect to {host}{detail}"))
        } else {
            Failure::Interrupted(format!("the connection to {host} failed{detail}"))
        }
    }

    fn sign_in_failure(&self, last_line: &str) -> Failure {
        let account = &self.account;
        if self.private_key.is_some() {
            Failure::SignIn(format!(
                "the private key in {KEY_VARIABLE} was not accepted for {account}: check the user \
                 name, that the key is whole and has no passphrase, and that the server has its \
                 public half"
            ))
        } else if last_line.contains("(publickey)") {
            Failure::NeedsKey(format!(
                "{account} can sign in only with a key, and none was accepted: add yours to the \
                 agent with ssh-add, or put its text in {KEY_VARIABLE}"
            ))
        } else if self.has_secret {
            Failure::SignIn(format!(
                "the password for {account} was not accepted: check it and the user name"
            ))
        } else {
            Failure::SignIn(format!(
                "{account} needs a password or a key: run oaigen in a terminal, where it asks for \
                 the password, or set {KEY_VARIABLE}"
            ))
        }
    }

    /// ssh may close its output a moment before it says why.
    fn last_words(&mut self) -> String {
        let deadline = Instant::now() + Duration::from_secs(2);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(5));
        }
        let mut said = Vec::new();
        _ = self.messages.rewind().and_then(|()| self.messages.read_to_end(&mut said));
        String::from_utf8_lossy(&said).into_owned()
    }
}

impl Drop for Ssh {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Removes control characters, with which a server's message could control the terminal.
pub fn printable(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

fn not_installed() -> io::Error {
    io::Error::other(
        "it is not installed. On Windows, add OpenSSH Client under Optional features in Settings; \
         on Linux, install the package openssh-client",
    )
}

/// ssh reads a key only from a file. Nobody else can read this one, and it is soon removed.
fn use_key(command: &mut Command, key: &Secret, scratch: &Path) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new().prefix("key").rand_bytes(0).tempfile_in(scratch)?;
    writeln!(file, "{}", key.expose().trim().replace('\r', ""))?;
    command.args(["-oBatchMode=yes", "-oIdentitiesOnly=yes", "-ikey"]);
    Ok(file)
}

/// ssh takes a password only from a terminal or from a program, so oaigen is that program.
fn use_password(command: &mut Command, password: &Secret) -> io::Result<()> {
    command.args(["-oBatchMode=no", "-oNumberOfPasswordPrompts=1"]);
    command.arg("-oPreferredAuthentications=password,keyboard-interactive");
    answer_ssh_with(command, password.expose())
}

/// Gives this answer to whatever ssh would have asked on the terminal.
pub fn answer_ssh_with(command: &mut Command, answer: &str) -> io::Result<()> {
    command.env("SSH_ASKPASS", std::env::current_exe()?).env("SSH_ASKPASS_REQUIRE", "force");
    // Before version 8.4, as in Windows 10, ssh runs the program only if DISPLAY is set.
    command.env("DISPLAY", ":0").env(PASSWORD_VARIABLE, answer);
    Ok(())
}
