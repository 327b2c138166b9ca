//! The tracker's files and tasks. One faulty task fails every call, so that no list is partial.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rei_checker_support::deadline::Deadline;

use super::task::{Task, slug};
use crate::error::check_deadline;
use crate::{Code, Error, Folder};

pub(super) const FOLDER: &str = "tareas";
pub(super) const MAX_TEXT_MIB: u64 = 2;
const MAX_TOTAL_MIB: u64 = 256;
pub(super) const DOCUMENT: &str = "TAREA.md";
/// The files that may lie beside the tasks' folders, besides hidden ones.
const AUXILIARY: [&str; 3] = ["README.md", "README", "etiquetas"];
/// Files with no extension count as text too.
const TEXT_EXTENSIONS: &str = "bash c cfg conf cpp css csv go h hpp htm html ini java js json log \
    md oracle py rs rst sh sql toml ts tsv txt xml yaml yml";

#[derive(Debug, PartialEq)]
pub(super) struct Item {
    pub(super) path: PathBuf,
    /// Its path within the project.
    pub(super) name: String,
    pub(super) kind: walkdir::FileType,
    pub(super) size: u64,
    modified: Option<SystemTime>,
}

/// The entry of `tareas/` that a path is, or is within, and the path from there.
pub(super) fn top(name: &str) -> (&str, &str) {
    let within = name.get(FOLDER.len() + 1..).unwrap_or_default();
    within.split_once('/').unwrap_or((within, ""))
}

/// The id of the task that a path belongs to, or nothing.
pub(super) fn task_id(name: &str) -> &str {
    let (top, _) = top(name);
    slug(top).map_or("", |_| top)
}

impl Item {
    pub(super) fn extension(&self) -> Option<String> {
        let extension = self.path.extension()?;
        Some(extension.to_string_lossy().to_lowercase())
    }

    pub(super) fn is_named_as_text(&self) -> bool {
        let is_text = |extension: String| TEXT_EXTENSIONS.split(' ').any(|it| it == extension);
        self.extension().is_none_or(is_text)
    }
}

pub(super) struct Tracker<'a> {
    pub(super) root: &'a Folder,
    pub(super) deadline: &'a Deadline,
    /// Files, links and folders, in the order of their names.
    pub(super) items: Vec<Item>,
    /// In the order of their ids.
    pub(super) tasks: Vec<Task>,
}

impl<'a> Tracker<'a> {
    /// Answers from the tracker, unless it changes meanwhile.
    pub(super) fn consult<T>(
        root: &'a Folder,
        deadline: &'a Deadline,
        answer: impl FnOnce(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !root.has(FOLDER) {
            return Err(Code::NoTracker.because(format_args!("{root} has no folder `{FOLDER}`")));
        }
        let mut tracker = Self {
            root,
            deadline,
            items: items(root).map_err(|cause| Code::InvalidTracker.in_file(FOLDER, cause))?,
            tasks: Vec::new(),
        };
        let answer = tracker.read_tasks().and_then(|()| answer(&tracker));
        match items(root).is_ok_and(|again| again == tracker.items) {
            true => answer,
            false => Err(Code::ProjectChanged.because("a task changed during the call; try again")),
        }
    }

    /// Refuses to read more than an answer should hold. A file past its own limit is never read.
    pub(super) fn check_total(&self, is_read: impl Fn(&Item) -> bool) -> Result<(), Error> {
        let items = self.items.iter().filter(|item| item.kind.is_file());
        let sizes = items.filter(|item| is_read(item)).map(|item| item.size);
        let total: u64 = sizes.filter(|size| *size <= MAX_TEXT_MIB << 20).sum();
        if total > MAX_TOTAL_MIB << 20 {
            let cause = format!("the files to read hold more than {MAX_TOTAL_MIB} MiB");
            return Err(Code::InvalidTracker.in_file(FOLDER, cause));
        }
        Ok(())
    }

    fn read_tasks(&mut self) -> Result<(), Error> {
        self.check_total(|item| top(&item.name).1 == DOCUMENT)?;
        for item in self
            .items
            .iter()
            .filter(|item| top(&item.name).1.is_empty())
        {
            check_deadline(self.deadline)?;
            let (name, _) = top(&item.name);
            if name.starts_with('.') || (AUXILIARY.contains(&name) && !item.kind.is_dir()) {
                continue;
            }
            if slug(name).is_none() || !item.kind.is_dir() {
                let cause = "expected a task's folder, named YYYYMMDD-HHMMSS-slug in lowercase";
                return Err(Code::InvalidTracker.in_file(&item.name, cause));
            }
            let path = item.path.join(DOCUMENT);
            let task = self.read_task(name, &path);
            let invalid = |cause| Code::InvalidTracker.in_file(&self.root.name_of(&path), cause);
            self.tasks.push(task.map_err(invalid)?);
        }
        Ok(())
    }

    fn read_task(&self, id: &str, path: &Path) -> Result<Task, String> {
        let bytes = self.root.read(path, MAX_TEXT_MIB);
        let bytes = bytes.map_err(|cause| cause.to_string())?;
        Task::parse(id, path.display().to_string(), &bytes)
    }

    pub(super) fn find(&self, wanted: &str) -> Result<&Task, Error> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        if wanted.starts_with('-') || !wanted.chars().all(is_allowed) {
            let cause = format!("`{wanted:.100}` cannot be part of a task's id");
            return Err(Code::InvalidTracker.because(cause));
        }
        let fits = |task: &&Task| task.id.starts_with(wanted) || slug(&task.id) == Some(wanted);
        match &self.tasks.iter().filter(fits).collect::<Vec<_>>()[..] {
            [] => Err(Code::UnknownTask.because(format_args!("no task matches `{wanted:.100}`"))),
            [task] => Ok(task),
            tasks => {
                let ids: Vec<_> = tasks.iter().take(10).map(|task| &*task.id).collect();
                let (count, ids) = (tasks.len(), ids.join(", "));
                let ambiguous = format!("`{wanted}` matches {count} tasks, such as {ids}");
                let exact = tasks.iter().find(|task| task.id == wanted).copied();
                exact.ok_or_else(|| Code::AmbiguousTask.because(ambiguous))
            }
        }
    }
}

fn items(root: &Folder) -> io::Result<Vec<Item>> {
    let items = root.entries(FOLDER)?.into_iter().map(|entry| {
        let metadata = entry.metadata()?;
        Ok(Item {
            name: root.name_of(entry.path()),
            path: entry.into_path(),
            kind: metadata.file_type(),
            size: metadata.len(),
            modified: metadata.modified().ok(),
        })
    });
    let mut items = items.collect::<io::Result<Vec<_>>>()?;
    items.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(items)
}
