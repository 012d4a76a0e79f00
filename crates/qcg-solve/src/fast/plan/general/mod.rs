//! The plan for any ruleset.
//!
//! It takes turns between searching lazily and listing the classical game, with twice the search
//! each round. So a short proof is found without the list, and a long search soon gets the minimal
//! automaton, if the classical game is small enough to have one.

mod saving;

use qcg_core::{Flavor, LiftView, Limit, Meter, Player, Ruleset};

use super::{Ask, Bookmark, Found, Setting, Turn};
use crate::{
    fast::{
        automaton::Automaton,
        chart::Chart,
        explorer::{Explored, Explorer, Listing, NumberedGame, Traffic},
        intake::Intake,
        search::{Search, Searcher, State, Task},
        space::{Space, dense::Dense, sparse::Sparse},
        table::{KeyLayout, Visit},
        universe::{compiled::Compiled, lazy::Lazy},
    },
    oracle::Halt,
};

/// Classical moves listed for each state searched, at first. A small game gains most from the list.
const MOVES_PER_STATE: u64 = 64;
/// From this many states on, that allowance grows only as their square root.
const EAGER_STATES: u64 = 144;
/// One more is listed for every so many that the search has read, which keeps the list to a small
/// share of the time.
const READS_PER_MOVE: u64 = 32;
/// About the most memory that one listed move can need, with its position and the automaton.
const BYTES_PER_MOVE: u64 = 64;

pub(super) struct General<P, M> {
    explored: Explored<P, M>,
    stage: Stage,
    /// The names that a checkpoint has for the positions, once it has any.
    chart: Option<Box<Chart>>,
    bookmark: Bookmark,
}

/// The part that is the same for every ruleset.
enum Stage {
    Lazy(Box<Rounds>),
    Listed(Listed),
}

/// The search while the classical game is still being listed.
struct Rounds {
    searcher: Searcher,
    /// Whether the table has facts from a checkpoint, which must outlive this stage.
    has_recalled: bool,
    /// The space between calls, when it does not hold the game.
    resting: Option<Sparse<()>>,
    /// How many positions the start is, until its symmetries have been looked for.
    unexamined: Option<usize>,
    /// The states at which this round ends.
    quota: u64,
    listing: Listing,
}

/// The search over the automaton of the whole classical game.
struct Listed {
    search: Search,
    name: &'static str,
    /// A position for each node of the automaton.
    examples: Vec<u32>,
    /// The positions with smaller numbers are in the automaton.
    positions: usize,
}

impl<P, M> General<P, M> {
    /// The plan for the play from `start`, with the first `moves` or so of the classical game listed.
    pub(super) fn new<B: Ruleset>(
        lift: &LiftView<'_, B, P, M>,
        start: &[B::Position],
        moves: u64,
        setting: Setting<'_>,
    ) -> Result<Self, Limit> {
        let mut explored = Explored::new();
        let mut explorer = Explorer::new(lift, &mut explored);
        for &player in &Player::BOTH[..2 - usize::from(lift.base().is_impartial())] {
            for each in start {
                explorer.number(each.clone(), player, setting.meter)?;
            }
        }
        let mut rounds = Rounds::new(explorer.len(), setting);
        rounds.listing.extend(&mut explorer, moves, setting.meter)?;
        Ok(General {
            explored,
            stage: Stage::Lazy(rounds),
            chart: None,
            bookmark: Bookmark::default(),
        })
    }

    pub(super) fn moves_made(&self) -> u64 {
        self.explored.moves_made()
    }

    /// The words for `turn`, which follows from `start`, if this plan can answer for it.
    pub(super) fn words<B: Ruleset>(
        &mut self,
        lift: &LiftView<'_, B, P, M>,
        start: &[B::Position],
        turn: &Turn<'_, B::Position>,
        setting: Setting<'_>,
    ) -> Result<Option<Vec<u64>>, Limit> {
        let mut explorer = Explorer::new(lift, &mut self.explored);
        let listed = match &self.stage {
            Stage::Lazy(_) => usize::MAX,
            Stage::Listed(listed) => listed.positions,
        };
        let known = |each| {
            explorer
                .find(each, turn.player)
                .filter(|&n| (n as usize) < listed)
        };
        let words = Option::from_iter(
            turn.realizations
                .iter()
                .map(|each| known(each).map(u64::from)),
        );
        // The symmetries in use hold only for the play from positions that this plan has met.
        let is_met = |each| {
            Player::BOTH
                .iter()
                .any(|&player| explorer.find(each, player).is_some())
        };
        if words.is_none() && matches!(self.stage, Stage::Lazy(_)) && start.iter().all(is_met) {
            return number_all(&mut explorer, turn, setting.meter).map(Some);
        }
        Ok(words)
    }

    pub(super) fn value<B: Ruleset>(
        &mut self,
        lift: &LiftView<'_, B, P, M>,
        words: &[u64],
        turn: &Turn<'_, B::Position>,
        setting: Setting<'_>,
    ) -> Result<Found, Halt> {
        let context = setting.rules.context(turn.budget, turn.player);
        let game = &mut Explorer::new(lift, &mut self.explored);
        self.stage.value(game, State { words, context }, setting)
    }
}

fn number_all<B: Ruleset, P, M>(
    explorer: &mut Explorer<'_, '_, B, P, M>,
    turn: &Turn<'_, B::Position>,
    meter: &Meter,
) -> Result<Vec<u64>, Limit> {
    let number = |each: &B::Position| explorer.number(each.clone(), turn.player, meter);
    (turn
        .realizations
        .iter()
        .map(number)
        .map(|number| number.map(u64::from)))
    .collect()
}

