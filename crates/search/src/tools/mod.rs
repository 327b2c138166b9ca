//! The `search` set.

mod applicability;
mod existing;
mod search_formal_math;

use rei_checker_toolset::mcp::Tools;

const SUMMARY: &str = "search_existing_math, search_formal_math, applicability_checklist, \
    mapping_scaffold, search_directive, add_finding";

pub(super) fn set() -> Tools {
    Tools::new("search", SUMMARY, |checker, _| {
        let mut tools = existing::tools();
        tools.push(search_formal_math::tool(checker));
        tools.extend(applicability::tools());
        tools
    })
}
