//! A quantum position held as its start and the moves played.

use std::ops::ControlFlow;

use hashbrown::HashSet;
use qcg_core::{
    Flavor, Limit, Meter, Nimber, Outcome, Player, Quantum, QuantumMove, Refusal, Ruleset,
    RulesetExt, SolveError, Superposition,
};

use super::{
    NAME, check_rules,
    choices::Allowance,
    search::{Cursor, Walker},
    tree::{Fork, Played, Tree, walk},
};
use crate::{
    Lift, Query, Solution, Solver,
    question::{Halt, Mode},
};

/// The most dead ends that [`realize`] remembers.
const REMEMBERED: usize = 1 << 16;

type Test<'t, P> = &'t mut dyn FnMut(&P) -> bool;

/// A quantum position that takes space for its start and moves, however many realizations it has.
#[derive(Debug)]
pub struct History<'g, L: Lift> {
    game: &'g L,
    starts: Vec<<L::Base as Ruleset>::Position>,
    moves: Vec<Played<<L::Base as Ruleset>::Move>>,
    allowance: Allowance,
}

impl<R: Ruleset, L: Lift<Base = R>> Clone for History<'_, L> {
    fn clone(&self) -> Self {
        History {
            starts: self.starts.clone(),
            moves: self.moves.clone(),
            ..*self
        }
    }
}

impl<'g, R: Ruleset, L: Lift<Base = R>> History<'g, L> {
    /// `start`, before any move. A game with a bound on its realizations is refused: counting them
    /// needs a list.
    pub fn new(game: &'g L, start: &Superposition<R::Position>) -> Result<Self, SolveError> {
        let rules = game.quantum().rules();
        check_rules(rules)?;
        Ok(History {
            game,
            starts: start.realizations().to_vec(),
            moves: Vec::new(),
            allowance: Allowance::new(start.budget_left(&rules)),
        })
    }

    /// The moves played, each with its player.
    pub fn moves(&self) -> &[(Player, QuantumMove<R::Move>)] {
        &self.moves
    }

    /// Plays a move, or says why it is refused and changes nothing.
    pub fn play(
        &mut self,
        player: Player,
        chosen: QuantumMove<R::Move>,
        meter: &Meter,
    ) -> Result<(), Refusal> {
        if let Some(refusal) = self
            .refusal(player, &chosen, meter)
            .map_err(Refusal::Unknown)?
        {
            return Err(refusal);
        }
        self.allowance = self.allowance.after(player, chosen.labels().len());
        self.moves.push((player, chosen));
        Ok(())
    }

    /// The choices that lead to `target`, if it is a realization. See [`realize`].
    pub fn realize(
        &self,
        target: &R::Position,
        meter: &Meter,
    ) -> Result<Option<Realization<R::Move>>, Limit> {
        let base = self.game.quantum().base();
        realize(base, &self.starts, &self.moves, target, meter)
    }

    /// Answers `query` in polynomial space, under the limits of `solver`, whatever its engine.
    pub fn solve(
        &self,
        solver: &Solver,
        query: Query,
    ) -> Result<Solution<QuantumMove<R::Move>>, SolveError> {
        let meter = &Meter::new(&solver.limits);
        let search = Walker {
            rules: self.game.quantum().rules(),
            mode: Mode::of(self.game.is_impartial(), self.game.is_misere(), query)?,
            meter,
        };
        (self.answer(search, query)).map_err(|halt| halt.into_error(meter))
    }

    /// The first realization met that `wanted` accepts.
    fn find(
        &self,
        meter: &Meter,
        wanted: Test<'_, R::Position>,
    ) -> Result<Option<R::Position>, Limit> {
        let leaf = |_, branch: &[Fork<R::Position>]| match branch.last() {
            Some((position, _)) if wanted(position) => ControlFlow::Break(position.clone()),
            _ => ControlFlow::Continue(()),
        };
        let tree = (&self.starts[..], &self.moves[..]);
        walk(self.game.quantum().base(), tree, meter, |_, _| true, leaf)
    }

    fn refusal(
        &self,
        player: Player,
        chosen: &QuantumMove<R::Move>,
        meter: &Meter,
    ) -> Result<Option<Refusal>, Limit> {
        let (game, labels) = (self.game.quantum(), chosen.labels());
        let (base, rules) = (game.base(), game.rules());
        let accepts = |position: &_, label| base.apply(position, player, label).is_some();
        // A few realizations settle whether the move is well formed and its labels are live.
        let mut witnesses = Vec::new();
        for label in labels.iter().take(rules.width()) {
            witnesses.extend(self.find(meter, &mut |position| accepts(position, label))?);
        }
        if witnesses.is_empty() {
            witnesses.extend(self.find(meter, &mut |_| true)?);
        }
        let unlimited = rules.with_flavor(Flavor::D).with_budget(Default::default());
        let judge = Quantum::with_rules(base, unlimited);
        if let Ok(few) = judge.superpose(witnesses)
            && let Err(refusal) = judge.play_within(&few, player, chosen, meter)
        {
            return Ok(Some(refusal));
        }
        let allowed = self.allowance.allows(player);
        let [label] = labels else {
            return Ok((!allowed).then_some(Refusal::BudgetSpent));
        };
        let (refusal, objects): (_, Test<'_, R::Position>) = match rules.flavor() {
            Flavor::A => return Ok(Some(Refusal::NeverClassical)),
            Flavor::B if allowed && rules.width() > 1 => {
                (Refusal::QuantumMoveExists, &mut |each| {
                    base.moves(each, player).any(|other| other != *label)
                })
            }
            Flavor::C => (Refusal::Unsafe, &mut |each| !accepts(each, label)),
            Flavor::CPrime => (Refusal::Disrespectful, &mut |each| {
                !accepts(each, label) && base.can_move(each, player)
            }),
            Flavor::B | Flavor::D => return Ok(None),
        };
        Ok(self.find(meter, objects)?.map(|_| refusal))
    }

