//! Runs the system's git: in a scratch repository, apart from any of the user's, or in the
//! archive's own clone.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::trouble;
use crate::upload::sftp::answer_ssh_with;
use crate::upload::{Failure, KEY_VARIABLE, Secret};

/// These are set if oaigen is run from a git hook. They are removed, or they would point git at the
/// user's own repository.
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

/// These override the user's configuration, which still supplies the sign-in, proxy and
/// certificates.
const SETTINGS: [&str; 7] = [
    "core.longpaths=true",
    "protocol.version=2",
    "commit.gpgSign=false",
    "push.gpgSign=false",
    "push.followTags=false",
    // A minute without data counts as a lost connection.
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=60",
];
/// These apply only in the scratch repository. A clone must keep its hooks, as Git LFS uploads its
/// files from one.
const SCRATCH_SETTINGS: [&str; 5] = [
    "core.hooksPath=/dev/null",
    "core.ignoreCase=false",
    "gc.auto=0",
    "maintenance.auto=false",
    // This turns delta compression off, for which git would first download the old files.
    "pack.window=0",
];
/// Gives SSH the same timeout of a minute. It is not used if the user has set their own command for
/// SSH.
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

    /// Marks the commit as shallow, so that git treats it as having no parents. Our new commit is
    /// not its descendant, and git would normally push all its files again. Only in a shallow
    /// repository does it leave out those that the server's commit already has.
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
        // git's messages must be in English, as `trouble.rs` reads them. Its own prompt is off, as
        // it would ask for the password at each connection, where oaigen asks once.
        command.envs([("LC_ALL", "C"), ("GIT_TERMINAL_PROMPT", "0"), ("GIT_DEFAULT_HASH", "sha1")]);
        command.envs(self.token.iter().map(|token| (KEY_VARIABLE, token.expose())));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }
}

fn cannot_run(error: io::Error) -> Failure {
    Failure::Refused(format!("cannot prepare the upload with git: {error}"))
}
