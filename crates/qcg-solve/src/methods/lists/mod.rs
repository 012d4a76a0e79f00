//! The method for any ruleset, with no hint.
//!
//! It takes turns between searching lazily and listing the classical game, with twice the search
//! each round. So a short proof is found without the list, and a long search soon gets the minimal
//! automaton, if the classical game is small enough to have one. Classical play is never listed: the
//! list would cost as much as the whole search.

mod dense;
mod lazy;
mod saving;
mod sharing;

use qcg_core::{Flavor, Limit, Meter, resolved::Resolved};

use self::{dense::Dense, lazy::LazySpaces};
use crate::{
    log::{CheckpointError, Terms},
    question::{
        Answer, Found, Halt, Mode, Position, Question,
        game::refuse_oversized,
        is_classical,
        method::{AnyMethod, Saving, Section},
        tuning::Tuning,
    },
    search::{
        explore::{
            Explored, Explorer, Lines, automaton::Automaton, chart::Chart, compiled::Compiled,
            lineage::Lineage,
        },
        facts::Intake,
        permits::Permits,
        plan::{Plan, planned},
        searcher::{OwnedSearch, Searcher, Spaces},
        share::{Dialect, Searching},
        space::Space,
        sparse::Sparse,
        table::{KeyLayout, Visit},
    },
};

/// Classical moves listed for each state searched, at first. A small game gains most from the list.
const MOVES_PER_STATE: u64 = 64;
/// From this many states on, that allowance grows only as their square root. Otherwise Clobber 4×4
/// takes four times as long as with no list.
const EAGER_STATES: u64 = 144;
/// One more is listed for every so many that the search has read, which keeps the list to a small
/// share of the time. A duel gains less from the list, and gets a quarter of both allowances.
const READS_PER_MOVE: u64 = 32;
/// About the most memory that one listed move can need, with its position and the automaton.
const BYTES_PER_MOVE: u64 = 64;

/// The classical moves listed at first to learn whether the last start of a family leads to the
/// present one.
const LOOK_AHEAD: u64 = 1 << 14;
/// After a look ahead has failed, the next is twice as long. It waits until the plans for single
/// starts have made this many times as many moves, which keeps it to a small share of the time.
const PATIENCE: u64 = 8;
/// Classical play whose first search goes this deep is left to the literal search, which needs a tenth
/// of the memory for each move of its line.
const DEEPEST: usize = 1 << 12;

pub(crate) fn method<'g>(_: &Resolved<'g>) -> Option<AnyMethod<'g>> {
    Some(planned::<General<'g>>())
}

struct General<'g> {
    explored: Explored<'g>,
    rules: (Permits, Mode),
    stage: Stage,
    /// The names that a checkpoint has for the positions, once it has any.
    chart: Option<Box<Chart>>,
    /// Those that other machines have.
    lineage: Lineage,
    /// The moves listed by the last look ahead, and those made by all earlier plans.
    looked_ahead: u64,
    moves_before: u64,
}

enum Stage {
    Lazy(Box<Rounds>),
    Listed(Listed),
    /// See [`DEEPEST`].
    TooDeep,
}

impl Stage {
    fn lend(
        &mut self,
        explored: &mut Explored<'_>,
        rules: (Permits, Mode),
        work: &mut dyn FnMut(&mut Searcher, &mut dyn Space),
    ) {
        match self {
            Stage::Listed(listed) => {
                let (searcher, space) = listed.search.open();
                work(searcher, space);
            }
            Stage::Lazy(rounds) => {
                let (searcher, mut spaces) = rounds.open(explored, rules);
                spaces.lend(0, &mut |space, _| work(searcher, space));
            }
            Stage::TooDeep => {}
        }
    }

    /// It can represent the positions with smaller numbers.
    fn positions(&self) -> usize {
        match self {
            Stage::Lazy(_) => usize::MAX,
            Stage::Listed(listed) => listed.positions,
            Stage::TooDeep => 0,
        }
    }
}

/// The search while the classical game is still being listed.
struct Rounds {
    searcher: Searcher,
    /// Whether the table has facts from elsewhere, which must outlive this stage. So do those of a
    /// duel, which stays here for longer.
    has_recalled: bool,
    resting: Vec<Option<Sparse<()>>>,
    /// The states at which this round ends, once the first has begun.
    quota: u64,
}

/// The search over the automaton of the whole classical game.
struct Listed {
    search: OwnedSearch,
    name: &'static str,
    /// A position for each node of the automaton.
    examples: Vec<u32>,
    /// The positions with smaller numbers are in the automaton.
    positions: usize,
}

