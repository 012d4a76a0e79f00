//! Listing, running and checking the built-in reductions by name, as `qcg reduce` does.
//!
//! To test a reduction of your own, see [`reductions`](crate::reductions).
//!
//! ```
//! use qcg::{Meter, Solver, reduce::Reducer, reductions::Verdict, serde_json::json};
//!
//! let twins = Reducer::named("twins")?;
//! let source = json!({"game": "node-kayles", "vertices": 2, "names": ["a", "b"], "edges": [["a", "b"]]});
//! let target = twins.reduce(source.as_object().unwrap(), &Meter::unlimited())?;
//! assert_eq!(target.to_object(&Meter::unlimited())?["vertices"], 4);
//!
//! let report = twins.check(&twins.harness().up_to(3).random(5, 4), &Solver::new())?;
//! assert_eq!(report.verdict(), Verdict::Passed);
//! # Ok::<(), qcg::Error>(())
//! ```

use std::io;

use qcg_core::{Flavor, Meter};
use qcg_games::{
    instance::{self, InstanceError, Object, Registry, json, text::spells},
    io::FormulaFile,
};
use qcg_reductions::{
    Claim, Harness, Play, ReduceError, Report,
    catalog::{self, Entry, Reduced},
};
use qcg_solve::Solver;
use serde_json::Value;

use crate::{Error, Line, Result};

/// A built-in reduction, with the claims under which it is to be used.
#[derive(Debug)]
pub struct Reducer {
    entry: Entry,
    /// At least one, with the usual one first.
    claims: Vec<Claim>,
    registry: Registry,
}

/// How the targets are to be played. What is not set stays as the reduction claims.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TargetPlay {
    /// `Some(None)` is classical play.
    flavor: Option<Option<Flavor>>,
    width: Option<usize>,
}

impl TargetPlay {
    /// As the reduction claims.
    pub fn new() -> Self {
        Self::default()
    }

    /// In this flavour, or classically for `None`.
    #[must_use]
    pub fn flavor(self, flavor: impl Into<Option<Flavor>>) -> Self {
        let flavor = Some(flavor.into());
        TargetPlay { flavor, ..self }
    }

    /// With at most this many labels in one quantum move.
    #[must_use]
    pub fn width(self, width: usize) -> Self {
        let width = Some(width);
        TargetPlay { width, ..self }
    }

    /// `play` with these settings. A width alone lifts classical play to flavour D.
    fn applied_to(self, play: Play) -> Result<Play> {
        let own = play.lift().map(|rules| rules.flavor());
        let changed = match self.flavor.unwrap_or(own.or(self.width.map(|_| Flavor::D))) {
            None => Play::CLASSICAL,
            Some(flavor) => {
                let rules = play.lift().unwrap_or_default().with_flavor(flavor);
                Play::lifted(rules.with_width(self.width.unwrap_or(rules.width()))?)
            }
        };
        Ok(if play.is_misere() {
            changed.misere()
        } else {
            changed
        })
    }
}

impl Reducer {
    /// Every built-in reduction.
    pub fn all() -> Vec<Reducer> {
        let registry = Registry::built_in();
        let new = |entry: Entry| Reducer {
            claims: entry.claims().to_vec(),
            registry: registry.clone(),
            entry,
        };
        catalog::entries().into_iter().map(new).collect()
    }

    /// The reduction of this name, in any case and with `_` for `-`.
    pub fn named(name: &str) -> Result<Reducer> {
        let mut all = Self::all();
        match all.iter().position(|each| spells(name, each.name())) {
            Some(place) => Ok(all.swap_remove(place)),
            None => {
                let known = all.iter().map(Reducer::name);
                Err(InstanceError::unknown_name("reduction", name, known).into())
            }
        }
    }

    /// Keeps the claims whose target is played as `play` says.
    ///
    /// If there is none, it takes the usual claim with its target changed. That is how to look for a
    /// counterexample, and [`is_claimed`](Self::is_claimed) is then false.
    pub fn targeting(mut self, play: TargetPlay) -> Result<Reducer> {
        self.claims.clear();
        for &claim in self.entry.claims() {
            if play.applied_to(claim.target())? == claim.target() {
                self.claims.push(claim);
            }
        }
        if self.claims.is_empty() {
            let usual = self.entry.claims()[0];
            let target = play.applied_to(usual.target())?;
            let source = if usual.source() == usual.target() {
                target
            } else {
                usual.source()
            };
            self.claims.push(usual.between(source, target));
        }
        Ok(self)
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.entry.name()
    }

