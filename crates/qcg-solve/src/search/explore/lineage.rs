//! Names positions for the explorers of other machines, by the moves that lead to them from the start.
//!
//! A legend has four numbers for each position that it introduces: its number, its [`Origin`], the number
//! of the position that it comes from, and which move or symmetry leads from there. A move is known by a
//! digest of its name and of those of all the moves beside it. A name that fits two things stands for neither.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hashbrown::HashMap;
use qcg_core::{Limit, Meter, Player, resolved::Edge};

use super::{Common, Explored, HintUse, chart::NEAR, pages::Pages};
use crate::{
    log::Digest,
    question::{
        Position,
        errand::{Legend, OWN, Teller},
        method::Namer,
    },
};

/// A position's word in [`Common::parents`] has these flags, above its parent, above a label or a symmetry.
const KNOWN: u64 = 1 << 63;
const IS_IMAGE: u64 = 1 << 62;
const IS_TOLD: u64 = 1 << 61;
const HOW_BITS: u32 = 29;

enum Origin {
    /// It comes from no position. Its mover stands in that place.
    Start = 0,
    Move = 1,
    Image = 2,
}

#[derive(Default)]
pub(crate) struct Lineage {
    /// The digest of each label's name.
    names: Vec<u64>,
    /// Our number for a teller's, and how many moves from the start that position was found.
    heard: HashMap<(u32, u32), (u32, u8)>,
}

impl Common {
    /// Notes one way to `child`, unless it has one. A parent is the older, so no chain of them loops.
    #[inline]
    fn note_parent(&self, child: u32, parent: u32, how: u32, flags: u64) {
        if let Some(parents) = self.parents.as_ref().filter(|_| parent < child) {
            let word = &parents.from(child.into())[0];
            if word.load(Relaxed) == 0 && how >> HOW_BITS == 0 {
                let way = u64::from(parent) << HOW_BITS | u64::from(how);
                word.store(KNOWN | flags | way, Relaxed);
            }
        }
    }

    #[inline]
    pub(super) fn note_moves(&self, parent: u32, edges: &[Edge]) {
        for edge in edges.iter().take_while(|_| self.parents.is_some()) {
            self.note_parent(edge.target, parent, edge.label, 0);
        }
    }

    pub(super) fn note_image(&self, parent: u32, symmetry: u32, image: u32) {
        self.note_parent(image, parent, symmetry, IS_IMAGE);
    }
}

impl Explored<'_> {
    fn way_to(&self, position: u32) -> &AtomicU64 {
        let parents = self.common.parents.as_ref().expect("it is traced");
        &parents.from(position.into())[0]
    }

    /// Keeps a parent for each position from now on, and finds one for those so far.
    fn trace(&mut self) {
        self.common.parents = Some(Pages::default());
        let game = self.explorer();
        for position in 0..game.len() as u32 {
            for edge in game.stored(position).into_iter().flatten() {
                game.common.note_moves(position, &[edge]);
            }
        }
        drop(game);
        for (&used, &image) in self.notes.iter().flat_map(|it| &it.answers) {
            if let HintUse::Image { position, index } = used {
                self.common.note_image(position, index, image);
            }
        }
    }
}

impl Lineage {
    /// Adds to `legend` what `position` stands for, unless that has been told. It is false if no way to it
    /// from `start` is known.
    pub(crate) fn tell<'g>(
        &mut self,
        position: u32,
        legend: &mut Legend,
        (game, start, name): (&mut Explored<'g>, &Position<'g>, &Namer<'g>),
        meter: &Meter,
    ) -> bool {
        if game.common.parents.is_none() {
            game.trace();
            for (number, mover, digest) in starts(game, start) {
                game.way_to(number).store(IS_TOLD, Relaxed);
                legend.push([number.into(), Origin::Start as u64, mover, digest]);
            }
        }
        let (mut untold, mut position) = (Vec::new(), position);
        loop {
            let way = game.way_to(position).load(Relaxed);
            match way {
                0 => return false,
                _ if way & IS_TOLD != 0 => break,
                _ => untold.push((position, way)),
            }
            position = (way >> HOW_BITS) as u32;
        }
        for (child, way) in untold.into_iter().rev() {
            let (parent, how) = ((way >> HOW_BITS) as u32, way % (1 << HOW_BITS));
            let (origin, how) = match way & IS_IMAGE {
                0 => match self.moves(parent, game, name, meter) {
                    Ok((_, all)) => (Origin::Move, self.names[how as usize] ^ all),
                    Err(_) => return false,
                },
                _ => (Origin::Image, how),
            };
            legend.push([child.into(), origin as u64, parent.into(), how]);
            game.way_to(child).store(way | IS_TOLD, Relaxed);
        }
        true
    }

