//! Subcommands from several crates, under one parent.

use std::rc::Rc;

use clap::builder::Resettable;
use clap::{ArgMatches, Command, Subcommand};
use rei_checker_core::Options;

use super::output::Outcome;

type Run<Given> = Rc<dyn Fn(&ArgMatches, &Given) -> Outcome>;

/// Subcommands, and how to run each. `Given` is what their parent's flags say.
pub struct Commands<Given = Options>(Vec<(Command, Run<Given>)>);

impl<Given: 'static> Commands<Given> {
    /// One for each variant of `C`.
    pub fn new<C: Subcommand + 'static>(run: fn(C, &Given) -> Outcome) -> Self {
        let run: Run<Given> =
            Rc::new(move |parent, given| run(C::from_arg_matches(parent)?, given));
        let parent = C::augment_subcommands(Command::default());
        // Each enum counts its variants from 0, which would shuffle them with another's in the help.
        let unplaced = |command: &Command| command.clone().display_order(Resettable::Reset);
        let commands = parent.get_subcommands().map(unplaced);
        Self(commands.map(|command| (command, run.clone())).collect())
    }

    pub fn definitions(&self) -> impl Iterator<Item = Command> {
        self.0.iter().map(|(command, _)| command.clone())
    }

    /// Runs the one that their parent's matches name.
    pub fn run(&self, parent: &ArgMatches, given: &Given) -> Outcome {
        let name = parent.subcommand_name();
        let named = self.0.iter().find(|(it, _)| Some(it.get_name()) == name);
        let (_, run) = named.ok_or("there is no such command")?;
        run(parent, given)
    }
}

impl<Given> Default for Commands<Given> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Given> FromIterator<Self> for Commands<Given> {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}
