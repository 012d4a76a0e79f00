//! Numbers the positions and labels of any ruleset as they are met, so that the engines can work
//! on numbers and be compiled once for all rulesets.

use std::ops::ControlFlow;

use hashbrown::HashSet;
use qcg_core::{LiftView, Limit, Meter, Player, QuantumMove, Ruleset, hints::Hints};

use crate::{
    log::Namer,
    numbering::{Absent, Numbering},
};

/// The most symmetries used, apart from the identity.
pub(super) const MAX_SYMMETRIES: usize = 23;
/// The most symmetries of a ruleset that are looked at to find those.
const SYMMETRIES_TRIED: usize = 5040;
/// The labels of a position that go into its signature.
const SIGNATURE_LABELS: usize = 256;

/// A move in numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge {
    pub(super) label: u32,
    pub(super) target: u32,
}

impl Edge {
    /// Whose move this is, in a game that is explored [out of turn](Explored::out_of_turn).
    pub(super) fn owner(&self) -> Player {
        Player::BOTH[self.label as usize % 2]
    }
}

/// An answer of a hint on which a search has relied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HintUse {
    /// `index` is the ruleset's own.
    Image {
        position: u32,
        index: u32,
    },
    Dominates {
        larger: u32,
        smaller: u32,
    },
}

/// A classical game in numbers. In a partizan game a number stands for a position together with
/// the player to move, so every edge changes the player, unless it is explored
/// [out of turn](Explored::out_of_turn).
pub(super) trait NumberedGame {
    /// How many positions have numbers so far.
    fn len(&self) -> usize;

    /// How many labels have numbers so far.
    fn labels(&self) -> usize;

    /// How many moves have been made so far, and how often [`edges`](Self::edges) has given one.
    fn traffic(&self) -> Traffic;

    /// The moves from a position, by increasing label.
    fn edges(&mut self, position: u32, meter: &Meter) -> Result<&[Edge], Limit>;

    /// A bit for each label of the position, modulo 64. It is 0 only if there is no move.
    fn signature(&mut self, position: u32) -> u64;

    fn has_dominance(&self) -> bool;

    fn dominates(&mut self, larger: u32, smaller: u32) -> bool;

    fn symmetries(&self) -> usize;

    fn image(&mut self, symmetry: usize, position: u32, meter: &Meter) -> Result<u32, Limit>;

    /// Starts using the symmetries that map the first `starts` positions onto themselves. Any other
    /// would lead the search into positions that cannot arise.
    fn find_symmetries(&mut self, starts: usize, meter: &Meter) -> Result<(), Limit>;

    /// Whether the [`edges`](Self::edges) of a position have been needed.
    fn is_listed(&self, position: u32) -> bool;

    /// The same for its [`signature`](Self::signature).
    fn has_signature(&self, position: u32) -> bool;

    /// The answers of hints so far, each once.
    fn hint_uses(&self) -> &[HintUse];

    /// The image of `position` under the ruleset's symmetry `index`, if the play from `start` has it.
    fn hinted_image(
        &mut self,
        start: u32,
        index: u64,
        position: u32,
        meter: &Meter,
    ) -> Result<Option<u32>, Limit>;

    /// What a checkpoint calls a label.
    fn label_name(&self, label: u32) -> String;
}

/// The use that has been made of a game's moves.
#[derive(Clone, Copy)]
pub(super) struct Traffic {
    pub(super) made: u64,
    pub(super) read: u64,
}

/// How much of a game has been listed. Positions are taken in the order of their numbers.
#[derive(Default)]
pub(super) struct Listing {
    positions: u32,
    /// The moves that nothing had needed before.
    moves: u64,
}

impl Listing {
    /// Lists `game` until that has made `allowed` moves. Returns whether all of it is listed.
    pub(super) fn extend(
        &mut self,
        game: &mut dyn NumberedGame,
        allowed: u64,
        meter: &Meter,
    ) -> Result<bool, Limit> {
        while (self.positions as usize) < game.len() {
            if self.moves >= allowed {
                return Ok(false);
            }
            let before = game.traffic().made;
            game.edges(self.positions, meter)?;
            self.moves += game.traffic().made - before;
            self.positions += 1;
        }
        Ok(true)
    }
}