    /// Finds the positions that `teller` has introduced in `legend`.
    pub(crate) fn learn<'g>(
        &mut self,
        (teller, legend): (Teller, &Legend),
        (game, start, name): (&mut Explored<'g>, &Position<'g>, &Namer<'g>),
        meter: &Meter,
    ) -> Result<(), Limit> {
        for &[theirs, origin, from, how] in legend {
            meter.tick(1)?;
            let found = match self.heard.get(&(teller as u32, from as u32)).copied() {
                _ if origin == Origin::Start as u64 => {
                    let fits = |it: &(u32, u64, u64)| (it.1, it.2) == (from, how);
                    only(starts(game, start).into_iter().filter(fits)).map(|it| (it.0, 0))
                }
                Some((parent, depth)) if origin == Origin::Image as u64 => {
                    let image = game.explorer().hinted_image(parent, how, parent, meter)?;
                    image.map(|it| (it, depth))
                }
                Some((parent, depth)) => {
                    let (edges, all) = self.moves(parent, game, name, meter)?;
                    let fits = |it: &&Edge| self.names[it.label as usize] ^ all == how;
                    only(edges.iter().filter(fits)).map(|it| (it.target, depth.saturating_add(1)))
                }
                None => None,
            };
            let key = (teller as u32, theirs as u32);
            match found {
                Some(own) => self.heard.insert(key, own),
                None => self.heard.remove(&key),
            };
        }
        Ok(())
    }

    /// Our number for a teller's `word`, and whether that position is near the start.
    pub(crate) fn heard(&self, teller: Teller, word: u64) -> Option<(u32, bool)> {
        if teller == OWN {
            return Some((word as u32, false));
        }
        let &(number, depth) = self.heard.get(&(teller as u32, word as u32))?;
        Some((number, depth <= NEAR))
    }

    /// The moves from `position`, and a digest of all their names.
    fn moves<'a, 'g>(
        &mut self,
        position: u32,
        game: &'a mut Explored<'g>,
        name: &Namer<'g>,
        meter: &Meter,
    ) -> Result<(&'a [Edge], u64), Limit> {
        game.explorer().edges(position, meter)?;
        for label in self.names.len()..game.numbering.graph().labels() {
            self.names
                .push(digest(&name(&game.numbering.label(label as u32))));
        }
        let edges = &game.notes[0].edges;
        let names = edges.iter().map(|it| self.names[it.label as usize]);
        Ok((
            edges,
            Digest::of([names.fold(0, u64::wrapping_add)]).number(),
        ))
    }
}

fn digest(text: &str) -> u64 {
    Digest::of(text.bytes().map(u64::from)).number()
}

/// The number, the mover and a digest of each realization of `start` with each player to move. Their order
/// may differ from one process to the next.
fn starts<'g>(game: &Explored<'g>, start: &Position<'g>) -> Vec<(u32, u64, u64)> {
    let (mut found, all) = (Vec::new(), start.realizations());
    for each in all {
        let text = (all.len() > 1).then(|| format!("{each:?}"));
        let name = digest(&text.unwrap_or_default());
        for (mover, player) in (0..).zip(Player::BOTH) {
            found.extend(game.find(each, player).map(|it| (it, mover, name)));
        }
    }
    found
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
