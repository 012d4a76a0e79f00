//! Any ruleset with its positions and labels replaced by numbers, so that the checks and the
//! solvers that they run are compiled once. `AnyRuleset` cannot serve here: it needs a game that is
//! `Send + Sync + 'static`, and the law check takes any.

use std::{
    cell::{Cell, RefCell},
    ops::ControlFlow,
    rc::Rc,
};

use qcg_core::{
    Limits, Meter, Partizan, Player, Ruleset,
    hints::{
        Claiming, Components, Dominance, HeapGame, HeapLabels, Hints, OctalGame, OctalLabels,
        Placement, Symmetry, TokenGraph,
    },
};

use super::MAX_LABELS;
use crate::numbering::Numbering;

/// A position. It carries its heaps, if it has any, because [`HeapGame`] lends them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot(u32, Option<Rc<[u64]>>);

pub(super) type Label = u32;

pub(super) trait Rules {
    fn moves(&self, spot: &Spot, player: Player) -> Vec<Label>;
    fn apply(&self, spot: &Spot, player: Player, label: Label) -> Option<Spot>;
    /// The moves with their results, by each method that a solver may call for them.
    fn successors(&self, spot: &Spot, player: Player) -> [Vec<(Label, Spot)>; 2];
    /// The labels, by `for_each_move`.
    fn each_move(&self, spot: &Spot, player: Player) -> Vec<Label>;
    fn is_impartial(&self) -> bool;
    fn hints(&self) -> Hints<'_, Spot, Label>;
    /// Whether some list was too long, and was cut short.
    fn overflowed(&self) -> bool;
    fn show(&self, spot: &Spot) -> String;
    fn show_label(&self, label: Label) -> String;
}

/// The numbered game, under normal play.
#[derive(Clone, Copy)]
pub(super) struct Game<'a>(pub(super) &'a dyn Rules);

impl Ruleset for Game<'_> {
    type Kind = Partizan;
    type Position = Spot;
    type Move = Label;

    fn moves(&self, spot: &Spot, player: Player) -> impl Iterator<Item = Label> {
        self.0.moves(spot, player).into_iter()
    }

    fn apply(&self, spot: &Spot, player: Player, &label: &Label) -> Option<Spot> {
        self.0.apply(spot, player, label)
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    fn hints(&self) -> Hints<'_, Spot, Label> {
        self.0.hints()
    }
}

pub(super) struct Numbered<'g, R: Ruleset> {
    game: &'g R,
    hints: Hints<'g, R::Position, R::Move>,
    positions: RefCell<Numbering<R::Position>>,
    labels: RefCell<Numbering<R::Move>>,
    overflowed: Cell<bool>,
    meter: Meter,
}

impl<'g, R: Ruleset> Numbered<'g, R> {
    pub(super) fn new(game: &'g R) -> Self {
        Numbered {
            game,
            hints: game.hints(),
            positions: RefCell::new(Numbering::new()),
            labels: RefCell::new(Numbering::new()),
            overflowed: Cell::new(false),
            meter: Meter::new(&Limits::new()),
        }
    }

    fn or_overflow<E>(&self, number: Result<u32, E>) -> u32 {
        self.overflowed
            .set(self.overflowed.get() || number.is_err());
        number.unwrap_or(0)
    }

    pub(super) fn spot(&self, position: R::Position) -> Spot {
        let heaps = self
            .hints
            .heap_game()
            .map(|hint| hint.heaps(&position).into());
        let number = self.positions.borrow_mut().number(position, &self.meter);
        Spot(self.or_overflow(number), heaps)
    }

    pub(super) fn position(&self, spot: &Spot) -> R::Position {
        self.positions.borrow().get(spot.0).clone()
    }

    fn number(&self, label: R::Move) -> Label {
        self.or_overflow(self.labels.borrow_mut().number(label, &self.meter))
    }

    fn label(&self, label: Label) -> R::Move {
        self.labels.borrow().get(label).clone()
    }

    fn listed<T>(&self, mut items: impl Iterator<Item = T>) -> Vec<T> {
        let list = items.by_ref().take(MAX_LABELS).collect();
        let cut = items.next().is_some() || self.meter.status().is_err();
        self.overflowed.set(self.overflowed.get() || cut);
        list
    }
}

fn gather<T>(list: &mut Vec<T>, item: T) -> ControlFlow<()> {
    list.push(item);
    match list.len() {
        MAX_LABELS.. => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    }
}

