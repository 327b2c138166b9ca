//! One file for each tool. A set of tools is the sum of their routers.

mod education;
#[cfg(feature = "funsearch")]
mod funsearch;
mod ledger_query;
#[cfg(feature = "numeric")]
mod numeric;
#[cfg(feature = "oracle")]
mod oracle;
#[cfg(feature = "search")]
mod search;
mod stats;
mod verify;
mod verify_formal;

use clap::ValueEnum;
use rei_checker_core::lean::library::Library;
use rmcp::handler::server::router::tool::ToolRouter;

use super::server::Server;

#[cfg(feature = "oracle")]
pub(crate) use oracle::ProjectFlags;

/// The tools whose callers need to know what is imported.
const READING_LEAN: [&str; 3] = ["verify", "verify_formal", "search_formal_math"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Toolset {
    /// verify_formal
    Proof,
    /// ledger_query
    Ledger,
    /// verify_numeric, identify_constant, conjecture_relation, identify_sequence
    #[cfg(feature = "numeric")]
    Numeric,
    /// search_existing_math, search_formal_math, applicability_checklist, mapping_scaffold,
    /// search_directive, add_finding
    #[cfg(feature = "search")]
    Search,
    /// locate_first_error, boundary_report, escalate
    Education,
    /// funsearch
    #[cfg(feature = "funsearch")]
    Funsearch,
    /// oracle_effective_catalog, oracle_evaluate, oracle_challenge, oracle_judge, oracle_tasks
    #[cfg(feature = "oracle")]
    Oracle,
    /// Every set
    All,
}

/// The sets that a server has besides `verify` and `stats`.
#[derive(Debug, Clone, clap::Args)]
pub(crate) struct Toolsets {
    /// More sets of tools to serve, separated by commas
    #[arg(
        long = "tools",
        value_name = "SETS",
        value_delimiter = ',',
        ignore_case = true
    )]
    sets: Vec<Toolset>,
    #[cfg(feature = "oracle")]
    #[command(flatten)]
    pub(super) oracle: ProjectFlags,
}

impl Toolsets {
    pub(super) fn has(&self, set: Toolset) -> bool {
        self.sets.contains(&set) || self.sets.contains(&Toolset::All)
    }

    /// The value of `--tools` that chooses these again.
    pub(super) fn flag_value(&self) -> Option<String> {
        let values = self.sets.iter().filter_map(Toolset::to_possible_value);
        let names = values.map(|value| value.get_name().to_owned());
        names.reduce(|all, name| format!("{all},{name}"))
    }

    pub(super) fn router(&self, library: Option<&Library>) -> ToolRouter<Server> {
        let mut router = Server::verify_router() + Server::stats_router();
        if self.has(Toolset::Proof) {
            router += Server::verify_formal_router();
        }
        if self.has(Toolset::Ledger) {
            router += Server::ledger_query_router();
        }
        #[cfg(feature = "numeric")]
        if self.has(Toolset::Numeric) {
            router += numeric::router();
        }
        #[cfg(feature = "search")]
        if self.has(Toolset::Search) {
            router += search::router();
        }
        if self.has(Toolset::Education) {
            router += Server::education_router();
        }
        #[cfg(feature = "funsearch")]
        if self.has(Toolset::Funsearch) {
            router += Server::funsearch_router();
        }
        #[cfg(feature = "oracle")]
        if self.has(Toolset::Oracle) {
            router += Server::oracle_router();
        }
        let imported = what_is_imported(library);
        for name in READING_LEAN {
            let route = router.map.get_mut(name);
            if let Some(text) = route.and_then(|route| route.attr.description.as_mut()) {
                *text = format!("{text}\n{imported}").into();
            }
        }
        router
    }
}

fn what_is_imported(library: Option<&Library>) -> String {
    match library.map(Library::built) {
        None => "Mathlib is not loaded.".into(),
        Some(Ok(built)) => format!("Already imported: {}.", built.imports.join(", ")),
        Some(Err(_)) => "A Lake project is imported.".into(),
    }
}
