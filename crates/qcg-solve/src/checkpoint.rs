//! Saves what a [`Search`] has settled, so that another process can go on from it.
//!
//! ```
//! use qcg_core::{Limits, Quantum};
//! use qcg_games::{Heaps, Nim};
//! use qcg_solve::{Query, Search, Solver, checkpoint::Naming};
//!
//! let game = Quantum::new(Nim);
//! let (start, query) = (game.start(Heaps::from([7, 7])), Query::new().nimber());
//! let naming = Naming::new("nim 7 7", |chosen| format!("{chosen:?}"));
//!
//! let (mut first, mut file) = (Search::new(&game), Vec::new());
//! assert!(first.solve(&Solver::new().limits(Limits::new().states(100)), &start, query).is_err());
//! first.save(&start, &naming, &mut file)?;
//!
//! let mut second = Search::new(&game);
//! second.restore(file, &naming, |about| (about == "nim 7 7").then(|| start.clone()))?;
//! assert_eq!(second.solve(&Solver::new(), &start, query)?.nimber().map(|it| it.get()), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! That keeps the checkpoint in memory. For a long search, [`open`](Search::open) a file instead:
//! each [`append`](Search::append) then writes only what is new.
//!
//! What is saved is the work of the fast engine on outcomes and nimbers of a lift. A checkpoint is
//! refused if a rule that its facts rest on has changed. The facts themselves are believed, so it is
//! no [proof](qcg_core::proof).

use std::{
    collections::BTreeMap,
    fmt,
    io::{self, Cursor, Write},
    slice,
    sync::Arc,
    time::Duration,
};

use qcg_core::{
    Budget, LiftView, LiftVisitor, Limit, Limits, Meter, Player, QuantumMove, Ruleset, SolveError,
};

pub use crate::log::{CheckpointError, Store};
use crate::{
    Engine, Query, Search, Solution, Solver,
    fast::Section,
    glance::look_over,
    log::{Log, Namer, Origin, Terms, put, put_bytes},
    oracle::Halt,
    question::{Question, mode},
    session::{Call, Tables},
};

/// The time from one save to the next is this share of the time so far, within these bounds. Each
/// save looks through the whole table, so they cannot be evenly spaced.
const SHARE: u32 = 8;
const SHORTEST_PERIOD: Duration = Duration::from_secs(1);
const LONGEST_PERIOD: Duration = Duration::from_secs(600);
/// A fingerprint covers the positions met until there are this many moves. It only counts the moves
/// of a position that has more than the second number. Both are part of the format.
const FINGERPRINT_MOVES: usize = 1024;
const FINGERPRINT_LABELS: usize = 256;

/// What a checkpoint calls the position that is saved, and the moves `M` of its game.
pub struct Naming<M> {
    about: String,
    name: Namer<M>,
}

impl<M> Naming<M> {
    /// `about` is any text from which you can tell the position again. `name` is given classical
    /// moves, and must give each a text of its own that is the same in every run, such as its JSON.
    pub fn new(
        about: impl Into<String>,
        name: impl Fn(&M) -> String + Send + Sync + 'static,
    ) -> Self {
        let (about, name) = (about.into(), Arc::new(name));
        Naming { about, name }
    }
}

impl<M> fmt::Debug for Naming<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Naming").field(&self.about).finish()
    }
}

