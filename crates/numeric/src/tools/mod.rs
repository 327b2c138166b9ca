//! The `numeric` set.

mod arguments;
mod conjecture_relation;
mod identify_constant;
mod identify_sequence;
mod verify_numeric;

use rei_checker_toolset::mcp::Tools;

pub(super) fn set() -> Tools {
    let summary = "verify_numeric, identify_constant, conjecture_relation, identify_sequence";
    Tools::new("numeric", summary, |_, _| {
        vec![
            verify_numeric::tool(),
            identify_constant::tool(),
            conjecture_relation::tool(),
            identify_sequence::tool(),
        ]
    })
}
