//! A typed ruleset behind the object-safe form of [`Ruleset`] and of every hint.
//!
//! This is all the code that is compiled once for each erased ruleset, so it stays thin.

use std::{any::Any, ops::ControlFlow};

use super::{AnyMove, AnyPosition};
use crate::{
    Meter, Player, Refusal, Ruleset,
    hints::{
        Claiming, Components, Dominance, HeapGame, HeapLabels, Hints, OctalGame, OctalLabels,
        Placement, Symmetry, TokenGraph, offered,
    },
};

/// Gives the next item. A boxed iterator would also compile `nth`, `size_hint` and more for each game.
pub(super) type List<'a, T> = Box<dyn FnMut() -> Option<T> + 'a>;

pub(super) trait Rules: Send + Sync {
    fn as_any(&self) -> &dyn Any;
    fn moves<'a>(&'a self, position: &'a AnyPosition, player: Player) -> List<'a, AnyMove>;
    fn apply(&self, position: &AnyPosition, player: Player, label: &AnyMove)
    -> Option<AnyPosition>;
    fn refusal(&self, position: &AnyPosition, player: Player, label: &AnyMove) -> Refusal;
    fn hints(&self) -> Hints<'_, AnyPosition, AnyMove>;
    fn successors<'a>(
        &'a self,
        position: &'a AnyPosition,
        player: Player,
        meter: &'a Meter,
    ) -> List<'a, (AnyMove, AnyPosition)>;
    fn for_each_move(
        &self,
        position: &AnyPosition,
        player: Player,
        each: &mut dyn FnMut(AnyMove) -> ControlFlow<()>,
    );
    fn for_each_successor(
        &self,
        position: &AnyPosition,
        player: Player,
        meter: &Meter,
        each: &mut dyn FnMut(AnyMove, AnyPosition) -> ControlFlow<()>,
    );
}

/// A ruleset that can be erased.
pub(super) trait Erasable:
    Ruleset<Position: Send + Sync + 'static, Move: Send + Sync + 'static> + Send + Sync + 'static
{
}

impl<R> Erasable for R where
    R: Ruleset<Position: Send + Sync + 'static, Move: Send + Sync + 'static>
        + Send
        + Sync
        + 'static
{
}

pub(super) struct Typed<R>(pub(super) R);

impl<R: Erasable> Rules for Typed<R> {
    fn as_any(&self) -> &dyn Any {
        &self.0
    }

    fn moves<'a>(&'a self, position: &'a AnyPosition, player: Player) -> List<'a, AnyMove> {
        let mut all = self.0.moves(position.typed(), player);
        Box::new(move || all.next().map(AnyMove::new))
    }

    fn apply(
        &self,
        position: &AnyPosition,
        player: Player,
        label: &AnyMove,
    ) -> Option<AnyPosition> {
        let next = self
            .0
            .apply(position.typed(), player, label.downcast_ref()?);
        next.map(AnyPosition::new)
    }

    fn refusal(&self, position: &AnyPosition, player: Player, label: &AnyMove) -> Refusal {
        match label.downcast_ref() {
            Some(label) => self.0.refusal(position.typed(), player, label),
            None => Refusal::rule("it is a label of another game"),
        }
    }

    fn hints(&self) -> Hints<'_, AnyPosition, AnyMove> {
        Hints::adapted(&self.0.hints(), self)
    }

    fn successors<'a>(
        &'a self,
        position: &'a AnyPosition,
        player: Player,
        meter: &'a Meter,
    ) -> List<'a, (AnyMove, AnyPosition)> {
        let mut all = self.0.successors(position.typed(), player, meter);
        Box::new(move || {
            let (label, next) = all.next()?;
            Some((AnyMove::new(label), AnyPosition::new(next)))
        })
    }

    fn for_each_move(
        &self,
        position: &AnyPosition,
        player: Player,
        each: &mut dyn FnMut(AnyMove) -> ControlFlow<()>,
    ) {
        (self.0).for_each_move(position.typed(), player, |label| each(AnyMove::new(label)));
    }

    fn for_each_successor(
        &self,
        position: &AnyPosition,
        player: Player,
        meter: &Meter,
        each: &mut dyn FnMut(AnyMove, AnyPosition) -> ControlFlow<()>,
    ) {
        (self.0).for_each_successor(position.typed(), player, meter, |label, next| {
            each(AnyMove::new(label), AnyPosition::new(next))
        });
    }
}