impl<R: Ruleset> Search<R> {
    /// Replaces all that this search has learnt with the checkpoint in `store`, which may be empty,
    /// and returns how many facts that holds. Any position of the game may be asked about next, on
    /// any threads. The store is kept: facts are read when they are needed, and saves add to it.
    ///
    /// `start` is given the text with which a position was saved, and gives that position again, or
    /// `None` if it is not of this game. After an error the search and the store are as they were.
    pub fn open(
        &mut self,
        store: impl Store + 'static,
        naming: &Naming<R::Move>,
        mut start: impl FnMut(&str) -> Option<R::Position>,
        meter: &Meter,
    ) -> Result<u64, CheckpointError> {
        let ((log, parts), mut tables) = (Log::open(store, meter)?, Tables::new(&self.game));
        let mut locate = |origin: &Origin| {
            let fits = |it: &_| fingerprint(&self.game, it, &naming.name) == origin.fingerprint;
            let found = start(&origin.about).filter(fits);
            meter.status().map(|()| found)
        };
        if let Some((saved, origin)) = log.subject() {
            let (saved, wanted) = (saved.to_owned(), rules(&self.game));
            if saved != wanted {
                return Err(CheckpointError::OtherRules { saved, wanted });
            }
            let position = locate(origin)?.ok_or(CheckpointError::OtherGame)?;
            for part in parts {
                let start = match part.heading.terms {
                    Terms::Chart | Terms::Lines if *part.origin == *origin => {
                        Some(position.clone())
                    }
                    Terms::Chart | Terms::Lines => locate(&part.origin)?,
                    _ => None,
                };
                let memo = &mut tables.memos()[usize::from(part.heading.has_nimbers)];
                let name = Arc::clone(&naming.name);
                (memo.plans).adopt(&self.game, Section { part, start, name }, memo.mode, meter)?;
            }
        }
        (self.tables, self.too_large) = (Some(tables), None);
        Ok(self.log.insert(log).facts())
    }

    /// Like [`open`](Self::open), for the bytes that [`save`](Self::save) wrote.
    pub fn restore(
        &mut self,
        file: Vec<u8>,
        naming: &Naming<R::Move>,
        start: impl FnMut(&str) -> Option<R::Position>,
    ) -> Result<u64, CheckpointError> {
        self.open(
            Cursor::new(file),
            naming,
            start,
            &Meter::new(&Limits::new()),
        )
    }

    /// Adds to the checkpoint what has been settled about the play from `position`, and returns how
    /// many facts it then holds. After an error it is as it was, and the next call loses nothing.
    pub fn append(&mut self, position: &R::Position, naming: &Naming<R::Move>) -> io::Result<u64> {
        let (game, name) = (&self.game, &naming.name);
        let origin = Origin {
            about: naming.about.clone(),
            fingerprint: fingerprint(game, position, name),
        };
        let log = self.log.get_or_insert_with(Log::in_memory);
        log.append(&rules(game), &mut |writer| {
            writer.origin(&origin);
            for memo in self.tables.iter_mut().flat_map(Tables::memos) {
                memo.plans.save(game, position, memo.mode, name, writer);
            }
        })?;
        Ok(log.facts())
    }

    /// Whether [`append`](Self::append) writes to a store that was [opened](Self::open). If not, it
    /// writes to memory: none was opened, or the one opened has version 1, which cannot be added to.
    pub fn appends_to_store(&self) -> bool {
        self.log.as_ref().is_some_and(|log| !log.is_in_memory)
    }

    /// Does what [`append`](Self::append) does, and then writes the whole checkpoint to `out`. To be
    /// safe from a crash, write to a new file and then rename it.
    pub fn save(
        &mut self,
        position: &R::Position,
        naming: &Naming<R::Move>,
        out: &mut dyn Write,
    ) -> io::Result<u64> {
        let facts = self.append(position, naming)?;
        self.log.iter().try_for_each(|log| log.copy(out))?;
        Ok(facts)
    }

    /// Like [`solve`](Self::solve), but it pauses now and then to call `save`, which should call
    /// [`append`](Self::append) or [`save`](Self::save). It does so again when it has the answer or
    /// reaches a limit. Under a time limit it stops soon enough for that.
    pub fn solve_saving(
        &mut self,
        solver: &Solver,
        position: &R::Position,
        query: Query,
        mut save: impl FnMut(&mut Self),
    ) -> Result<Solution<R::Move>, SolveError> {
        let (meter, mut solver) = (&Meter::new(&solver.limits), solver.clone());
        let (mode, mut last_save) = (mode(&self.game, query)?, Duration::ZERO);
        look_over(&self.game, position, meter).map_err(|limit| meter.unknown(limit))?;
        loop {
            let now = meter.stats().elapsed();
            let due = now + (now / SHARE).clamp(SHORTEST_PERIOD, LONGEST_PERIOD);
            let end = (meter.time_limit()).map(|limit| limit.saturating_sub(2 * last_save));
            solver.tuning.pause_at = Some(end.map_or(due, |end| end.min(due)));
            let answer = self.ask_within(&solver, meter, position, |session, call| {
                // The parts of a sum do not keep all their tables, so a pause would lose work.
                if solver.engine != Engine::Auto || session.is_sum() {
                    let mut unpaused = solver.clone();
                    unpaused.tuning.pause_at = None;
                    let call = &mut Call::new(&unpaused, meter, call.values);
                    return session.solve(call, position, &[], query).map(Some);
                }
                let question = &Question {
                    mode,
                    ..call.question(session.game(), position, query)
                };
                match session.best(call, question) {
                    Err(Halt::Pause) => Ok(None),
                    answer => answer.map(Some).map_err(|halt| halt.into_error(meter)),
                }
            });
            let stats = meter.stats();
            if matches!(answer, Ok(_) | Err(SolveError::Unknown { .. })) {
                save(self);
            }
            last_save = meter.stats().elapsed() - stats.elapsed();
            match answer? {
                Some(solution) => return Ok(solution),
                None if end.is_some_and(|end| end <= stats.elapsed()) => {
                    return Err(meter.unknown(Limit::Time));
                }
                None => {}
            }
        }
    }
}

