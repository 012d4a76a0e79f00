//! Tables of outcomes, nimbers or values over a family of games.
//!
//! ```
//! use qcg::{Game, Query, Session, games::{Heaps, Nim}, table::Table};
//!
//! let nim = Game::new(Nim, Heaps::from([0, 0]));
//! let table = Table::new(|sizes| nim.at(Heaps::from(sizes.to_vec())))
//!     .axis("a", 0..=2)
//!     .axis("b", 0..=2);
//! let solved = Session::new().table(&table, Query::new().nimber(), |entry| println!("{entry}"))?;
//! assert_eq!(solved.text().lines().last(), Some("    2  2  3  1"));
//! # Ok::<(), qcg::Error>(())
//! ```

mod latex;
mod period;
mod print;

use std::{collections::BTreeMap, fmt, ops::RangeInclusive};

pub use period::Period;
use qcg_core::{Meter, Nimber, Outcome};
pub use qcg_games::instance::Graphs;
use qcg_games::instance::{Members, Object, Registry};
use qcg_solve::Query;
use serde_json::Value;

use crate::{ErrorKind, Game, Line, Result, Session, session::wants_value};

/// The most entries in a table.
const MOST_ENTRIES: u64 = 100_000;

type Maker<'a> = Box<dyn Fn(&[u64], &Meter) -> Result<Game> + 'a>;

/// A family of games, with one for each choice of sizes along the axes.
pub struct Table<'a> {
    axes: Vec<Axis>,
    make: Maker<'a>,
    members: Option<Members>,
    /// Whether all the entries are known to be positions of one ruleset.
    has_one_ruleset: bool,
}

/// One size that varies.
#[derive(Clone, Debug)]
struct Axis {
    name: String,
    sizes: RangeInclusive<u64>,
}

impl Axis {
    fn len(&self) -> u64 {
        let span = self.sizes.end().checked_sub(*self.sizes.start());
        span.map_or(0, |span| span.saturating_add(1))
    }
}

impl<'a> Table<'a> {
    /// The table whose entries `make` builds from their sizes, one for each [axis](Self::axis).
    ///
    /// Where only the start varies, make the games with [`Game::at`]. They then share one search,
    /// and the table costs little more than its largest entry.
    pub fn new(make: impl Fn(&[u64]) -> Result<Game> + 'a) -> Table<'a> {
        Table {
            axes: Vec::new(),
            make: Box::new(move |sizes, _| make(sizes)),
            members: None,
            has_one_ruleset: false,
        }
    }

    /// Adds a size that varies. The last axis changes fastest.
    #[must_use]
    pub fn axis(mut self, name: impl Into<String>, sizes: RangeInclusive<u64>) -> Table<'a> {
        let name = name.into();
        self.axes.push(Axis { name, sizes });
        self
    }

    /// The table of every size up to those of `largest`, as `qcg table` makes it. A game on graphs
    /// is played on paths unless `graphs` says otherwise.
    pub fn up_to(
        registry: &'a Registry,
        largest: &Object,
        graphs: Option<Graphs>,
        meter: &Meter,
    ) -> Result<Table<'a>> {
        let instance = registry.instance(largest, meter)?;
        let members = instance.table(graphs)?;
        let axes = Vec::from_iter(members.axes().iter().map(|axis| Axis {
            name: axis.name().to_owned(),
            sizes: axis.first()..=axis.last(),
        }));
        // A fault in the largest member is reported before any work.
        let last = members.member(&Vec::from_iter(axes.iter().map(|it| *it.sizes.end())));
        let last = Game::from_instance(&registry.instance(&last, meter)?)?;
        let (shared, own) = (
            instance.family().has_one_ruleset().then_some(last),
            members.clone(),
        );
        let make = move |sizes: &[u64], meter: &Meter| {
            let member = own.member(sizes);
            let instance = registry.instance(&member, meter)?;
            match &shared {
                Some(game) => game.restarted(instance.setup()?.starts().to_vec()),
                None => Game::from_instance(&instance),
            }
        };
        Ok(Table {
            axes,
            make: Box::new(make),
            members: Some(members),
            has_one_ruleset: instance.family().has_one_ruleset(),
        })
    }

    /// The number of entries.
    pub fn count(&self) -> u64 {
        (self.axes.iter()).fold(1, |count, axis| count.saturating_mul(axis.len()))
    }

    /// An entry as `qcg table --json` prints it: its instance, which `qcg check` reads, and then its
    /// answer. In a table made by [`new`](Self::new), the sizes stand in for the instance.
    pub fn line(&self, entry: &Entry) -> Line {
        let line = self.instance_of(&entry.sizes);
        line.with("outcome", entry.outcome_text())
            .with_some("nimber", entry.nimber.map(Nimber::get))
            .with_some("value", entry.value())
    }

    /// The part of the [line](Self::line) of entry number `place` that comes before the answer.
    pub fn instance(&self, place: u64) -> Line {
        self.instance_of(&self.sizes(place))
    }

    fn instance_of(&self, sizes: &[u64]) -> Line {
        let named = self.axes.iter().zip(sizes);
        match &self.members {
            Some(members) => Line::from_iter(members.member(sizes)),
            None => Line::from_iter(named.map(|(axis, &size)| (axis.name.clone(), size.into()))),
        }
    }

    /// Entry number `place`, read back from its [line](Self::line), or `None` if that has no answer.
    pub fn read_entry(&self, place: u64, line: &Value) -> Option<Entry> {
        Some(Entry {
            sizes: self.sizes(place),
            outcome: match line["outcome"].as_str()? {
                "unknown" => None,
                outcome => Some(outcome.parse().ok()?),
            },
            nimber: line["nimber"].as_u64().map(Nimber::new),
            value: line["value"].as_str().map(str::to_owned),
        })
    }

    /// The sizes of the entry at `place`.
    fn sizes(&self, mut place: u64) -> Vec<u64> {
        let mut sizes = vec![0; self.axes.len()];
        for (size, axis) in sizes.iter_mut().zip(&self.axes).rev() {
            *size = axis.sizes.start() + place % axis.len();
            place /= axis.len();
        }
        sizes
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Table").field("axes", &self.axes)).finish_non_exhaustive()
    }
}

