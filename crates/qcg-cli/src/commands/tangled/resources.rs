//! What all the Tangled instances of one run share.

use std::{cell::RefCell, rc::Rc};

use qcg_ising::tangled::Adjudicator;
use serde_json::Value;

use crate::{error::Result, search::Search};

/// The threads, the seed, and the last adjudicator.
#[derive(Debug)]
pub(crate) struct Resources {
    pub(super) threads: usize,
    pub(super) seed: u64,
    last: RefCell<Option<(Value, Rc<Adjudicator>)>>,
}

impl Resources {
    pub(crate) fn new(search: &Search) -> Resources {
        Resources {
            threads: search.threads(),
            seed: search.seed(),
            last: RefCell::default(),
        }
    }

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