    fn answer(
        &self,
        search: Walker<'_>,
        query: Query,
    ) -> Result<Solution<QuantumMove<R::Move>>, Halt> {
        let base = self.game.quantum().base();
        let tree = || Tree::new(base, &self.starts, self.moves.clone(), search.meter);
        let mut solution = Solution::new(Outcome::Next, search.meter.stats(), NAME);
        let (mut wins, impartial) = ([false; 2], self.game.is_impartial());
        for player in Player::BOTH {
            let side = player.index();
            if impartial && player == Player::Right {
                wins[1] = wins[0];
                solution.winning_moves[1] = solution.winning_moves[0].clone();
                solution.lines[1] = solution.lines[0].clone();
                break;
            }
            let wanted = if query.all_moves { usize::MAX } else { 1 };
            let tried = try_moves(search, &mut tree(), player, self.allowance, wanted)?;
            wins[side] =
                !tried.winning.is_empty() || (tried.first.is_none() && search.mode.terminal() != 0);
            if query.winning_move || query.all_moves {
                solution.winning_moves[side] = tried.winning.into_iter().map(|w| w.1).collect();
            }
            let (mut tree, mut player, mut allowance) = (tree(), player, self.allowance);
            while query.line
                && let mut tried = try_moves(search, &mut tree, player, allowance, 1)?
                && let Some((labels, chosen)) = tried.winning.pop().or(tried.first)
            {
                tree.play(player, &labels);
                (allowance, player) = (allowance.after(player, labels.len()), player.opponent());
                solution.lines[side].push(chosen);
            }
        }
        if query.nimber {
            let nimber = search.value(&mut tree(), Player::Left, self.allowance)?;
            solution.nimber = Some(Nimber::new(nimber.into()));
        }
        solution.outcome = Outcome::from_wins(wins[0], wins[1]);
        solution.stats = search.meter.stats();
        Ok(solution)
    }
}

/// Moves, each both as indices and as labels.
struct Tried<M> {
    winning: Vec<(Vec<usize>, QuantumMove<M>)>,
    first: Option<(Vec<usize>, QuantumMove<M>)>,
}

/// Tries moves until `wanted` have won. The census stands afterwards.
fn try_moves<R: Ruleset>(
    mut search: Walker<'_>,
    tree: &mut Tree<'_, R>,
    player: Player,
    allowance: Allowance,
    wanted: usize,
) -> Result<Tried<R::Move>, Halt> {
    if search.mode == Mode::Nimber {
        search.mode = Mode::Normal;
    }
    let mut choices = search.choices(tree, player, allowance)?;
    let (mut winning, mut first) = (Vec::new(), None);
    while winning.len() < wanted
        && let Some(labels) = choices.next()
    {
        let both = (labels.to_vec(), tree.chosen(labels));
        first.get_or_insert_with(|| both.clone());
        tree.play(player, labels);
        if search.value(
            tree,
            player.opponent(),
            allowance.after(player, labels.len()),
        )? == 0
        {
            winning.push(both);
        }
        tree.undo();
    }
    Ok(Tried { winning, first })
}

/// A way to reach one classical position through quantum moves with labels `M`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Realization<M> {
    start: usize,
    choices: Vec<M>,
}

impl<M> Realization<M> {
    /// Which of the starts it begins from, counted from 0.
    pub fn start(&self) -> usize {
        self.start
    }

    /// The label chosen from each move.
    pub fn choices(&self) -> &[M] {
        &self.choices
    }
}

/// Whether `target` is among the realizations after `moves` are played from `starts` in the
/// classical game `base`, and if so by which choices. It does not check that a flavour permits the
/// moves, since all flavours give them the same result.
///
/// The space is one position for each move, and a table of bounded size that saves walking the
/// same dead end twice. The time can be exponential in the number of quantum moves.
pub fn realize<R: Ruleset>(
    base: &R,
    starts: &[R::Position],
    moves: &[(Player, QuantumMove<R::Move>)],
    target: &R::Position,
    meter: &Meter,
) -> Result<Option<Realization<R::Move>>, Limit> {
    let mut seen = HashSet::new();
    let enter = |depth, position: &R::Position| match seen.len() {
        _ if depth == moves.len() => true,
        ..REMEMBERED => seen.insert((depth, position.clone())),
        _ => !seen.contains(&(depth, position.clone())),
    };
    walk(base, (starts, moves), meter, enter, |start, branch| {
        if branch[moves.len()].0 != *target {
            return ControlFlow::Continue(());
        }
        let taken = moves.iter().zip(branch);
        let choices = taken.map(|((_, chosen), (_, tried))| chosen.labels()[tried - 1].clone());
        ControlFlow::Break(Realization {
            start,
            choices: choices.collect(),
        })
    })
}