/// One entry of a table. It prints as the most that is known: its nimber, its value, its outcome
/// or `?`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    sizes: Vec<u64>,
    outcome: Option<Outcome>,
    nimber: Option<Nimber>,
    value: Option<String>,
}

impl Entry {
    /// Its size along each axis.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// Who wins, or `None` if a limit was reached.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Its nimber, if the game has one and it was asked for.
    pub fn nimber(&self) -> Option<Nimber> {
        self.nimber
    }

    /// Its canonical form, if the game is partizan and it was asked for.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    fn outcome_text(&self) -> String {
        (self.outcome).map_or("unknown".to_owned(), |outcome| outcome.to_string())
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.nimber, self.value(), self.outcome) {
            (Some(nimber), ..) => nimber.get().fmt(f),
            (_, Some(value), _) => value.fmt(f),
            (.., Some(outcome)) => outcome.fmt(f),
            _ => "?".fmt(f),
        }
    }
}

/// A table with all its entries.
#[derive(Clone, Debug)]
pub struct Solved {
    /// The game and its rules.
    description: String,
    axes: Vec<Axis>,
    entries: Vec<Entry>,
}

impl Solved {
    /// The entries, with the last axis changing fastest.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether no entry reached a limit.
    pub fn is_complete(&self) -> bool {
        self.entries.iter().all(|entry| entry.outcome.is_some())
    }
}

impl Session {
    /// Solves every entry of `table`, and gives each to `found` as soon as it is known.
    /// [`Query::nimber`] adds nimbers, or the values of a partizan game.
    ///
    /// The limits apply as in [`solve_each`](Self::solve_each). A table needs an axis, and has from
    /// 1 to 100,000 entries.
    pub fn table(
        &self,
        table: &Table<'_>,
        query: Query,
        found: impl FnMut(&Entry),
    ) -> Result<Solved> {
        self.resume_table(table, query, Vec::new(), found)
    }

    /// The same, for a table of which an earlier run has found some `entries`. Only the others are
    /// solved and given to `found`.
    pub fn resume_table(
        &self,
        table: &Table<'_>,
        query: Query,
        entries: Vec<Entry>,
        mut found: impl FnMut(&Entry),
    ) -> Result<Solved> {
        let count = table.count();
        if table.axes.is_empty() || !(1..=MOST_ENTRIES).contains(&count) {
            return Err(ErrorKind::TableSize { most: MOST_ENTRIES }.into());
        }
        let mut earlier = BTreeMap::from_iter(entries.into_iter().map(|it| (it.sizes.clone(), it)));
        let (mut entries, mut missing) = (Vec::new(), Vec::new());
        for place in 0..count {
            let sizes = table.sizes(place);
            entries.push(earlier.remove(&sizes).unwrap_or_else(|| {
                missing.push(place);
                Entry {
                    sizes,
                    outcome: None,
                    nimber: None,
                    value: None,
                }
            }));
        }
        let make = |place| (table.make)(&table.sizes(place), &self.meter());
        let first = make(0);
        // Entries that share a search are all made before it starts, and so under its limits.
        let is_shared =
            table.has_one_ruleset && first.as_ref().is_ok_and(|it| !wants_value(it, query));
        let (description, whole) = (first.map(|game| game.describe()), self.meter());
        let places = (missing.iter().copied()).take_while(|_| !is_shared || whole.tick(8).is_ok());
        let mut done = 0;
        let finished = self.solve_each(places.map(make), query, |answer| {
            let entry = &mut entries[missing[done] as usize];
            if let Ok(answer) = answer {
                (entry.outcome, entry.nimber) = (Some(answer.outcome()), answer.nimber());
                entry.value = answer.value().map(str::to_owned);
            }
            found(entry);
            done += 1;
        });
        finished
            .map_err(|error| error.at(format_args!("entry {:?}", table.sizes(missing[done]))))?;
        (missing[done..].iter()).for_each(|&place| found(&entries[place as usize]));
        Ok(Solved {
            description: description.unwrap_or_default(),
            axes: table.axes.clone(),
            entries,
        })
    }
}