impl Stage {
    fn value(
        &mut self,
        game: &mut dyn NumberedGame,
        state: State<'_>,
        setting: Setting<'_>,
    ) -> Result<Found, Halt> {
        loop {
            match self {
                Stage::Listed(Listed { search, name, .. }) => {
                    return Ok((setting.ask(search, state)?, name));
                }
                Stage::Lazy(rounds) => {
                    if let Some(value) = rounds.attempt(game, state, setting)? {
                        return Ok((value, "lazy"));
                    }
                    if rounds.next_round(game, setting)? {
                        *self = Stage::Listed(rounds.listed(game, setting)?);
                    }
                }
            }
        }
    }
}

impl Rounds {
    fn new(starts: usize, setting: Setting<'_>) -> Box<Rounds> {
        Box::new(Rounds {
            searcher: Searcher::new(KeyLayout::Counted, setting.mode),
            has_recalled: false,
            resting: None,
            unexamined: Some(starts),
            quota: setting.tuning.first_round,
            listing: Listing::default(),
        })
    }

    fn attempt(
        &mut self,
        game: &mut dyn NumberedGame,
        state: State<'_>,
        setting: Setting<'_>,
    ) -> Result<Option<u32>, Halt> {
        let task = Task {
            state,
            goal: setting.ask.goal(),
            quota: Some(self.quota),
            tuning: setting.tuning,
            meter: setting.meter,
        };
        let found = self.with_space(game, setting, |searcher, space| match setting.ask {
            Ask::IsKnown(_) => {
                let deep = searcher.known(&space.encode_deep(state, setting.meter)?);
                Ok(Some(
                    deep.and(searcher.known(&space.encode(state, setting.meter)?)),
                ))
            }
            _ => searcher.search(space, &mut [], task),
        });
        Ok(found?.map(|found| setting.ask.answer(found)))
    }

    /// Lends `work` the searcher, and a space that reads `game`.
    fn with_space<T>(
        &mut self,
        game: &mut dyn NumberedGame,
        setting: Setting<'_>,
        work: impl FnOnce(&mut Searcher, &mut dyn Space) -> T,
    ) -> T {
        let resting = self.resting.take();
        let resting = resting.unwrap_or_else(|| Sparse::new((), setting.rules, setting.mode));
        let mut space = resting.with_universe(Lazy(game));
        let done = work(&mut self.searcher, &mut space);
        self.resting = Some(space.with_universe(()));
        done
    }

    /// The next stage, once all of `game` is listed.
    fn listed(
        &mut self,
        game: &mut dyn NumberedGame,
        setting: Setting<'_>,
    ) -> Result<Listed, Halt> {
        let mut listed = Listed::new(game, setting)?;
        if self.has_recalled {
            let mut intake = Intake::new(listed.search.open(), setting.tuning, setting.meter);
            let mut result = Ok(());
            self.with_space(game, setting, |searcher, space| {
                searcher.entries(space, Visit::All, &mut |state, entry| {
                    result = result.and_then(|()| intake.add(state, entry, false));
                    false
                });
            });
            result.and_then(|()| intake.flush())?;
        }
        Ok(listed)
    }

    /// Looks for the symmetries, unless that has been done.
    fn examine(&mut self, game: &mut dyn NumberedGame, meter: &Meter) -> Result<(), Limit> {
        if let Some(starts) = self.unexamined {
            game.find_symmetries(starts, meter)?;
            self.unexamined = None;
        }
        Ok(())
    }

    /// Doubles the quota and lists more of the classical game. Returns whether all is listed.
    fn next_round(
        &mut self,
        game: &mut dyn NumberedGame,
        setting: Setting<'_>,
    ) -> Result<bool, Limit> {
        let Setting { tuning, meter, .. } = setting;
        self.examine(game, meter)?;
        let Traffic { made, read } = game.traffic();
        let states = (self.quota).min(self.quota.saturating_mul(EAGER_STATES).isqrt());
        let allowed = states * MOVES_PER_STATE + read / READS_PER_MOVE;
        self.quota = self.quota.saturating_mul(2);
        let most = made + allowed;
        let roomy = || most < 1 << 16 || meter.has_room(most.saturating_mul(BYTES_PER_MOVE));
        if most > tuning.listed_moves || !roomy() {
            return Ok(false);
        }
        self.listing.extend(game, allowed, meter)
    }
}

impl Listed {
    fn new(game: &mut dyn NumberedGame, setting: Setting<'_>) -> Result<Listed, Halt> {
        let Setting {
            rules,
            mode,
            tuning,
            meter,
            ..
        } = setting;
        let automaton = Automaton::new(game, !rules.counts_realizations(), meter)?;
        let examples = automaton.examples();
        let (height, positions) = (automaton.height(), automaton.positions());
        // In a short game of flavour D, the outlooks that lists carry settle most states.
        let short = height <= tuning.short_game && rules.flavor == Flavor::D && rules.by_language();
        let bitmaps = automaton.len() <= tuning.bitmap_nodes && !short;
        let search = match automaton.symmetries() {
            _ if !bitmaps => {
                let compiled = Compiled::new(automaton, meter)?;
                Search::over(Sparse::new(compiled, rules, mode), mode)
            }
            0 => Search::over(
                Dense::<1>::new(automaton, rules, tuning.vectors, meter)?,
                mode,
            ),
            1..4 => Search::over(
                Dense::<4>::new(automaton, rules, tuning.vectors, meter)?,
                mode,
            ),
            4..8 => Search::over(
                Dense::<8>::new(automaton, rules, tuning.vectors, meter)?,
                mode,
            ),
            _ => Search::over(
                Dense::<24>::new(automaton, rules, tuning.vectors, meter)?,
                mode,
            ),
        };
        Ok(Listed {
            search,
            name: if bitmaps { "bitmap" } else { "automaton" },
            examples,
            positions,
        })
    }
}