impl<'g> Searching<'g> for General<'g> {
    fn answer(&mut self, words: &[u64], question: &Question<'_, 'g>) -> Answer<'g> {
        let state = self.rules.0.state(words, question);
        let mut question = *question;
        loop {
            let rounds = match &mut self.stage {
                Stage::Listed(Listed { search, name, .. }) => {
                    return search.answer(state, &question, name);
                }
                Stage::Lazy(rounds) => rounds,
                Stage::TooDeep => return Ok(None),
            };
            rounds.quota = rounds.quota.max(question.tuning.first_round);
            let (before, quota) = (rounds.searcher.opened(), rounds.quota);
            let (searcher, mut spaces) = rounds.open(&mut self.explored, self.rules);
            let found = searcher.answer(&mut spaces, state, &question, quota)?;
            question.effort =
                (question.effort).map(|it| it.saturating_sub(searcher.opened() - before));
            if found != Found::Unsettled || question.effort == Some(0) {
                return Ok(Some((found, "lazy")));
            }
            self.next_round(&question)?;
        }
    }

    fn lend(&mut self, _: &Question<'_, 'g>, work: &mut dyn FnMut(&mut Searcher, &mut dyn Space)) {
        self.stage.lend(&mut self.explored, self.rules, work);
    }

    fn dialect(&mut self) -> Option<&mut dyn Dialect<'g>> {
        cfg!(feature = "cluster").then_some(self)
    }
}

impl<'g> Plan<'g> for General<'g> {
    const TERMS: &'static [Terms] = &[Terms::Chart, Terms::Lines];

    fn new(question: &Question<'_, 'g>, newest: Option<&Self>) -> Result<Option<Self>, Limit> {
        let Question {
            game,
            start,
            mode,
            tuning,
            meter,
            ..
        } = *question;
        if question.is_classical() && newest.is_some_and(|it| matches!(it.stage, Stage::TooDeep)) {
            return Ok(None);
        }
        refuse_oversized(game, start, meter)?;
        let mut looked_ahead = newest.map_or(0, |it| it.looked_ahead);
        let moves_before = newest.map_or(0, |it| it.moves_before + it.explored.traffic().0);
        // In a family the last start often leads to all the others, and then one plan serves them
        // all. Starts that are not related are better off with a plan each.
        let (moves, mut found) = (LOOK_AHEAD.max(2 * looked_ahead), None);
        if (looked_ahead == 0 || moves_before >= PATIENCE * moves)
            && let Some(last) = question.later.last().filter(|_| !question.is_classical())
            && !is_classical(game, last)
            && refuse_oversized(game, last, meter).is_ok()
        {
            looked_ahead = moves;
            let mut plan = General::at(game, last, mode, tuning, meter)?;
            plan.explored.list(moves, meter)?;
            found = plan.words(question)?.and(Some(plan));
        }
        let plan = found.map_or_else(|| General::at(game, start, mode, tuning, meter), Ok)?;
        Ok(Some(General {
            looked_ahead,
            moves_before,
            ..plan
        }))
    }

    fn words(&mut self, question: &Question<'_, 'g>) -> Result<Option<Vec<u64>>, Limit> {
        let (all, player) = (question.position.realizations(), question.player);
        if self.explored.is_classical() && !question.is_classical() {
            return Ok(None);
        }
        let listed = self.stage.positions();
        let known = |each| (self.explored.find(each, player)).filter(|&it| (it as usize) < listed);
        let words = Option::from_iter(all.iter().map(|each| known(each).map(u64::from)));
        if words.is_none()
            && listed == usize::MAX
            && self.explored.admits(question.start.realizations())
        {
            let number = |each| (self.explored.number(each, player, question.meter)).map(u64::from);
            return Result::from_iter(all.iter().map(number)).map(Some);
        }
        Ok(words)
    }

    fn save(&mut self, has_nimbers: bool, saving: &mut Saving<'_, '_, 'g>) {
        self.write(has_nimbers, saving);
    }

    fn check(
        section: &Section<'g>,
        game: &Resolved<'g>,
        meter: &Meter,
    ) -> Result<Option<Self>, CheckpointError> {
        General::retraced(section, game, meter)
    }

    fn recall(
        &mut self,
        section: &Section<'g>,
        record: &mut usize,
        question: &Question<'_, 'g>,
    ) -> Result<(), Halt> {
        self.read(section, record, question)
    }
}

impl<'g> General<'g> {
    /// The plan for the play from `start`.
    fn at(
        game: &Resolved<'g>,
        start: &Position<'g>,
        mode: Mode,
        tuning: &Tuning,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let lines = match is_classical(game, start) {
            true => Lines::Classical(tuning.dense_moves),
            false => Lines::InTurn,
        };
        Ok(General {
            explored: Explored::new(&game.base, start.realizations(), lines, meter)?,
            rules: (Permits::new(game.rules), mode),
            stage: Stage::Lazy(Box::new(Rounds {
                searcher: Searcher::new(KeyLayout::Counted, mode),
                has_recalled: false,
                resting: Vec::new(),
                quota: 0,
            })),
            chart: None,
            lineage: Lineage::default(),
            looked_ahead: 0,
            moves_before: 0,
        })
    }

