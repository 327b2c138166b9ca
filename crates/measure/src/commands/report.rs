//! What `batch` and `merge` say of a finished run.

use std::path::Path;
use std::process::ExitCode;

use rei_checker_core::Verdict;
use rei_checker_support::terminal::log;
use rei_checker_toolset::cli::output::{EXIT_INCOMPLETE, Outcome, print_view};
use rei_checker_toolset::cli::view::{Fields, Table, Text, Tone, View, spelling};

use crate::runs::{Call, FinishedRun, Manifest, RESULTS_FILE, Row};

const SHOWN_ROWS: u64 = 10;

/// What a terminal words otherwise, or leaves to `--json`.
const UNSHOWN: [&str; 9] = [
    "format",
    "format_version",
    "checker_version",
    "input",
    "budgets",
    "status",
    "counts",
    "digest",
    "incomplete_rows",
];

/// Prints the manifest, or at a terminal the gist. The run was kept in `folder`, `sheet` or both.
pub(super) fn report(
    manifest: &Manifest,
    run: &FinishedRun,
    folder: Option<&Path>,
    sheet: Option<&Path>,
) -> Outcome {
    let results = folder.map(|folder| folder.join(RESULTS_FILE));
    let files = sheet.into_iter().chain(results.as_deref());
    let files: Vec<_> = files.map(|path| path.display().to_string()).collect();
    print_view(manifest, |fields| view(run, &files, fields))?;
    if let bad @ 1.. = run.summary.counts.bad_rows {
        log(format_args!(
            "warning: bad rows: {bad}; each has its line and cause in {}",
            files.join(" and ")
        ));
    }
    if let cut @ 1.. = run.summary.incomplete_rows.len() {
        log(format_args!("the run is incomplete; rows cut off: {cut}"));
        return Ok(ExitCode::from(EXIT_INCOMPLETE));
    }
    Ok(ExitCode::SUCCESS)
}

fn view(run: &FinishedRun, files: &[String], fields: Fields) -> View {
    let counts = &run.summary.counts;
    let by_verdict = [Verdict::Valid, Verdict::Invalid, Verdict::Undecided].map(|verdict| {
        Tone::of(verdict).text(format!("{} {}", counts.of(verdict), spelling(&verdict)))
    });
    let others = counts.of(Verdict::Invalid) + counts.of(Verdict::Undecided);
    let unshown = (others > SHOWN_ROWS).then(|| format!("{} more", others - SHOWN_ROWS));
    let fields = Fields::default()
        .with_some("not VALID", unshown)
        .and(fields.without(&UNSHOWN))
        .with("results", files.join(", "))
        .with("digest", &*run.summary.digest);
    let view = View::headed(by_verdict).fields(fields);
    if others == 0 {
        return view;
    }
    let mut table = Table::headed(["line", "answer", "claim"]).cut();
    // The run has only just been read or written whole.
    let rows = run.rows().into_iter().flatten().map_while(Result::ok);
    let rows = rows.filter(|row| row.reply.verdict != Verdict::Valid);
    for (_, row) in (0..SHOWN_ROWS).zip(rows) {
        let answer = match row.reply.proof_status {
            Some(status) => Tone::Unsure.text(spelling(&status)),
            None => Text::verdict(row.reply.verdict),
        };
        table.push([Text::number(row.line), answer, claim(row).into()]);
    }
    view.table(table)
}

fn claim(row: Row) -> String {
    match row.call {
        Some(Call::Claim { expression, .. } | Call::Escalated { expression, .. }) => expression,
        Some(Call::Proof { statement, .. }) => statement,
        Some(Call::Answer { answer, gold, .. }) => {
            let answer = row.reply.extracted.unwrap_or(answer);
            format!("gold {gold}; answer {answer}")
        }
        Some(Call::Solution { .. }) => {
            let id = row.id.as_ref().and_then(|id| id.as_str());
            id.unwrap_or("a file").into()
        }
        None => row.reply.detail.unwrap_or_default(),
    }
}
