//! The folder that is pinned at start-up, and the files in it.

mod case;
mod catalog;
mod folder;
mod relation;
mod settings;
mod snapshot;

pub(super) use case::{Case, corpus};
pub(super) use catalog::{Catalog, Entry};
pub(crate) use folder::Folder;
pub(super) use relation::declared_fields;
pub(super) use settings::Shadow;
pub(super) use snapshot::{Part, Snapshot};

use super::{Code, Error};

#[derive(Debug, Clone)]
pub(crate) struct Project {
    pub(super) root: Folder,
    /// The measures that a project with `catalogo_base` inherits.
    base_catalog: Option<Folder>,
}

impl Project {
    /// With no folder named, the working directory is the project.
    pub(crate) fn new(root: Option<Folder>, base_catalog: Option<Folder>) -> Result<Self, Error> {
        let invalid = |cause| Code::InvalidProject.because(cause);
        let root = root.map_or_else(|| Folder::pin(".").map_err(invalid), Ok)?;
        let marks = ["oracle.json", "catalogos", "tareas"];
        if !marks.iter().any(|mark| root.has(mark)) {
            return Err(invalid(format!(
                "{root} has none of {}; name an Oracle project with --project",
                marks.join(", ")
            )));
        }
        Ok(Self { root, base_catalog })
    }

    pub(crate) fn root(&self) -> &Folder {
        &self.root
    }

    pub(crate) fn base_catalog(&self) -> Option<&Folder> {
        self.base_catalog.as_ref()
    }
}