    /// Where it comes from, for a person. The numbers are those of Burke, Ferland and Teng.
    pub fn origin(&self) -> &'static str {
        self.entry.origin()
    }

    /// The `game` of the source and of the target.
    pub fn games(&self) -> (&'static str, &'static str) {
        self.entry.games()
    }

    /// The claims in use: at least one, with the usual one first.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// Whether the reduction really makes the claims in use.
    pub fn is_claimed(&self) -> bool {
        self.entry.claims().contains(&self.claims[0])
    }

    /// Whether its source can be a CNF or QDIMACS file.
    pub fn takes_formulas(&self) -> bool {
        matches!(self.games().0, "qbf" | "avoid-true")
    }

    /// Its line of `qcg reduce --list --json`.
    pub fn to_line(&self) -> Line {
        let (source, target) = self.games();
        Line::new()
            .with("name", self.name())
            .with("source", source)
            .with("target", target)
            .with("origin", self.origin())
            .with(
                "claims",
                Value::from_iter(self.claims.iter().map(Claim::to_string)),
            )
    }

    /// Reduces an instance within the limits of `meter`.
    ///
    /// An instance that says how it is played must match a claim. One that does not is read as the
    /// first claim reads it.
    pub fn reduce(&self, source: &Object, meter: &Meter) -> Result<Target> {
        let instance = self.registry.instance(source, meter)?;
        let reduced = self.entry.reduce_instance(&instance, &self.claims);
        let (reduced, claim) = reduced.map_err(own_error)?;
        Ok(self.target(reduced, claim, source.get("id").cloned()))
    }

    /// Reduces the formula of a CNF or QDIMACS file, under the first claim.
    pub fn reduce_formula(&self, file: &FormulaFile, meter: &Meter) -> Result<Target> {
        let reduced = self.entry.reduce_formula(file, meter)?;
        Ok(self.target(reduced, self.claims[0], None))
    }

    fn target(&self, reduced: Reduced, claim: Claim, id: Option<Value>) -> Target {
        let mut notes = vec![("comment", format!("{}: {claim}", self.name()).into())];
        notes.extend(id.map(|id| ("id", id)));
        Target {
            reduced,
            claim,
            notes,
        }
    }

    /// Sizes for [`Harness::up_to`] and for [`Harness::random`] at which a check is quick.
    pub fn sizes(&self) -> (usize, usize) {
        self.entry.sizes()
    }

    /// Settings for a quick check of the claims in use.
    pub fn harness(&self) -> Harness {
        self.entry.harness().claims(self.claims.iter().copied())
    }

    /// Solves both sides of each instance that `harness` makes. Start from [`harness`](Self::harness).
    pub fn check(&self, harness: &Harness, solver: &Solver) -> Result<Report> {
        Ok(self.entry.check(harness, solver)?)
    }
}

/// Takes a reduction's own refusal back out of the reader's error.
fn own_error(error: InstanceError) -> Error {
    let own = match error.kind() {
        instance::ErrorKind::Game(cause) => cause.downcast_ref::<ReduceError>().cloned(),
        _ => None,
    };
    own.map_or_else(|| error.into(), Error::from)
}

/// What a [`Reducer`] made of one source.
///
/// Its JSON can be far larger than its form in memory. Look at [`entries`](Self::entries) before you
/// write it.
#[derive(Debug)]
pub struct Target {
    reduced: Reduced,
    claim: Claim,
    notes: Vec<(&'static str, Value)>,
}

impl Target {
    /// What ties it to its source, and how each is played.
    pub fn claim(&self) -> Claim {
        self.claim
    }

    /// About how many edges, literals, heaps or cells its JSON lists.
    pub fn entries(&self) -> u64 {
        self.reduced.entries()
    }

    /// Writes its instance piece by piece, with no line end. The claim is its `comment`, and it has
    /// the source's `id`.
    pub fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        self.reduced
            .write_json(out, self.claim.target(), &self.notes)
    }

    /// The same instance in memory, if it fits the limits of `meter`.
    pub fn to_object(&self, meter: &Meter) -> Result<Object> {
        let entries = usize::try_from(self.entries()).unwrap_or(usize::MAX);
        meter.reserve(entries.saturating_mul(size_of::<Value>()))?;
        let mut text = Vec::new();
        self.write_json(&mut text).map_err(Error::other)?;
        Ok(json::parse_object(&text, meter)?)
    }
}