/// How `game` is played, in words that are part of the format.
fn rules<R: Ruleset>(game: &R) -> String {
    struct Settings;

    impl<'g, P, M> LiftVisitor<'g, P, M> for Settings {
        type Output = String;

        fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> String {
            let rules = lift.rules();
            let mut text = format!("flavour {}, width {}", rules.flavor(), rules.width());
            text.extend((rules.max_realizations()).map(|most| format!(", bound {most}")));
            match rules.budget() {
                Budget::Shared(moves) => text + &format!(", budget {moves}"),
                Budget::PerPlayer(left, right) => text + &format!(", budgets {left} and {right}"),
                _ => text,
            }
        }
    }

    let text = game
        .visit_lift(Settings)
        .unwrap_or_else(|| "classical".into());
    text + if game.is_misere() { ", misère" } else { "" }
}

/// A checksum of the first classical moves from `position`.
fn fingerprint<R: Ruleset>(game: &R, position: &R::Position, name: &Namer<R::Move>) -> u64 {
    struct Under<'a, P, M>(&'a P, &'a Namer<M>);

    impl<'g, P, M> LiftVisitor<'g, P, M> for Under<'_, P, M> {
        type Output = u64;

        fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) -> u64 {
            let name = |label: &B::Move| self.1(&lift.own_move(QuantumMove::new([label.clone()])));
            first_moves(
                lift.base(),
                lift.superposition()(self.0).realizations(),
                &name,
            )
        }
    }

    (game.visit_lift(Under(position, name)))
        .unwrap_or_else(|| first_moves(game, slice::from_ref(position), &**name))
}

/// Lists `game` breadth first, with each position's labels in the order of their names.
fn first_moves<R: Ruleset>(
    game: &R,
    start: &[R::Position],
    name: &dyn Fn(&R::Move) -> String,
) -> u64 {
    let mut met = Vec::from_iter(start.iter().take(FINGERPRINT_MOVES).cloned());
    let mut numbers = BTreeMap::from_iter(met.iter().cloned().zip(0..));
    let (mut bytes, mut moves, mut place) = (Vec::new(), 0, 0);
    put(&mut bytes, start.len() as u64);
    while let Some(position) = met
        .get(place)
        .filter(|_| moves < FINGERPRINT_MOVES)
        .cloned()
    {
        for player in Player::BOTH {
            let labels = Vec::from_iter(game.moves(&position, player).take(FINGERPRINT_LABELS + 1));
            put(&mut bytes, labels.len() as u64);
            moves += labels.len();
            let listed = labels.iter().filter(|_| labels.len() <= FINGERPRINT_LABELS);
            for (text, label) in BTreeMap::from_iter(listed.map(|label| (name(label), label))) {
                put_bytes(&mut bytes, text.as_bytes());
                if let Some(next) = game.apply(&position, player, label) {
                    let number = numbers.entry(next).or_insert_with_key(|next| {
                        met.push(next.clone());
                        met.len() as u64 - 1
                    });
                    put(&mut bytes, *number);
                }
            }
        }
        place += 1;
    }
    crc32fast::hash(&bytes).into()
}
