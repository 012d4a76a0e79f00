//! What all the Tangled instances of one run share.

use std::{cell::RefCell, rc::Rc, thread};

use clap::{ArgMatches, Args, Command, FromArgMatches};
use qcg_ising::tangled::Adjudicator;
use serde_json::Value;

use crate::error::Result;

/// The threads, the seed, and the last adjudicator. It has no flags of its own: it reads those of
/// [`SearchArgs`](crate::search::SearchArgs), which consumes them, so flatten it **before** that.
#[derive(Debug)]
pub(crate) struct Resources {
    pub(super) threads: usize,
    pub(super) seed: u64,
    last: RefCell<Option<(Value, Rc<Adjudicator>)>>,
}

impl Resources {
    /// The last adjudicator, with all that it has learnt, if it had the same `settings`.
    pub(super) fn adjudicator(
        &self,
        settings: Value,
        make: impl FnOnce() -> Result<Adjudicator>,
    ) -> Result<Rc<Adjudicator>> {
        let adjudicator = match self.last.take() {
            Some((known, adjudicator)) if known == settings => adjudicator,
            _ => Rc::new(make()?),
        };
        self.last.replace(Some((settings, Rc::clone(&adjudicator))));
        Ok(adjudicator)
    }
}

impl FromArgMatches for Resources {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = matches.get_one::<u16>("threads");
        Ok(Resources {
            threads: threads.map_or_else(cores, |&threads| threads.into()),
            seed: matches.get_one("seed").copied().unwrap_or(0),
            last: RefCell::default(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for Resources {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
