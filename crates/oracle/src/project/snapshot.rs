//! The files that one call rests on, read once. They are read again after it, to catch an edit.

use std::path::Path;

use rei_checker_support::deadline::Deadline;
use sha2::{Digest, Sha256};

use super::{Folder, Project};
use crate::error::check_deadline;
use crate::language::Notation;
use crate::{Code, Error};

const MAX_FILE_MIB: u64 = 16;
const MAX_TOTAL_MIB: usize = 256;
const SETTINGS: &str = "oracle.json";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Settings,
    Macros,
    Catalog,
    BaseCatalog,
    Relations,
    Corpus,
    Fixtures,
}

impl Part {
    /// What every measure tool reads.
    const RULES: [Self; 4] = [
        Self::Settings,
        Self::Macros,
        Self::Catalog,
        Self::BaseCatalog,
    ];

    /// The folder, and the extension of the files that are not JSON.
    pub(super) fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::Settings => (SETTINGS, "json"),
            Self::Macros => ("macros", "oracle"),
            Self::Catalog => ("catalogos", "oracle"),
            Self::BaseCatalog => ("", "oracle"),
            Self::Relations => ("relaciones", "relacion"),
            Self::Corpus => ("corpus", "caso"),
            Self::Fixtures => ("diferencial", "json"),
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct File {
    pub(super) part: Part,
    /// Its path within the project, or within the base catalogue.
    pub(crate) name: String,
    pub(crate) sha256: String,
    text: Option<String>,
}

impl File {
    fn new(part: Part, name: String, bytes: &[u8]) -> Self {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        Self {
            part,
            name,
            sha256: hex::encode(Sha256::digest(bytes)),
            text: (!malformed).then(|| text.into_owned()),
        }
    }

    pub(super) fn notation(&self) -> Notation {
        match as_meant(&self.name).ends_with(".json") {
            true => Notation::Json,
            false => Notation::Text,
        }
    }

    /// What to say of a misnamed one.
    pub(super) fn slip(&self) -> String {
        let rule = match (self.part, self.notation()) {
            (Part::Settings, _) => format!("is not exactly `{SETTINGS}`"),
            (_, Notation::Json) => "does not end in exactly `.json`".into(),
            (part, Notation::Text) => format!("does not end in exactly `.{}`", part.place().1),
        };
        format!("{} is not read, since its name {rule}", self.name)
    }

