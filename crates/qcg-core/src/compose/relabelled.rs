//! The same game tree with other labels.

use std::{fmt, hash::Hash};

use crate::{
    Meter, Player, Refusal, Ruleset, forward,
    hints::{HeapLabels, Hints, OctalLabels, Symmetry, offered},
    resolved::Shape,
};

/// The game `R` with each label renamed, the same way in every position.
///
/// The quantum game is unchanged apart from the names, and every hint is kept. To relabel a
/// quantum game, relabel the classical one and lift that: the fast engines need the lift outermost.
#[derive(Clone)]
pub struct Relabelled<R, F, G>(Names<R, F, G>);

/// The hints are implemented on this private type, so that they are no part of the public API.
#[derive(Clone)]
struct Names<R, F, G> {
    game: R,
    rename: F,
    original: G,
}

impl<R: Ruleset, F, G> Relabelled<R, F, G> {
    /// `rename` gives each label its new name, and `original` undoes that. It may return `None`
    /// for what is no label's name.
    pub fn new<N>(game: R, rename: F, original: G) -> Self
    where
        F: Fn(&R::Move) -> N,
        G: Fn(&N) -> Option<R::Move>,
    {
        Relabelled(Names {
            game,
            rename,
            original,
        })
    }

    /// The game with its own labels.
    pub fn base(&self) -> &R {
        &self.0.game
    }
}

impl<R: Ruleset, N: Eq, F, G> Names<R, F, G>
where
    F: Fn(&R::Move) -> N,
    G: Fn(&N) -> Option<R::Move>,
{
    /// The label called `name`. A label has one name, whatever else `original` accepts.
    fn label_of(&self, name: &N) -> Option<R::Move> {
        (self.original)(name).filter(|label| (self.rename)(label) == *name)
    }
}

impl<R: Ruleset, N, F, G> Ruleset for Relabelled<R, F, G>
where
    N: Clone + Ord + Hash + fmt::Debug,
    F: Fn(&R::Move) -> N,
    G: Fn(&N) -> Option<R::Move>,
{
    type Kind = R::Kind;
    type Position = R::Position;
    type Move = N;

    forward!(@conventions self, self.0.game);

    fn moves(&self, position: &R::Position, player: Player) -> impl Iterator<Item = N> {
        (self.base().moves(position, player)).map(|label| (self.0.rename)(&label))
    }

    fn apply(&self, position: &R::Position, player: Player, name: &N) -> Option<R::Position> {
        self.base().apply(position, player, &self.0.label_of(name)?)
    }

    fn refusal(&self, position: &R::Position, player: Player, name: &N) -> Refusal {
        let label = self.0.label_of(name);
        label.map_or(Refusal::Illegal, |label| {
            self.base().refusal(position, player, &label)
        })
    }

    fn hints(&self) -> Hints<'_, R::Position, N> {
        let own = self.base().hints();
        let mut hints = own.without_labels();
        if own.symmetry().is_some() {
            hints = hints.with_symmetry(&self.0);
        }
        if own.heap_labels().is_some() {
            hints = hints.with_heap_labels(&self.0);
        }
        if own.octal_labels().is_some() {
            hints = hints.with_octal_labels(&self.0);
        }
        hints
    }

    fn successors(
        &self,
        position: &R::Position,
        player: Player,
        meter: &Meter,
    ) -> impl Iterator<Item = (N, R::Position)> {
        let all = self.base().successors(position, player, meter);
        all.map(|(label, next)| ((self.0.rename)(&label), next))
    }

    fn shape(&self) -> Shape<'_, R::Position, N> {
        (self.base().shape()).renamed(|_, label| (self.0.rename)(&label))
    }
}

