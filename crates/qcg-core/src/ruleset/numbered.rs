//! A ruleset with its positions and labels numbered as they are met. The searches call a ruleset
//! through this, so they are compiled once, and keep its positions in their own type.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    Ruleset,
    hints::offered,
    numbers::Numbers,
    typed::{Cast, List, Typed, each_move, each_successor},
};
use crate::{Limit, Meter, Nimber, Player};

/// A move in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub label: u32,
    pub target: u32,
}

/// Ends an option in the list of [`Graph::options`].
pub const END: u32 = u32::MAX;

/// A classical game in numbers. If the players *alternate*, a number stands for a position together
/// with its mover. Otherwise it stands for the position alone, and the mover is said to be Left.
pub trait Graph {
    /// How many positions have numbers so far.
    fn positions(&self) -> usize;

    /// How many labels have numbers so far.
    fn labels(&self) -> usize;

    fn mover(&self, position: u32) -> Player;

    /// Appends the moves of `player`, by increasing label.
    fn moves(
        &self,
        position: u32,
        player: Player,
        edges: &mut Vec<Edge>,
        meter: &Meter,
    ) -> Result<(), Limit>;

    /// Appends each option of `player`, followed by [`END`]. If the game is asked to `split`, an
    /// option is the list of its components.
    fn options(
        &self,
        position: u32,
        player: Player,
        split: bool,
        list: &mut Vec<u32>,
        meter: &Meter,
    ) -> Result<(), Limit>;

    /// Calls `each` with the labels of the mover, until it breaks. One that can get no number is 0.
    fn for_each_label(&self, position: u32, each: &mut dyn FnMut(u32) -> ControlFlow<()>);

    /// The answer of the `Dominance` hint, which must be on offer.
    fn dominates(&self, larger: u32, smaller: u32) -> bool;

    /// How many symmetries the play from `start` has.
    fn symmetries(&self, start: u32) -> usize;

    /// The image of `position` under one of those.
    fn image(&self, index: usize, position: u32, meter: &Meter) -> Result<u32, Limit>;

    /// The nimber that the `Components` hint knows.
    fn known_nimber(&self, position: u32) -> Option<Nimber>;
}

/// A [`Graph`], and the way between its numbers and positions `P` and labels `M`.
pub trait Numbered<P, M> {
    fn graph(&self) -> &dyn Graph;

    /// The same graph, if it is known that other threads may use it.
    fn shared(&self) -> Option<&(dyn Graph + Sync)>;

    fn find(&self, position: &P, mover: Player) -> Option<u32>;

    fn number(&self, position: &P, mover: Player, meter: &Meter) -> Result<u32, Limit>;

    fn label(&self, label: u32) -> M;
}

/// The numbering of a typed ruleset.
pub(super) struct Store<'g, R: Ruleset + ?Sized> {
    game: &'g R,
    alternates: bool,
    positions: Numbers<(R::Position, Player)>,
    labels: Numbers<R::Move>,
    /// Only code that knows more about `R` can tell that the store is `Sync`.
    pub(super) share: for<'s> fn(&'s Store<'g, R>) -> Option<&'s (dyn Graph + Sync + 's)>,
}

impl<'g, R: Ruleset + ?Sized> Store<'g, R> {
    pub(super) fn new(game: &'g R, alternates: bool) -> Self {
        Store {
            game,
            alternates,
            positions: Numbers::new(),
            labels: Numbers::new(),
            share: |_| None,
        }
    }

    fn position(&self, number: u32) -> &R::Position {
        &self.positions.get(number).0
    }

    fn turn(&self, mover: Player) -> Player {
        if self.alternates { mover } else { Player::Left }
    }

    #[inline(never)]
    fn add(&self, position: R::Position, mover: Player, meter: &Meter) -> Result<u32, Limit> {
        self.positions
            .number((position, self.turn(mover)), Some(meter))
    }

    #[inline(never)]
    fn add_label(&self, label: R::Move, meter: Option<&Meter>) -> Result<u32, Limit> {
        self.labels.number(label, meter)
    }
}

/// Every limit that ends a list of moves stops the meter, which then reports it.
fn go_on<T>(result: Result<T, Limit>) -> ControlFlow<(), T> {
    result.map_or(Break(()), Continue)
}

/// Sorts `edges`, and returns a label that comes twice.
fn repeated(edges: &mut [Edge]) -> Option<u32> {
    edges.sort_unstable_by_key(|edge| edge.label);
    let pair = edges.windows(2).find(|pair| pair[0].label == pair[1].label);
    pair.map(|pair| pair[0].label)
}