/// The range of edges of a position that has not been expanded.
const UNEXPANDED: (u32, u32) = (1, 0);

/// What is known of the classical game under a lift with positions `P` and moves `M`. Each classical
/// position is packed into a `P`, and each label as a classical move, so that
/// this names no type but the lift's own and borrows nothing.
pub(super) struct Explored<P, M> {
    positions: Numbering<(P, Player)>,
    labels: Numbering<M>,
    out_of_turn: bool,
    /// For each position, the range of its edges.
    ranges: Vec<(u32, u32)>,
    /// For each position, its signature once that is needed.
    signatures: Vec<Option<u64>>,
    edges: Vec<Edge>,
    edges_read: u64,
    /// The ruleset's indices of the symmetries in use.
    symmetries: Vec<usize>,
    /// For each position, its image under each of them, or `u32::MAX` until it is needed.
    images: Vec<u32>,
    hint_uses: Numbering<HintUse>,
}

impl<P, M> Explored<P, M> {
    pub(super) fn new() -> Self {
        Explored {
            positions: Numbering::new(),
            labels: Numbering::new(),
            out_of_turn: false,
            ranges: Vec::new(),
            signatures: Vec::new(),
            edges: Vec::new(),
            edges_read: 0,
            symmetries: Vec::new(),
            images: Vec::new(),
            hint_uses: Numbering::new(),
        }
    }

    pub(super) fn moves_made(&self) -> u64 {
        self.edges.len() as u64
    }

    /// For lines in which a player may move twice running. A number stands for a position alone,
    /// which has the edges of both players: Left's with even labels, and Right's with odd ones.
    pub(super) fn out_of_turn() -> Self {
        Explored {
            out_of_turn: true,
            ..Explored::new()
        }
    }
}

/// Adds to an [`Explored`] by calling the classical game `B`.
pub(super) struct Explorer<'a, 'g, B: Ruleset, P, M> {
    lift: &'a LiftView<'g, B, P, M>,
    hints: Hints<'g, B::Position, B::Move>,
    /// Whether a number stands for a position whoever is to move.
    ignores_mover: bool,
    known: &'a mut Explored<P, M>,
    name: Option<&'a Namer<M>>,
}

impl<'a, 'g, B: Ruleset, P, M> Explorer<'a, 'g, B, P, M> {
    pub(super) fn new(lift: &'a LiftView<'g, B, P, M>, known: &'a mut Explored<P, M>) -> Self {
        Explorer {
            lift,
            hints: lift.base().hints(),
            ignores_mover: known.out_of_turn || lift.base().is_impartial(),
            known,
            name: None,
        }
    }

    /// Lets it name its labels.
    pub(super) fn named(self, name: &'a Namer<M>) -> Self {
        let name = Some(name);
        Explorer { name, ..self }
    }

    /// The number, if it has one, of each of `start` with Left and then with Right to move.
    pub(super) fn find_starts(&self, start: &[B::Position]) -> Vec<Option<u32>> {
        let turns = |each| Player::BOTH.map(|player| self.find(each, player));
        start.iter().flat_map(turns).collect()
    }

    fn note(&mut self, used: HintUse) {
        if let Err(absent) = self.known.hint_uses.find(&used, |kept| *kept == used) {
            self.known.hint_uses.add(absent, used);
        }
    }

    /// The image under the ruleset's symmetry `index`.
    fn renamed(&mut self, index: usize, position: u32, meter: &Meter) -> Result<u32, Limit> {
        let hint = self.hints.symmetry();
        let hint = hint.expect("only the hint gives symmetries");
        meter.tick(1)?;
        let image = hint.map_position(index, self.position(position));
        let (image, index) = (
            self.number(image, self.player(position), meter)?,
            index as u32,
        );
        self.note(HintUse::Image { position, index });
        Ok(image)
    }

