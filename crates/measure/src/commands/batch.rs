//! `rei-checker batch`.

use std::path::PathBuf;

use rei_checker_core::Options;
use rei_checker_support::terminal::log;
use rei_checker_toolset::cli::output::Outcome;
use rei_checker_toolset::cli::{Gate, block_on};

use super::pace::Pace;
use super::remarks;
use super::report::report;
use super::sheet::Sheet;
use crate::runs::{self, Fields, FinishedRun, Format, Input, Resumed, RunError, Shard};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rei-checker batch claims.txt --out run
  rei-checker batch claims.csv --csv results.csv
  rei-checker batch proofs.jsonl --out run --id-field name --statement-field formal_statement
  rei-checker batch attempts/ --out run --problem-field folder --challenges problems/
  rei-checker batch samples.jsonl --out run --answer-field response --gold-field answer

With --out, repeat the command to resume a run that was interrupted, or to ask its cut-off rows again.

Exit codes: 0 complete, 4 some rows were cut off, 1 failure, 64 usage error
With --require-valid: 3 a row is INVALID or its proof failed, 2 one is UNDECIDED or bad")]
pub(crate) struct Args {
    /// One claim on each line; claims, proofs or answers as JSON Lines, a JSON array, CSV or Parquet; or a folder of .lean files. A file may be gzipped, or - for standard input
    input: PathBuf,
    /// The folder for results.jsonl and manifest.json; with --csv it may be left out, and no run is kept
    #[arg(long, value_name = "DIR", required_unless_present = "csv")]
    out: Option<PathBuf>,
    #[command(flatten)]
    sheet: Sheet,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    gate: Gate,
    /// Take only every Nth row, from row I on, for `merge` to join; I is from 1 to N
    #[arg(long, value_name = "I/N", conflicts_with = "csv")]
    shard: Option<Shard>,
    /// How to read the input [default: as its name or its content says]
    #[arg(long)]
    format: Option<Format>,
    /// For a folder: where each file's challenge is, under its problem's name or else its own path
    #[arg(long, value_name = "DIR")]
    challenges: Option<PathBuf>,
    /// Let a decimal answer stand for a number that rounds to it
    #[arg(long)]
    allow_rounding: bool,
    /// Leave each row's other fields out of its result
    #[arg(long)]
    no_other_fields: bool,
    #[command(flatten)]
    fields: FieldFlags,
}

#[derive(Debug, clap::Args)]
#[command(
    next_help_heading = "Fields (a name, a JSON Pointer such as /problem/text, or '' for none)"
)]
struct FieldFlags {
    /// What identifies a row [default: id]
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// A claim to decide [default: expression]
    #[arg(long, value_name = "NAME")]
    expression_field: Option<String>,
    /// A statement whose proof to check [default: statement]
    #[arg(long, value_name = "NAME")]
    statement_field: Option<String>,
    /// That proof [default: proof]
    #[arg(long, value_name = "NAME")]
    proof_field: Option<String>,
    /// Lean definitions that the row may name [default: context]
    #[arg(long, value_name = "NAME")]
    context_field: Option<String>,
    /// Imports and the like, which go before the context [default: header, for a proof]
    #[arg(long, value_name = "NAME")]
    header_field: Option<String>,
    /// The text of a whole Lean file to check [default: file]
    #[arg(long, value_name = "NAME")]
    file_field: Option<String>,
    /// The text of a file that states the theorems which it must prove [default: challenge]
    #[arg(long, value_name = "NAME")]
    challenge_field: Option<String>,
    /// An answer or a whole response to grade [default: answer]
    #[arg(long, value_name = "NAME")]
    answer_field: Option<String>,
    /// The right answer [default: gold]
    #[arg(long, value_name = "NAME")]
    gold_field: Option<String>,
    /// What the samples of one problem share, for pass@k; of files in a folder, `folder` or `name` [default: problem_id, or else problem]
    #[arg(long, value_name = "NAME")]
    problem_field: Option<String>,
}

impl From<FieldFlags> for Fields {
    fn from(flags: FieldFlags) -> Self {
        Self {
            id: flags.id_field,
            expression: flags.expression_field,
            statement: flags.statement_field,
            proof: flags.proof_field,
            context: flags.context_field,
            header: flags.header_field,
            file: flags.file_field,
            challenge: flags.challenge_field,
            answer: flags.answer_field,
            gold: flags.gold_field,
            problem: flags.problem_field,
            ..Self::default()
        }
    }
}

pub(super) fn run(args: Args, options: &Options) -> Outcome {
    let fields = Fields {
        allow_rounding: args.allow_rounding,
        no_other_fields: args.no_other_fields,
        ..args.fields.into()
    };
    let is_told = fields.names_a_call();
    let temporary;
    let folder = match &args.out {
        Some(folder) => folder,
        None => {
            temporary = tempfile::tempdir().map_err(RunError::writing(&std::env::temp_dir()))?;
            temporary.path()
        }
    };
    args.sheet.check_is_not(&args.input)?;
    args.sheet.check_is_writable(folder)?;
    let input = Input::open(&args.input, args.format, fields, args.challenges.as_deref())?;
    let runner = args.pace.runner(options)?.recording();
    let batch = runs::batch(&runner, &input, args.shard, folder, on_resume);
    let manifest = block_on(batch)??;
    let run = FinishedRun::open_unchecked(folder)?;
    args.sheet.write(&run, input.separator())?;
    let code = report(&manifest, &run, args.out.as_deref(), args.sheet.path())?;
    if input.separator() == Some(b';') {
        remarks::on_separators(&run)?;
    }
    if !is_told {
        remarks::on_missing_proofs(&run)?;
    }
    Ok(match manifest.summary() {
        Some(summary) if args.gate.require_valid && summary.incomplete_rows.is_empty() => {
            args.gate.exit_code([summary.counts.worst()])
        }
        _ => code,
    })
}

fn on_resume(
    Resumed {
        kept,
        cut_off,
        rows,
    }: Resumed,
) {
    let done = kept - cut_off;
    log(format_args!("{done} of {rows} rows were already done"));
    if cut_off > 0 {
        log(format_args!(
            "rows that were cut off and are asked again: {cut_off}"
        ));
    }
}
