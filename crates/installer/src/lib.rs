//! What a person sees while `setup` works: a line for each step, and a bar for the long one.

use std::cell::{Cell, RefCell};

use indicatif::ProgressBar;
use rei_checker_core::lean::setup::{self, Step};
use rei_checker_support::progress::bar;
use rei_checker_support::terminal::{log, log_lines};

#[derive(Default)]
pub struct Progress {
    /// There while lake runs.
    bar: RefCell<Option<ProgressBar>>,
    /// A log has no bar, so it gets a line for each tenth of the build.
    tenths_logged: Cell<u64>,
}

impl Progress {
    /// Shows on stderr the steps that `work` reports.
    pub fn of<T>(work: impl FnOnce(&dyn Fn(Step)) -> T) -> T {
        let progress = Self::default();
        work(&|step| progress.show(step))
    }

    fn show(&self, step: Step) {
        let message = match step {
            Step::Compiled { done, total } => return self.advance(done, total),
            Step::LakeSaid(line) => {
                self.bar.take();
                return log_lines([line]);
            }
            Step::Waiting => "waiting for another setup to finish".into(),
            Step::Installing(program) => {
                format!("installing Lean with {} (3 to 4 GB)", program.display())
            }
            Step::InstallerFailed(error) => error.to_string(),
            Step::UsingLean { version, sysroot } => {
                if let Some(caution) = setup::caution(version) {
                    log(format!("warning: {caution}"));
                }
                format!("using Lean {version} in {}", sysroot.display())
            }
            Step::FetchingMathlib(tag) => {
                format!("fetching Mathlib {tag} and its compiled modules")
            }
            Step::Hashing => "hashing the toolchain".into(),
            Step::Building(folder) => format!(
                "building the harness in {}; this is the last long step, and it resumes if \
                 interrupted",
                folder.display()
            ),
            Step::Decided(claim, verdict) => {
                format!("`{claim}` is {}", format!("{verdict:?}").to_uppercase())
            }
        };
        self.bar.take();
        log(message);
    }

    fn advance(&self, done: u64, total: u64) {
        let mut shown = self.bar.borrow_mut();
        let shown =
            shown.get_or_insert_with(|| bar(Some(total), "{wide_bar} {percent}%, {elapsed}"));
        shown.set_length(total);
        shown.set_position(done);
        let tenths = (10 * done).checked_div(total).unwrap_or_default();
        if shown.is_hidden() && tenths > self.tenths_logged.replace(tenths) {
            log(format!("the harness is {tenths}0% built"));
        }
    }
}