    fn position(&self, number: u32) -> &B::Position {
        self.lift.unpack(&self.known.positions.get(number).0)
    }

    fn player(&self, number: u32) -> Player {
        self.known.positions.get(number).1
    }

    fn mover(&self, player: Player) -> Player {
        if self.ignores_mover {
            Player::Left
        } else {
            player
        }
    }

    fn look_up(&self, position: &B::Position, player: Player) -> Result<u32, Absent> {
        let player = self.mover(player);
        (self.known.positions).find(&(position, player), |(kept, mover)| {
            *mover == player && self.lift.unpack(kept) == position
        })
    }

    /// The number of a position that has been met.
    pub(super) fn find(&self, position: &B::Position, player: Player) -> Option<u32> {
        self.look_up(position, player).ok()
    }

    pub(super) fn number(
        &mut self,
        position: B::Position,
        player: Player,
        meter: &Meter,
    ) -> Result<u32, Limit> {
        self.look_up(&position, player).or_else(|absent| {
            self.known.positions.reserve(meter)?;
            let kept = self.lift.pack(position);
            let entry = (kept, self.mover(player));
            self.known.ranges.push(UNEXPANDED);
            Ok(self.known.positions.add(absent, entry))
        })
    }

    /// Appends the edges of `position` by increasing label, and returns where they end.
    fn expand(&mut self, position: u32, meter: &Meter) -> Result<u32, Limit> {
        let start = self.known.edges.len();
        let (from, mover) = (self.position(position).clone(), self.player(position));
        let (base, sides) = (self.lift.base(), 1 + u32::from(self.known.out_of_turn));
        for (side, player) in (0..sides).zip([mover, mover.opponent()]) {
            // A limit stops the meter, and so is reported below.
            base.for_each_successor(&from, player, meter, |label, next| {
                let reserved = self.known.labels.reserve(meter);
                let Ok(target) =
                    reserved.and_then(|()| self.number(next, player.opponent(), meter))
                else {
                    return ControlFlow::Break(());
                };
                let label = number_label(self.lift, &mut self.known.labels, label) * sides + side;
                self.known.edges.push(Edge { label, target });
                ControlFlow::Continue(())
            });
        }
        let edges = &mut self.known.edges[start..];
        edges.sort_unstable();
        if let Some([edge, _]) = edges.windows(2).find(|it| it[0].label == it[1].label) {
            let chosen = self.known.labels.get(edge.label / sides);
            let label = &self.lift.quantum_move(chosen).labels()[0];
            meter.broken(format_args!("`moves` lists {label:?} twice at {from:?}"));
        }
        meter.status()?;
        u32::try_from(self.known.edges.len()).map_err(|_| meter.stop(Limit::Size))
    }
}

fn number_label<B: Ruleset, P, M>(
    lift: &LiftView<'_, B, P, M>,
    labels: &mut Numbering<M>,
    label: B::Move,
) -> u32 {
    let found = labels.find(&label, |kept| lift.quantum_move(kept).labels()[0] == label);
    found.unwrap_or_else(|absent| labels.add(absent, lift.own_move(QuantumMove::new([label]))))
}

impl<B: Ruleset, P, M> NumberedGame for Explorer<'_, '_, B, P, M> {
    fn len(&self) -> usize {
        self.known.ranges.len()
    }

    fn labels(&self) -> usize {
        self.known.labels.len() << u32::from(self.known.out_of_turn)
    }

    fn traffic(&self) -> Traffic {
        Traffic {
            made: self.known.edges.len() as u64,
            read: self.known.edges_read,
        }
    }

    fn edges(&mut self, position: u32, meter: &Meter) -> Result<&[Edge], Limit> {
        if self.known.ranges[position as usize] == UNEXPANDED {
            let start = self.known.edges.len();
            let end =
                (self.expand(position, meter)).inspect_err(|_| self.known.edges.truncate(start))?;
            self.known.ranges[position as usize] = (start as u32, end);
        }
        let (start, end) = self.known.ranges[position as usize];
        self.known.edges_read += u64::from(end - start);
        Ok(&self.known.edges[start as usize..end as usize])
    }