impl<R: Ruleset + ?Sized> Graph for Store<'_, R> {
    fn positions(&self) -> usize {
        self.positions.len()
    }

    fn labels(&self) -> usize {
        self.labels.len()
    }

    fn mover(&self, position: u32) -> Player {
        self.positions.get(position).1
    }

    fn moves(
        &self,
        position: u32,
        player: Player,
        edges: &mut Vec<Edge>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let (from, first) = (self.position(position), edges.len());
        // Each result waits for the next to be made, while its place in the index is loaded.
        let mut waiting = None;
        let mut settle = |waiting: Option<(u32, _, _)>| {
            if let Some((label, item, hash)) = waiting {
                let target = go_on(self.positions.number_hashed(item, hash, Some(meter)))?;
                edges.push(Edge { label, target });
            }
            Continue(())
        };
        each_successor(self.game, from, player, meter, &mut |label, next| {
            let item = (next, self.turn(player.opponent()));
            let hash = self.positions.expect(&item);
            let label = go_on(self.add_label(label, Some(meter)))?;
            settle(waiting.replace((label, item, hash)))
        });
        _ = settle(waiting);
        if let Some(label) = repeated(&mut edges[first..]) {
            meter.repeated(from, self.labels.get(label));
        }
        meter.status()
    }

    fn options(
        &self,
        position: u32,
        player: Player,
        split: bool,
        list: &mut Vec<u32>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let hint = split.then(|| offered(self.game.hints().components()));
        each_successor(
            self.game,
            self.position(position),
            player,
            meter,
            &mut |_, next| {
                match hint {
                    None => list.push(go_on(self.add(next, player.opponent(), meter))?),
                    Some(hint) => {
                        for part in hint.components(&next) {
                            go_on(meter.tick(8))?;
                            list.push(go_on(self.add(part, player.opponent(), meter))?);
                        }
                    }
                }
                list.push(END);
                Continue(())
            },
        );
        meter.status()
    }

    fn for_each_label(&self, position: u32, each: &mut dyn FnMut(u32) -> ControlFlow<()>) {
        let (position, mover) = self.positions.get(position);
        let each = &mut |label| each(self.add_label(label, None).unwrap_or(0));
        each_move(self.game, position, *mover, each);
    }

    fn dominates(&self, larger: u32, smaller: u32) -> bool {
        let hint = offered(self.game.hints().dominance());
        hint.dominates(self.position(larger), self.position(smaller))
    }

    fn symmetries(&self, start: u32) -> usize {
        (self.game.hints().symmetry()).map_or(0, |hint| hint.symmetries(self.position(start)))
    }

    fn image(&self, index: usize, position: u32, meter: &Meter) -> Result<u32, Limit> {
        let (position, mover) = self.positions.get(position);
        let image = offered(self.game.hints().symmetry()).map_position(index, position);
        self.add(image, *mover, meter)
    }

    fn known_nimber(&self, position: u32) -> Option<Nimber> {
        (self.game.hints().components()?).known_nimber(self.position(position))
    }
}

impl<R: Ruleset + ?Sized> Numbered<R::Position, R::Move> for Store<'_, R> {
    fn graph(&self) -> &dyn Graph {
        self
    }

    fn shared(&self) -> Option<&(dyn Graph + Sync)> {
        (self.share)(self)
    }

    fn find(&self, position: &R::Position, mover: Player) -> Option<u32> {
        let key = (position, self.turn(mover));
        self.positions.find(key, |it| (&it.0, it.1) == key)
    }

    fn number(&self, position: &R::Position, mover: Player, meter: &Meter) -> Result<u32, Limit> {
        self.add(position.clone(), mover, meter)
    }

    fn label(&self, label: u32) -> R::Move {
        self.labels.get(label).clone()
    }
}

impl<P, M, C: Cast<P, M>> Numbered<C::Position, C::Move>
    for Typed<Box<dyn Numbered<P, M> + '_>, C>
{
    fn graph(&self) -> &dyn Graph {
        self.0.graph()
    }

    fn shared(&self) -> Option<&(dyn Graph + Sync)> {
        self.0.shared()
    }

    fn find(&self, position: &C::Position, mover: Player) -> Option<u32> {
        self.0.find(self.1.position(position), mover)
    }

    fn number(&self, position: &C::Position, mover: Player, meter: &Meter) -> Result<u32, Limit> {
        self.0.number(self.1.position(position), mover, meter)
    }

    fn label(&self, label: u32) -> C::Move {
        self.1.hide_label(self.0.label(label))
    }
}

/// A game exactly as its ruleset defines it, for the literal search. A number stands for a whole
/// position, which in a lift is a superposition, and which the solver writes as a `P`.
pub trait Definition<P> {
    fn number(&self, position: &P, meter: &Meter) -> Result<u32, Limit>;

    /// The options of `player`, each made when it is asked for. They end early if `meter` stops.
    fn options<'a>(&'a self, position: u32, player: Player, meter: &'a Meter) -> List<'a, u32>;
}

/// The definition of `game`, whose own positions are those that `read` gives.
pub(crate) fn definition<'g, R: Ruleset + ?Sized, P>(
    game: &'g R,
    read: impl Fn(&P) -> R::Position + 'g,
) -> Box<dyn Definition<P> + 'g> {
    struct Defined<'g, R: Ruleset + ?Sized, F>(&'g R, F, Numbers<R::Position>);

    impl<R: Ruleset + ?Sized, P, F: Fn(&P) -> R::Position> Definition<P> for Defined<'_, R, F> {
        fn number(&self, position: &P, meter: &Meter) -> Result<u32, Limit> {
            self.2.number(self.1(position), Some(meter))
        }

        fn options<'a>(&'a self, position: u32, player: Player, meter: &'a Meter) -> List<'a, u32> {
            let mut all = self.0.successors(self.2.get(position), player, meter);
            Box::new(move || self.2.number(all.next()?.1, Some(meter)).ok())
        }
    }

    Box::new(Defined(game, read, Numbers::new()))
}