    /// What `read` makes of the text, or its complaint under this code and the file's name.
    pub(crate) fn parse<'a, T, E: std::fmt::Display>(
        &'a self,
        code: Code,
        read: impl FnOnce(&'a str) -> Result<T, E>,
    ) -> Result<T, Error> {
        let not_text = "it is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8";
        let text = (self.text.as_deref()).ok_or_else(|| code.in_file(&self.name, not_text))?;
        read(text).map_err(|cause| code.in_file(&self.name, cause))
    }
}

/// A name without the slips that editors make: capitals, and an added `.txt`.
fn as_meant(name: &str) -> String {
    name.to_lowercase().trim_end_matches(".txt").into()
}

#[derive(Debug, PartialEq)]
pub(crate) struct Snapshot {
    files: Vec<File>,
    bytes: usize,
    /// Files that do not count, though only a slip in their names stands in the way.
    pub(super) misnamed: Vec<File>,
    pub(super) has_base_catalog: bool,
    pub(super) has_python_scalars: bool,
}

impl Snapshot {
    /// Answers from the rules and these other parts, unless they change meanwhile.
    pub(crate) fn consult<T>(
        project: &Project,
        parts: &[Part],
        deadline: &Deadline,
        answer: impl FnOnce(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let snapshot = Self::take(project, parts, deadline)?;
        let answer = answer(&snapshot);
        let again = Self::take(project, parts, deadline);
        check_deadline(deadline)?;
        match again.is_ok_and(|again| again == snapshot) {
            true => answer,
            false => Err(Code::ProjectChanged.because("a file changed during the call; try again")),
        }
    }

    fn take(project: &Project, parts: &[Part], deadline: &Deadline) -> Result<Self, Error> {
        let root = &project.root;
        // A project that has gone must not pass for an empty one.
        let present = root.resolve(root.path());
        present.map_err(|cause| Code::InvalidProject.in_file(&root.to_string(), cause))?;
        let mut snapshot = Self {
            files: Vec::new(),
            bytes: 0,
            misnamed: Vec::new(),
            has_base_catalog: project.base_catalog.is_some(),
            has_python_scalars: root.has("escalares.py"),
        };
        for &part in Part::RULES.iter().chain(parts) {
            match (part, &project.base_catalog) {
                (Part::Settings, _) if root.has(SETTINGS) => {
                    snapshot.add(root, part, &root.path().join(SETTINGS))?;
                }
                (Part::Settings, _) => {
                    for entry in root.path().read_dir().into_iter().flatten().flatten() {
                        if as_meant(&entry.file_name().to_string_lossy()) == SETTINGS {
                            snapshot.add_misnamed(root, part, &entry.path())?;
                        }
                    }
                }
                (Part::BaseCatalog, None) => {}
                (Part::BaseCatalog, Some(base)) => snapshot.add_all(base, part, deadline)?,
                _ => snapshot.add_all(root, part, deadline)?,
            }
        }
        Ok(snapshot)
    }

    fn add_all(&mut self, folder: &Folder, part: Part, deadline: &Deadline) -> Result<(), Error> {
        let (name, extension) = part.place();
        let entries = folder.entries(name);
        for entry in entries.map_err(|cause| Code::InvalidProject.in_file(name, cause))? {
            check_deadline(deadline)?;
            let path = entry.path();
            let is_wanted =
                |path: &Path| (path.extension()).is_some_and(|it| it == extension || it == "json");
            // Editors and macOS leave such files beside the real ones.
            let is_litter = matches!(
                entry.file_name().as_encoded_bytes(),
                [b'.', b'#' | b'_', ..]
            );
            if entry.path_is_symlink() && path.is_dir() {
                let cause = "a link to a folder is not followed; put the folder itself here";
                return Err(Code::InvalidProject.in_file(&folder.name_of(path), cause));
            }
            if is_litter || entry.file_type().is_dir() {
                continue;
            }
            if is_wanted(path) {
                self.add(folder, part, path)?;
            } else if is_wanted(as_meant(&entry.file_name().to_string_lossy()).as_ref()) {
                self.add_misnamed(folder, part, path)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, folder: &Folder, part: Part, path: &Path) -> Result<(), Error> {
        let name = folder.name_of(path);
        let bytes = folder.read(path, MAX_FILE_MIB);
        let bytes = bytes.map_err(|cause| Code::InvalidProject.in_file(&name, cause))?;
        self.count(&bytes)?;
        self.files.push(File::new(part, name, &bytes));
        Ok(())
    }

    /// One that cannot be read is taken as empty, since it may be no part of the project.
    fn add_misnamed(&mut self, folder: &Folder, part: Part, path: &Path) -> Result<(), Error> {
        let bytes = folder.read(path, MAX_FILE_MIB).unwrap_or_default();
        self.count(&bytes)?;
        self.misnamed
            .push(File::new(part, folder.name_of(path), &bytes));
        Ok(())
    }

    fn count(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.bytes += bytes.len();
        if self.bytes > MAX_TOTAL_MIB << 20 {
            let cause = format!("the project's files hold more than {MAX_TOTAL_MIB} MiB");
            return Err(Code::InvalidProject.because(cause));
        }
        Ok(())
    }

    pub(crate) fn files(&self, part: Part) -> impl Iterator<Item = &File> {
        self.files.iter().filter(move |file| file.part == part)
    }

    /// Of names and contents, and not of where the project is.
    pub(crate) fn fingerprint(&self) -> String {
        let mut digest = Sha256::new();
        digest.update([self.has_base_catalog, self.has_python_scalars].map(u8::from));
        for file in &self.files {
            let (folder, _) = file.part.place();
            digest.update(format!("{folder}\0{}\0{}\n", file.name, file.sha256));
        }
        hex::encode(digest.finalize())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deadline;

    #[test]
    fn an_edit_during_a_call_fails_it_if_the_call_read_that_part() {
        let folder = tempfile::tempdir().unwrap();
        for part in ["catalogos", "corpus"] {
            std::fs::create_dir(folder.path().join(part)).unwrap();
        }
        let root = Folder::pin(folder.path().to_str().unwrap()).unwrap();
        let project = Project::new(Some(root), None).unwrap();
        let writing = |name: &str, text: &str| {
            let write = |_: &Snapshot| {
                std::fs::write(folder.path().join(name), text).unwrap();
                Ok(())
            };
            Snapshot::consult(&project, &[], &deadline(), write).map_err(|error| error.code)
        };
        let changed = Err(Code::ProjectChanged);
        assert_eq!(writing("catalogos/a.b.oracle", "one"), changed);
        assert_eq!(writing("catalogos/a.b.oracle", "two"), changed);
        assert_eq!(writing("catalogos/a.b.oracle", "two"), Ok(()));
        assert_eq!(writing("oracle.json", "{}"), changed);
        assert_eq!(writing("corpus/001-a.caso", ""), Ok(()));
    }
}
