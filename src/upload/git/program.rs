//! Runs the system's git: in a scratch repository, apart from any of the user's, or in the
//! archive's own clone.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::trouble;
use crate::upload::sftp::answer_ssh_with;
use crate::upload::{Failure, KEY_VARIABLE, Secret};

/// A hook that runs oaigen has these set, and they would lead git to the user's own repository.
const LOCAL_VARIABLES: [&str; 9] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
    "GIT_NO_LAZY_FETCH",
];

/// These outweigh the user's configuration, which still gives the sign-in, proxy and certificates.
const SETTINGS: [&str; 7] = [
    "core.longpaths=true",
    "protocol.version=2",
    "commit.gpgSign=false",
    "push.gpgSign=false",
    "push.followTags=false",
    // A minute without data counts as a cut.
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=60",
];
/// A clone keeps its hooks, as Git LFS sends its files from one.
const SCRATCH_SETTINGS: [&str; 5] = [
    "core.hooksPath=/dev/null",
    "core.ignoreCase=false",
    "gc.auto=0",
    "maintenance.auto=false",
    // To look for differences from the old files, git would first download them.
    "pack.window=0",
];
/// The same minute for SSH, unless the user has told git how to run it.
const SSH: &str = "core.sshCommand=ssh -o ConnectTimeout=60 -o ServerAliveInterval=20";

pub struct Git {
    program: PathBuf,
    /// `None` in the archive's own clone.
    scratch: Option<TempDir>,
    /// The archive's folder, in which git runs.
    root: PathBuf,
    pub settings: Vec<String>,
    token: Option<Secret>,
    /// What ssh is told if it asks anything. With `None` it asks on the terminal.
    pub answer_for_ssh: Option<String>,
}

impl Git {
    /// An empty repository whose `origin` is at this address.
    pub fn new(address: &str, root: &Path) -> Result<Self, Failure> {
        let mut git = Self::find(root)?;
        git.scratch = Some(TempDir::with_prefix("oaigen-git-").map_err(cannot_run)?);
        git.settings.extend(SCRATCH_SETTINGS.map(String::from));
        git.run(&["init", "--bare", "--quiet", "--template="])?;
        git.run(&["config", "remote.origin.url", address])?;
        Ok(git.with_ssh_timeouts())
    }

    /// The repository that the archive's folder is a clone of.
    pub fn in_clone(root: &Path) -> Result<Self, Failure> {
        Ok(Self::find(root)?.with_ssh_timeouts())
    }

    fn find(root: &Path) -> Result<Self, Failure> {
        let program = which::which("git").map_err(|_| {
            Failure::Refused("this upload needs git: install it from https://git-scm.com/".into())
        })?;
        let (root, settings) = (root.to_owned(), SETTINGS.map(String::from).to_vec());
        Ok(Self { program, scratch: None, root, settings, token: None, answer_for_ssh: None })
    }

    fn with_ssh_timeouts(mut self) -> Self {
        let has_own_ssh = std::env::var_os("GIT_SSH").is_some()
            || self.run(&["config", "core.sshCommand"]).is_ok();
        self.settings.extend((!has_own_ssh).then(|| SSH.to_owned()));
        self
    }

    /// Gives git the token through the environment, and for this server only. The user's own
    /// helpers are switched off, as they would store it.
    pub fn use_token(&mut self, server: &str, token: Secret) {
        let answer = format!(r#"printf 'username=oaigen\npassword=%s\n' "${KEY_VARIABLE}""#);
        self.settings.push("credential.helper=".to_owned());
        self.settings.push(format!("credential.{server}.helper=!f() {{ {answer}; }}; f"));
        self.token = Some(token);
    }

    /// Makes git treat the commit as if it had no parents. Only in a repository that has such a
    /// commit does a push leave out the files that an unrelated commit on the server has.
    pub fn cut_history_at(&self, commit: &str) -> Result<(), Failure> {
        let Some(scratch) = &self.scratch else { unreachable!("a clone's history is never cut") };
        std::fs::write(scratch.path().join("shallow"), format!("{commit}\n")).map_err(cannot_run)
    }

    /// What git says in the archive's own repository, if it has one.
    pub fn read_archives_repository(&self, arguments: &[&str]) -> Option<String> {
        let output = self.plain_command().args(arguments).output().ok()?;
        Some(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    pub fn run(&self, arguments: &[&str]) -> Result<String, Failure> {
        self.feed(arguments, |_| Ok(()))
    }

    pub fn feed(
        &self,
        arguments: &[&str],
        input: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send,
    ) -> Result<String, Failure> {
        self.converse(arguments, input, |_| ())
    }

    /// `watch` is given each line of git's progress and messages.
    pub fn watch(&self, arguments: &[&str], watch: impl FnMut(&str)) -> Result<String, Failure> {
        self.converse(arguments, |_| Ok(()), watch)
    }

    fn converse(
        &self,
        arguments: &[&str],
        input: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send,
        mut watch: impl FnMut(&str),
    ) -> Result<String, Failure> {
        let child = self.command().and_then(|mut command| command.args(arguments).spawn());
        let mut child = child.map_err(cannot_run)?;
        let (Some(stdin), Some(mut stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let (mut output, mut messages) = (Vec::new(), String::new());
        let (written, read) = std::thread::scope(|scope| {
            let writer = scope.spawn(|| {
                let mut stdin = BufWriter::new(stdin);
                input(&mut stdin).and_then(|()| stdin.flush())
            });
            let reader = scope.spawn(|| stdout.read_to_end(&mut output));
            for part in BufReader::new(stderr).split(b'\r').map_while(Result::ok) {
                let part = String::from_utf8_lossy(&part);
                part.lines().for_each(&mut watch);
                messages.extend([&part, "\n"]);
            }
            (writer.join().expect("writing does not panic"), reader.join().expect("nor reading"))
        });
        let status = child.wait().map_err(cannot_run)?;
        match written.and(read) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_run(error)),
            _ if status.success() => Ok(String::from_utf8_lossy(&output).into_owned()),
            _ => {
                let token = self.token.as_ref().map(Secret::expose);
                let hidden = token.map(|token| messages.replace(token, "***"));
                Err(trouble::explain(arguments[0], &hidden.unwrap_or(messages)))
            }
        }
    }

    fn plain_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        LOCAL_VARIABLES.iter().for_each(|name| _ = command.env_remove(name));
        command.env_remove(KEY_VARIABLE).current_dir(&self.root);
        command
    }

    fn command(&self) -> io::Result<Command> {
        let mut command = self.plain_command();
        command.args(self.settings.iter().flat_map(|setting| ["-c", setting]));
        match &self.scratch {
            Some(scratch) => command.env("GIT_DIR", scratch.path()),
            // Merely to look at the clone must not write to it.
            None => command.env("GIT_OPTIONAL_LOCKS", "0"),
        };
        if let Some(answer) = &self.answer_for_ssh {
            answer_ssh_with(&mut command, answer)?;
            // Otherwise git would take the same answer as its own password.
            command.args(["-c", "core.askPass="]);
        }
        // Its messages are read in English. It would ask for a password at each connection, so
        // oaigen asks once in its place.
        command.envs([("LC_ALL", "C"), ("GIT_TERMINAL_PROMPT", "0"), ("GIT_DEFAULT_HASH", "sha1")]);
        command.envs(self.token.iter().map(|token| (KEY_VARIABLE, token.expose())));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }
}

fn cannot_run(error: io::Error) -> Failure {
    Failure::Refused(format!("cannot prepare the upload with git: {error}"))
}