    fn signature(&mut self, position: u32) -> u64 {
        let (lift, known) = (self.lift, &mut *self.known);
        if known.signatures.len() <= position as usize {
            known.signatures.resize(position as usize + 1, None);
        }
        *known.signatures[position as usize].get_or_insert_with(|| {
            let (start, end) = known.ranges[position as usize];
            if let Some(edges) = known.edges.get(start as usize..end as usize) {
                return (edges.iter()).fold(0, |bits, edge| bits | 1 << (edge.label % 64));
            }
            let (kept, player) = known.positions.get(position);
            let (mut bits, mut seen) = (0, 0);
            (lift.base()).for_each_move(lift.unpack(kept), *player, |label| {
                bits |= 1 << (number_label(lift, &mut known.labels, label) % 64);
                seen += 1;
                match seen < SIGNATURE_LABELS {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
            bits
        })
    }

    fn has_dominance(&self) -> bool {
        self.hints.dominance().is_some()
    }

    fn dominates(&mut self, larger: u32, smaller: u32) -> bool {
        let holds = (self.hints.dominance())
            .is_some_and(|order| order.dominates(self.position(larger), self.position(smaller)));
        if holds {
            self.note(HintUse::Dominates { larger, smaller });
        }
        holds
    }

    fn symmetries(&self) -> usize {
        self.known.symmetries.len()
    }

    fn image(&mut self, symmetry: usize, position: u32, meter: &Meter) -> Result<u32, Limit> {
        let place = position as usize * self.known.symmetries.len() + symmetry;
        if self.known.images.len() <= place {
            self.known.images.resize(place + 1, u32::MAX);
        }
        if self.known.images[place] == u32::MAX {
            let index = self.known.symmetries[symmetry];
            self.known.images[place] = self.renamed(index, position, meter)?;
        }
        Ok(self.known.images[place])
    }

    fn find_symmetries(&mut self, starts: usize, meter: &Meter) -> Result<(), Limit> {
        let Some(symmetry) = self.hints.symmetry() else {
            return Ok(());
        };
        let starts = HashSet::<_>::from_iter((0..starts as u32).map(|each| self.position(each)));
        let offered = starts.iter().map(|start| symmetry.symmetries(start));
        // Starts of different sizes need not mean the same renaming by the same index.
        let count = (offered.clone().min()).filter(|&fewest| Some(fewest) == offered.max());
        let mut found = Vec::new();
        for index in 0..count.unwrap_or(0).min(SYMMETRIES_TRIED) {
            meter.tick(starts.len())?;
            if (starts.iter()).all(|start| starts.contains(&symmetry.map_position(index, start))) {
                found.push(index);
            }
            if found.len() == MAX_SYMMETRIES {
                break;
            }
        }
        drop(starts);
        self.known.symmetries = found;
        Ok(())
    }

    fn is_listed(&self, position: u32) -> bool {
        self.known.ranges[position as usize] != UNEXPANDED
    }

    fn has_signature(&self, position: u32) -> bool {
        matches!(self.known.signatures.get(position as usize), Some(Some(_)))
    }

    fn hint_uses(&self) -> &[HintUse] {
        self.known.hint_uses.items()
    }

    fn hinted_image(
        &mut self,
        start: u32,
        index: u64,
        position: u32,
        meter: &Meter,
    ) -> Result<Option<u32>, Limit> {
        let count = (self.hints.symmetry()).map_or(0, |it| it.symmetries(self.position(start)));
        let image = (index < count as u64).then(|| self.renamed(index as usize, position, meter));
        image.transpose()
    }

    fn label_name(&self, label: u32) -> String {
        let name = self.name.expect("a checkpoint names its explorer");
        name(self.known.labels.get(label))
    }
}