impl<R: Erasable> Dominance<AnyPosition> for Typed<R> {
    fn dominates(&self, larger: &AnyPosition, smaller: &AnyPosition) -> bool {
        offered(self.0.hints().dominance()).dominates(larger.typed(), smaller.typed())
    }
}

impl<R: Erasable> Symmetry<AnyPosition, AnyMove> for Typed<R> {
    fn symmetries(&self, start: &AnyPosition) -> usize {
        offered(self.0.hints().symmetry()).symmetries(start.typed())
    }

    fn map_position(&self, index: usize, position: &AnyPosition) -> AnyPosition {
        AnyPosition::new(offered(self.0.hints().symmetry()).map_position(index, position.typed()))
    }

    fn map_label(&self, index: usize, position: &AnyPosition, label: &AnyMove) -> AnyMove {
        let hint = offered(self.0.hints().symmetry());
        match label.downcast_ref() {
            Some(own) => AnyMove::new(hint.map_label(index, position.typed(), own)),
            None => label.clone(),
        }
    }
}

impl<R: Erasable> HeapGame<AnyPosition> for Typed<R> {
    fn heaps<'p>(&self, position: &'p AnyPosition) -> &'p [u64] {
        offered(self.0.hints().heap_game()).heaps(position.typed())
    }

    fn amounts(&self) -> Option<&[u64]> {
        offered(self.0.hints().heap_game()).amounts()
    }
}

impl<R: Erasable> HeapLabels<AnyMove> for Typed<R> {
    fn label(&self, heap: usize, taken: u64) -> AnyMove {
        AnyMove::new(offered(self.0.hints().heap_labels()).label(heap, taken))
    }
}

impl<R: Erasable> OctalGame<AnyPosition> for Typed<R> {
    fn code(&self) -> &[u8] {
        offered(self.0.hints().octal_game()).code()
    }

    fn rows(&self, position: &AnyPosition) -> Vec<u64> {
        offered(self.0.hints().octal_game()).rows(position.typed())
    }
}

impl<R: Erasable> OctalLabels<AnyPosition, AnyMove> for Typed<R> {
    fn label(&self, position: &AnyPosition, row: usize, before: u64, taken: u64) -> AnyMove {
        let hint = offered(self.0.hints().octal_labels());
        AnyMove::new(hint.label(position.typed(), row, before, taken))
    }
}

impl<R: Erasable> Placement<AnyPosition> for Typed<R> {
    fn sites(&self) -> usize {
        offered(self.0.hints().placement()).sites()
    }

    fn owner(&self, site: usize) -> Option<Player> {
        offered(self.0.hints().placement()).owner(site)
    }

    fn closes(&self, site: usize) -> Vec<usize> {
        offered(self.0.hints().placement()).closes(site)
    }

    fn open_sites(&self, position: &AnyPosition) -> Vec<Vec<usize>> {
        offered(self.0.hints().placement()).open_sites(position.typed())
    }
}

impl<R: Erasable> Claiming<AnyPosition> for Typed<R> {
    fn cells(&self) -> Option<usize> {
        offered(self.0.hints().claiming()).cells()
    }

    fn claimed(&self, position: &AnyPosition, player: Player) -> u64 {
        offered(self.0.hints().claiming()).claimed(position.typed(), player)
    }

    fn stops(&self, player: Player, cells: u64) -> bool {
        offered(self.0.hints().claiming()).stops(player, cells)
    }

    fn cell_symmetries(&self) -> Vec<Vec<usize>> {
        offered(self.0.hints().claiming()).cell_symmetries()
    }
}

impl<R: Erasable> Components<AnyPosition> for Typed<R> {
    fn components(&self, position: &AnyPosition) -> Vec<AnyPosition> {
        let parts = offered(self.0.hints().components()).components(position.typed());
        parts.into_iter().map(AnyPosition::new).collect()
    }

    fn known_nimber(&self, position: &AnyPosition) -> Option<crate::Nimber> {
        offered(self.0.hints().components()).known_nimber(position.typed())
    }
}

impl<R: Erasable> TokenGraph<AnyPosition> for Typed<R> {
    fn vertices(&self) -> usize {
        offered(self.0.hints().token_graph()).vertices()
    }

    fn token(&self, position: &AnyPosition) -> usize {
        offered(self.0.hints().token_graph()).token(position.typed())
    }

    fn unvisited_neighbours(&self, position: &AnyPosition, vertex: usize, list: &mut Vec<usize>) {
        offered(self.0.hints().token_graph()).unvisited_neighbours(position.typed(), vertex, list);
    }
}