impl<R: Ruleset> Rules for Numbered<'_, R> {
    fn moves(&self, spot: &Spot, player: Player) -> Vec<Label> {
        let position = self.position(spot);
        self.listed((self.game.moves(&position, player).fuse()).map(|label| self.number(label)))
    }

    fn apply(&self, spot: &Spot, player: Player, label: Label) -> Option<Spot> {
        let next = self
            .game
            .apply(&self.position(spot), player, &self.label(label));
        next.map(|next| self.spot(next))
    }

    fn successors(&self, spot: &Spot, player: Player) -> [Vec<(Label, Spot)>; 2] {
        // A label that is refused stops the meter, and the list then differs.
        let (position, meter) = (self.position(spot), &Meter::unlimited());
        let all = self.game.successors(&position, player, meter).fuse();
        let listed = self.listed(all.map(|(label, next)| (self.number(label), self.spot(next))));
        let mut given = Vec::new();
        (self.game).for_each_successor(&position, player, meter, |label, next| {
            gather(&mut given, (self.number(label), self.spot(next)))
        });
        [listed, given]
    }

    fn each_move(&self, spot: &Spot, player: Player) -> Vec<Label> {
        let mut given = Vec::new();
        (self.game).for_each_move(&self.position(spot), player, |label| {
            gather(&mut given, self.number(label))
        });
        given
    }

    fn is_impartial(&self) -> bool {
        self.game.is_impartial()
    }

    fn hints(&self) -> Hints<'_, Spot, Label> {
        let mut hints = Hints::new();
        macro_rules! forward {
            ($($get:ident $set:ident),*) => {$(
                if self.hints.$get().is_some() {
                    hints = hints.$set(self);
                }
            )*};
        }
        forward! {
            dominance with_dominance, symmetry with_symmetry, heap_game with_heap_game,
            heap_labels with_heap_labels, placement with_placement, claiming with_claiming,
            components with_components, token_graph with_token_graph,
            octal_game with_octal_game, octal_labels with_octal_labels
        }
        hints
    }

    fn overflowed(&self) -> bool {
        self.overflowed.get()
    }

    fn show(&self, spot: &Spot) -> String {
        format!("{:?}", self.position(spot))
    }

    fn show_label(&self, label: Label) -> String {
        format!("{:?}", self.label(label))
    }
}

/// A hint of the ruleset itself. Ours is offered only when it is there.
macro_rules! own {
    ($this:ident.$hint:ident) => {
        $this.hints.$hint().expect("an offered hint")
    };
}

impl<R: Ruleset> Dominance<Spot> for Numbered<'_, R> {
    fn dominates(&self, larger: &Spot, smaller: &Spot) -> bool {
        let positions = self.positions.borrow();
        own!(self.dominance).dominates(positions.get(larger.0), positions.get(smaller.0))
    }
}

impl<R: Ruleset> Symmetry<Spot, Label> for Numbered<'_, R> {
    fn symmetries(&self, start: &Spot) -> usize {
        own!(self.symmetry).symmetries(&self.position(start))
    }

    fn map_position(&self, index: usize, spot: &Spot) -> Spot {
        self.spot(own!(self.symmetry).map_position(index, &self.position(spot)))
    }

    fn map_label(&self, index: usize, spot: &Spot, &label: &Label) -> Label {
        self.number(own!(self.symmetry).map_label(index, &self.position(spot), &self.label(label)))
    }
}

impl<R: Ruleset> HeapGame<Spot> for Numbered<'_, R> {
    fn heaps<'p>(&self, spot: &'p Spot) -> &'p [u64] {
        spot.1.as_deref().unwrap_or_default()
    }

    fn amounts(&self) -> Option<&[u64]> {
        own!(self.heap_game).amounts()
    }
}

impl<R: Ruleset> Placement<Spot> for Numbered<'_, R> {
    fn sites(&self) -> usize {
        own!(self.placement).sites()
    }

    fn owner(&self, site: usize) -> Option<Player> {
        own!(self.placement).owner(site)
    }

    fn closes(&self, site: usize) -> Vec<usize> {
        own!(self.placement).closes(site)
    }

    fn open_sites(&self, spot: &Spot) -> Vec<Vec<usize>> {
        own!(self.placement).open_sites(&self.position(spot))
    }
}

impl<R: Ruleset> Components<Spot> for Numbered<'_, R> {
    fn components(&self, spot: &Spot) -> Vec<Spot> {
        let parts = own!(self.components).components(&self.position(spot));
        parts.into_iter().map(|part| self.spot(part)).collect()
    }

    fn known_nimber(&self, spot: &Spot) -> Option<qcg_core::Nimber> {
        own!(self.components).known_nimber(&self.position(spot))
    }
}

impl<R: Ruleset> Claiming<Spot> for Numbered<'_, R> {
    fn cells(&self) -> Option<usize> {
        own!(self.claiming).cells()
    }

    fn claimed(&self, spot: &Spot, player: Player) -> u64 {
        own!(self.claiming).claimed(&self.position(spot), player)
    }

    fn stops(&self, player: Player, cells: u64) -> bool {
        own!(self.claiming).stops(player, cells)
    }

    fn cell_symmetries(&self) -> Vec<Vec<usize>> {
        own!(self.claiming).cell_symmetries()
    }
}

impl<R: Ruleset> TokenGraph<Spot> for Numbered<'_, R> {
    fn vertices(&self) -> usize {
        own!(self.token_graph).vertices()
    }

    fn token(&self, spot: &Spot) -> usize {
        own!(self.token_graph).token(&self.position(spot))
    }

    fn unvisited_neighbours(&self, spot: &Spot, vertex: usize, list: &mut Vec<usize>) {
        own!(self.token_graph).unvisited_neighbours(&self.position(spot), vertex, list);
    }
}

impl<R: Ruleset> HeapLabels<Label> for Numbered<'_, R> {
    fn label(&self, heap: usize, taken: u64) -> Label {
        self.number(own!(self.heap_labels).label(heap, taken))
    }
}

impl<R: Ruleset> OctalGame<Spot> for Numbered<'_, R> {
    fn code(&self) -> &[u8] {
        own!(self.octal_game).code()
    }

    fn rows(&self, spot: &Spot) -> Vec<u64> {
        own!(self.octal_game).rows(&self.position(spot))
    }
}

impl<R: Ruleset> OctalLabels<Spot, Label> for Numbered<'_, R> {
    fn label(&self, spot: &Spot, row: usize, before: u64, taken: u64) -> Label {
        self.number(own!(self.octal_labels).label(&self.position(spot), row, before, taken))
    }
}
