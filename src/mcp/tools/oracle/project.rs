//! The flags that pin an Oracle project.

use crate::mcp::tools::{Toolset, Toolsets};
use crate::toolsets::oracle::{Code, Error, Folder, Project};

#[derive(Debug, Clone, clap::Args)]
pub(crate) struct ProjectFlags {
    /// The Oracle project, which is only read [default: the working directory]
    #[arg(long, visible_alias = "proyecto", global = true, value_name = "DIR")]
    #[arg(value_parser = Folder::pin)]
    project: Option<Folder>,
    /// The measures that an Oracle project with `catalogo_base` inherits
    #[arg(long, global = true, value_name = "DIR", value_parser = Folder::pin)]
    base_catalog: Option<Folder>,
}

impl ProjectFlags {
    pub(crate) fn open(&self) -> Result<Project, Error> {
        Project::new(self.project.clone(), self.base_catalog.clone())
    }
}

impl Toolsets {
    /// The project that a server will pin. `--tools all` must start without one, so only a project
    /// that is named has to exist.
    pub(crate) fn oracle_project(&self) -> Result<Option<Project>, Error> {
        let is_named = self.oracle.project.is_some() || self.oracle.base_catalog.is_some();
        match (self.has(Toolset::Oracle), is_named) {
            (true, true) => self.oracle.open().map(Some),
            (true, false) => Ok(self.oracle.open().ok()),
            (false, true) => {
                Err(Code::InvalidArguments
                    .because("--project and --base-catalog need --tools oracle"))
            }
            (false, false) => Ok(None),
        }
    }
}
