//! The flags that pin an Oracle project.

use clap::ArgMatches;

use crate::{Code, Error, Folder, Project};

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
    /// Among the flags of `mcp` or `config`.
    pub(crate) fn of(flags: &ArgMatches) -> Self {
        Self {
            project: flags.get_one("project").cloned(),
            base_catalog: flags.get_one("base_catalog").cloned(),
        }
    }

    pub(crate) fn open(&self) -> Result<Project, Error> {
        Project::new(self.project.clone(), self.base_catalog.clone())
    }

    /// The project that a server will pin. `--tools all` must start without one, so only a project
    /// that is named has to exist.
    pub(crate) fn for_server(&self, has_tools: bool) -> Result<Option<Project>, Error> {
        let is_named = self.project.is_some() || self.base_catalog.is_some();
        match (has_tools, is_named) {
            (true, true) => self.open().map(Some),
            (true, false) => Ok(self.open().ok()),
            (false, true) => {
                Err(Code::InvalidArguments
                    .because("--project and --base-catalog need --tools oracle"))
            }
            (false, false) => Ok(None),
        }
    }
}