    /// Doubles the quota and lists more of the classical game. Once all is listed, the next stage begins.
    fn next_round(&mut self, question: &Question<'_, 'g>) -> Result<(), Halt> {
        let (Question { tuning, meter, .. }, Stage::Lazy(rounds)) = (question, &mut self.stage)
        else {
            return Ok(());
        };
        self.explored.find_symmetries(meter)?;
        if self.explored.is_classical() {
            rounds.quota = match rounds.quota < 16 * DEEPEST as u64 {
                true => 4 * rounds.quota.max(1),
                false => u64::MAX,
            };
            if rounds.searcher.depth() > DEEPEST {
                self.stage = Stage::TooDeep;
            }
            return Ok(());
        }
        let ((made, read), quota) = (
            self.explored.traffic(),
            rounds.quota.max(tuning.first_round),
        );
        let (eager, reads) = match self.rules.0.is_duel(self.rules.1) {
            true => (EAGER_STATES / 16, READS_PER_MOVE * 4),
            false => (EAGER_STATES, READS_PER_MOVE),
        };
        let states = quota.min(quota.saturating_mul(eager).isqrt());
        let allowed = states * MOVES_PER_STATE + read / reads / tuning.threads.max(1) as u64;
        rounds.quota = quota.saturating_mul(2).max(1);
        let most = made + allowed;
        let roomy = || most < 1 << 16 || meter.has_room(most.saturating_mul(BYTES_PER_MOVE));
        if most <= tuning.listed_moves && roomy() && self.explored.list(allowed, meter)? {
            self.finish_listing(question)?;
        }
        Ok(())
    }

    /// Goes on to the second stage, now that all of the classical game is listed.
    fn finish_listing(&mut self, question: &Question<'_, 'g>) -> Result<(), Halt> {
        let mut listed = Listed::new(&mut self.explored.explorer(), self.rules.0, question)?;
        if let Stage::Lazy(rounds) = &mut self.stage
            && (rounds.has_recalled || self.rules.0.is_duel(self.rules.1))
        {
            let (mut intake, mut result) = (Intake::new(listed.search.open(), question), Ok(()));
            let (searcher, mut spaces) = rounds.open(&mut self.explored, self.rules);
            spaces.lend(0, &mut |space, _| {
                searcher.entries(space, Visit::All, &mut |state, entry| {
                    result = result.and_then(|()| intake.add(state, entry, false));
                    false
                });
            });
            result.and_then(|()| intake.flush())?;
        }
        self.stage = Stage::Listed(listed);
        Ok(())
    }
}

impl Rounds {
    fn open<'a, 'g>(
        &'a mut self,
        explored: &'a mut Explored<'g>,
        rules: (Permits, Mode),
    ) -> (&'a mut Searcher, LazySpaces<'a, 'g>) {
        let resting = &mut self.resting;
        (
            &mut self.searcher,
            LazySpaces {
                explored,
                resting,
                rules,
            },
        )
    }
}

impl Listed {
    fn new(
        game: &mut Explorer<'_>,
        rules: Permits,
        question: &Question<'_, '_>,
    ) -> Result<Listed, Halt> {
        let Question {
            mode,
            tuning,
            meter,
            ..
        } = *question;
        let automaton = Automaton::new(game, !rules.counts_realizations(), meter)?;
        let examples = automaton.examples();
        let (height, positions) = (automaton.height(), automaton.positions());
        // In a short game of flavour D, the outlooks that lists carry settle most states.
        let short = height <= tuning.short_game && rules.flavor == Flavor::D && rules.by_language();
        let bitmaps = automaton.len() <= tuning.bitmap_nodes && !short;
        let vectors = tuning.vectors;
        let search = match automaton.symmetries() {
            _ if !bitmaps => OwnedSearch::over(
                Sparse::new(Compiled::new(automaton, meter)?, rules, mode),
                mode,
            ),
            0 => OwnedSearch::over(Dense::<1>::new(automaton, rules, vectors, meter)?, mode),
            1..4 => OwnedSearch::over(Dense::<4>::new(automaton, rules, vectors, meter)?, mode),
            4..8 => OwnedSearch::over(Dense::<8>::new(automaton, rules, vectors, meter)?, mode),
            _ => OwnedSearch::over(Dense::<24>::new(automaton, rules, vectors, meter)?, mode),
        };
        Ok(Listed {
            search,
            name: if bitmaps { "bitmap" } else { "automaton" },
            examples,
            positions,
        })
    }
}