impl<R: Ruleset, N: Clone + Eq, F, G> Symmetry<R::Position, N> for Names<R, F, G>
where
    F: Fn(&R::Move) -> N,
    G: Fn(&N) -> Option<R::Move>,
{
    fn symmetries(&self, start: &R::Position) -> usize {
        offered(self.game.hints().symmetry()).symmetries(start)
    }

    fn map_position(&self, index: usize, position: &R::Position) -> R::Position {
        offered(self.game.hints().symmetry()).map_position(index, position)
    }

    fn map_label(&self, index: usize, position: &R::Position, name: &N) -> N {
        let label = self.label_of(name).expect("`original` must undo `rename`");
        (self.rename)(&offered(self.game.hints().symmetry()).map_label(index, position, &label))
    }
}

impl<R: Ruleset, N, F: Fn(&R::Move) -> N, G> HeapLabels<N> for Names<R, F, G> {
    fn label(&self, heap: usize, taken: u64) -> N {
        (self.rename)(&offered(self.game.hints().heap_labels()).label(heap, taken))
    }
}

impl<R: Ruleset, N, F: Fn(&R::Move) -> N, G> OctalLabels<R::Position, N> for Names<R, F, G> {
    fn label(&self, position: &R::Position, row: usize, before: u64, taken: u64) -> N {
        let hint = offered(self.game.hints().octal_labels());
        (self.rename)(&hint.label(position, row, before, taken))
    }
}

/// The game `R` with labels that depend on the position, such as "leave 3" for "take 2".
///
/// The classical game is unchanged, but **the quantum game is another one**, since other moves of
/// two realizations now share a label. Only [`Components`](crate::hints::Components) and
/// [`OctalGame`](crate::hints::OctalGame) are kept, which speak of classical play alone.
/// Playing a label looks through the moves for it.
#[derive(Clone)]
pub struct LabelledBy<R, F> {
    game: R,
    name: F,
}

impl<R: Ruleset, F> LabelledBy<R, F> {
    /// `name` is told a position and a legal label. The moves of one player in one position must
    /// get different names.
    pub fn new<N>(game: R, name: F) -> Self
    where
        F: Fn(&R::Position, &R::Move) -> N,
    {
        LabelledBy { game, name }
    }

    /// The game with its own labels.
    pub fn base(&self) -> &R {
        &self.game
    }
}

impl<R: Ruleset, N, F> Ruleset for LabelledBy<R, F>
where
    N: Clone + Ord + Hash + fmt::Debug,
    F: Fn(&R::Position, &R::Move) -> N,
{
    type Kind = R::Kind;
    type Position = R::Position;
    type Move = N;

    forward!(self.game: conventions);

    fn moves(&self, position: &R::Position, player: Player) -> impl Iterator<Item = N> {
        (self.game.moves(position, player)).map(|label| (self.name)(position, &label))
    }

    fn apply(&self, position: &R::Position, player: Player, name: &N) -> Option<R::Position> {
        let mut all = self.game.moves(position, player);
        let label = all.find(|label| (self.name)(position, label) == *name)?;
        self.game.apply(position, player, &label)
    }

    fn hints(&self) -> Hints<'_, R::Position, N> {
        let (own, mut hints) = (self.game.hints(), Hints::new());
        if let Some(hint) = own.components() {
            hints = hints.with_components(hint);
        }
        if let Some(hint) = own.octal_game() {
            hints = hints.with_octal_game(hint);
        }
        hints
    }

    fn successors(
        &self,
        position: &R::Position,
        player: Player,
        meter: &Meter,
    ) -> impl Iterator<Item = (N, R::Position)> {
        let all = self.game.successors(position, player, meter);
        all.map(|(label, next)| ((self.name)(position, &label), next))
    }

    fn shape(&self) -> Shape<'_, R::Position, N> {
        (self.game.shape()).renamed(|whole, label| (self.name)(whole, &label))
    }
}

impl<R: fmt::Debug, F, G> fmt::Debug for Relabelled<R, F, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Relabelled");
        fields.field("game", &self.0.game).finish_non_exhaustive()
    }
}

impl<R: fmt::Debug, F> fmt::Debug for LabelledBy<R, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("LabelledBy");
        fields.field("game", &self.game).finish_non_exhaustive()
    }
}
