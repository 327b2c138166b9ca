//! `rei-checker oracle`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Subcommand;
use rei_checker_core::Options;
use rei_checker_toolset::cli::input;
use rei_checker_toolset::cli::output::{EXIT_DIFFERS, Failure, Outcome, print_json};

use crate::deadline;
use crate::flags::ProjectFlags;
use crate::requests::{
    CatalogRequest, ChallengeRequest, EvaluateRequest, JudgeRequest, MeasureArgument, parse,
    parse_evidence,
};
use crate::tasks::{Action, Status, TasksRequest};

const MAX_INPUT_MIB: usize = 64;

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Evaluate and challenge an Oracle project's measures, and read its tasks
    Oracle(Args),
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Exit codes: 0 answered, 1 failure, 3 `judge` is not ok, 64 usage error")]
pub(super) struct Args {
    #[command(flatten)]
    project: ProjectFlags,
    #[command(subcommand)]
    command: Question,
}

#[derive(Debug, Subcommand)]
enum Question {
    /// List the measures that bind the project, or show some in full
    Catalog {
        #[arg(value_name = "ID")]
        ids: Option<Vec<String>>,
    },
    /// Evaluate one measure
    Evaluate {
        #[command(flatten)]
        measure: MeasureArgs,
        /// A JSON object with a list of rows for each relation; `-` for stdin
        #[arg(long, value_name = "FILE")]
        evidence: PathBuf,
    },
    /// Replay a measure's cases, and report the mutants that they do not detect
    Challenge {
        #[command(flatten)]
        measure: MeasureArgs,
        /// More cases, as a JSON list of {id, espera, evidencia}; `-` for stdin
        #[arg(long, value_name = "FILE")]
        cases: Option<PathBuf>,
        /// Leave out the project's own cases
        #[arg(long)]
        no_corpus: bool,
    },
    /// Apply the catalogue to evidence, and exit with 3 unless all is well
    Judge {
        /// Only these measures
        #[arg(value_name = "ID")]
        ids: Option<Vec<String>>,
        /// A JSON object with a list of rows for each relation; `-` for stdin
        #[arg(long, value_name = "FILE")]
        evidence: PathBuf,
    },
    /// Read the project's tasks
    #[command(subcommand)]
    Tasks(Tasks),
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct MeasureArgs {
    /// The id of one of the project's measures
    id: Option<String>,
    /// A file with a measure's text
    #[arg(long, value_name = "FILE")]
    measure_file: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
enum Tasks {
    /// List the open tasks, the most urgent first
    List {
        /// List the closed ones instead
        #[arg(long)]
        closed: bool,
        /// Only tasks with this tag
        #[arg(long)]
        tag: Option<String>,
    },
    /// Show one task, by its id, the start of that, or its slug
    View { id: String },
    /// Find lines in tasks and their attachments
    Search { text: String },
    /// Print the tracker as relations
    Facts {
        /// Add the commits, and each file's state in Git
        #[arg(long)]
        git: bool,
    },
}

impl MeasureArgs {
    fn read(self) -> Result<MeasureArgument, Failure> {
        let text = self.measure_file.as_deref().map(read).transpose()?;
        Ok(MeasureArgument::new(self.id, text))
    }
}

impl From<Tasks> for TasksRequest {
    fn from(command: Tasks) -> Self {
        let mut request = Self::default();
        match command {
            Tasks::List { closed, tag } => {
                (request.status, request.tag) = (closed.then_some(Status::Closed), tag);
            }
            Tasks::View { id } => (request.action, request.id) = (Action::View, Some(id)),
            Tasks::Search { text } => (request.action, request.text) = (Action::Search, Some(text)),
            Tasks::Facts { git } => (request.action, request.git) = (Action::Facts, Some(git)),
        }
        request
    }
}

fn read(path: &Path) -> Result<String, Failure> {
    let limit = MAX_INPUT_MIB << 20;
    let text = match path == Path::new("-") {
        true => input::read_stdin(limit)?,
        false => input::read_file(path, limit)?,
    };
    if text.len() > limit {
        return Err(format!("{} is larger than {MAX_INPUT_MIB} MiB", path.display()).into());
    }
    Ok(text)
}

pub(super) fn run(Command::Oracle(Args { project, command }): Command, _: &Options) -> Outcome {
    let project = &project.open()?;
    match command {
        Question::Catalog { ids } => {
            print_json(&CatalogRequest { ids }.answer(project, &deadline())?)?
        }
        Question::Evaluate { measure, evidence } => {
            let (measure, json) = (measure.read()?, read(&evidence)?);
            let evidence = parse_evidence(&json)?;
            print_json(&EvaluateRequest { measure, evidence }.answer(project, &deadline())?)?;
        }
        Question::Challenge {
            measure,
            cases,
            no_corpus,
        } => {
            let json = cases.as_deref().map(read).transpose()?;
            let request = ChallengeRequest {
                measure: measure.read()?,
                cases: json.as_deref().map(parse).transpose()?,
                uses_corpus: Some(!no_corpus),
            };
            print_json(&request.answer(project, &deadline())?)?;
        }
        Question::Judge { ids, evidence } => {
            let json = read(&evidence)?;
            let evidence = parse_evidence(&json)?;
            let judgement = JudgeRequest { evidence, ids }.answer(project, &deadline())?;
            print_json(&judgement)?;
            if !judgement.ok {
                return Ok(ExitCode::from(EXIT_DIFFERS));
            }
        }
        Question::Tasks(tasks) => {
            print_json(&TasksRequest::from(tasks).answer(project, &deadline())?)?
        }
    }
    Ok(ExitCode::SUCCESS)
}
