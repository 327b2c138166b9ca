//! What Git knows of the tracker. Git is kept from writing, fetching, and running the repository's
//! own commands.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use rei_checker_support::deadline::Deadline;
use walkdir::{DirEntry, WalkDir};

use super::tracker::FOLDER;
use crate::Folder;

const POLL: Duration = Duration::from_millis(2);
/// The parts of `.git` that these commands never read. Many people link their hooks from elsewhere.
const UNREAD: [&str; 8] = [
    "branches",
    "description",
    "hooks",
    "lfs",
    "logs",
    "modules",
    "rr-cache",
    "worktrees",
];
/// These name another repository to read.
const REDIRECTIONS: [&str; 2] = ["commondir", "objects/info/alternates"];

#[derive(Default)]
pub(super) struct Repository {
    /// Each commit's hash and subject, the newest first.
    pub(super) commits: Vec<(String, String)>,
    pub(super) in_index: HashSet<String>,
    pub(super) in_head: HashSet<String>,
    /// The two letters of `git status`, for each file that is not clean.
    pub(super) statuses: HashMap<String, (char, char)>,
}

impl Repository {
    /// Only a repository within the project counts: any other is outside what may be read.
    pub(super) fn read(root: &Folder, deadline: &Deadline) -> io::Result<Option<Self>> {
        if !has_own_repository(root, deadline) {
            return Ok(None);
        }
        let mut git = Git {
            root,
            deadline,
            settings: vec![
                ("core.fsmonitor".into(), "false"),
                ("log.showSignature".into(), "false"),
                ("protocol.allow".into(), "never"),
            ],
        };
        // `status` would pass files through the commands that these name.
        for name in git.records(&["config", "-z", "--name-only", "--list"])? {
            if name.starts_with("filter.") {
                git.settings.push((name, ""));
            }
        }
        let mut repository = Self {
            in_index: HashSet::from_iter(git.records(&["ls-files", "-z", "--", FOLDER])?),
            ..Self::default()
        };
        let status = "status -z --porcelain --no-renames --untracked-files=all --ignored \
            --ignore-submodules=all --";
        for record in git.records(&Vec::from_iter(status.split(' ').chain([FOLDER])))? {
            let mut letters = record.chars();
            if let (Some(index), Some(work), Some(' ')) =
                (letters.next(), letters.next(), letters.next())
            {
                repository.statuses.insert(letters.collect(), (index, work));
            }
        }
        // A new repository has no HEAD yet.
        for record in git.records(&[
            "log",
            "-z",
            "--format=%H %s",
            "--ignore-missing",
            "HEAD",
            "--",
        ])? {
            let (hash, subject) = record.split_once(' ').unwrap_or((&record, ""));
            repository.commits.push((hash.into(), subject.into()));
        }
        if !repository.commits.is_empty() {
            let files = git.records(&["ls-tree", "-rz", "--name-only", "HEAD", "--", FOLDER])?;
            repository.in_head.extend(files);
        }
        Ok(Some(repository))
    }
}

fn has_own_repository(root: &Folder, deadline: &Deadline) -> bool {
    let Ok(git) = root.resolve(&root.path().join(".git")) else {
        return false;
    };
    let redirects = REDIRECTIONS.iter().any(|name| git.join(name).exists());
    let is_read = |entry: &DirEntry| {
        entry.depth() != 1 || !UNREAD.iter().any(|name| entry.file_name() == *name)
    };
    let leads_out =
        |entry: DirEntry| entry.path_is_symlink() && root.resolve(entry.path()).is_err();
    // The walk's errors are broken links, loops and folders that Git cannot list either.
    let entries = WalkDir::new(&git).follow_links(true).into_iter();
    let mut entries = entries.filter_entry(is_read).flatten();
    git.is_dir() && !redirects && !entries.any(|entry| leads_out(entry) || deadline.has_passed())
}

struct Git<'a> {
    root: &'a Folder,
    deadline: &'a Deadline,
    settings: Vec<(String, &'static str)>,
}

impl Git<'_> {
    fn command(&self) -> Command {
        let mut command = Command::new("git");
        // Within a Git hook, these would name another index or repository.
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"GIT_") {
                command.env_remove(name);
            }
        }
        command
            .current_dir(self.root.path())
            .envs([("GIT_DIR", ".git"), ("GIT_WORK_TREE", ".")])
            .envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1")])
            .env("GIT_CONFIG_COUNT", self.settings.len().to_string());
        for (place, (name, value)) in self.settings.iter().enumerate() {
            command.env(format!("GIT_CONFIG_KEY_{place}"), name);
            command.env(format!("GIT_CONFIG_VALUE_{place}"), value);
        }
        command
    }

    /// The output's records, which end in NUL.
    fn records(&self, arguments: &[&str]) -> io::Result<Vec<String>> {
        let mut output = tempfile::tempfile()?;
        let mut command = self.command();
        command.args(arguments).stdout(output.try_clone()?);
        let mut child = command.stdin(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if self.deadline.has_passed() => child.kill()?,
                None => {}
            }
            std::thread::sleep(POLL);
        };
        if !status.success() {
            let name = arguments.first().unwrap_or(&"");
            return Err(io::Error::other(format!(
                "`git {name}` ended with {status}"
            )));
        }
        let mut bytes = Vec::new();
        output.rewind()?;
        output.read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(text.split_terminator('\0').map(String::from).collect())
    }
}
