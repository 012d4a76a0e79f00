//! Memoised depth-first search of a ruleset exactly as it is defined: the baseline for every other
//! engine.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use qcg_core::{Limit, Meter, Player, Ruleset};
use typed_arena::Arena;

use crate::{
    mex::Mex,
    oracle::{Halt, Mode, Oracle},
};

const UNSEEN: u32 = u32::MAX;
const ON_STACK: u32 = u32::MAX - 1;

struct Entry<'a, P> {
    hash: u64,
    position: &'a P,
    /// For each player to move.
    values: [u32; 2],
}

pub(crate) struct Literal<'a, R: Ruleset> {
    game: &'a R,
    mode: Mode,
    meter: &'a Meter,
    /// Positions never move, so a suspended list of moves can borrow its position.
    positions: &'a Arena<R::Position>,
    table: HashTable<Entry<'a, R::Position>>,
    hasher: DefaultHashBuilder,
}

struct Frame<'a, P, I> {
    hash: u64,
    position: &'a P,
    player: Player,
    successors: I,
    children: Mex,
}

enum Visit<'a, P> {
    Known(u32),
    New(u64, &'a P),
}

impl<'a, R: Ruleset> Literal<'a, R> {
    pub(crate) fn new(
        game: &'a R,
        mode: Mode,
        meter: &'a Meter,
        positions: &'a Arena<R::Position>,
    ) -> Self {
        Literal {
            game,
            mode,
            meter,
            positions,
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// Looks a position up, and marks it as being searched if it is new.
    fn visit(
        &mut self,
        position: R::Position,
        player: Player,
    ) -> Result<Visit<'a, R::Position>, Halt> {
        let hash = self.hasher.hash_one(&position);
        let entry = match self.table.find_entry(hash, |entry| {
            entry.hash == hash && *entry.position == position
        }) {
            Ok(found) => found.into_mut(),
            Err(absent) => {
                let table = absent.into_table();
                if table.len() == table.capacity() {
                    self.meter.reserve(2 * table.allocation_size())?;
                }
                let entry = Entry {
                    hash,
                    position: self.positions.alloc(position),
                    values: [UNSEEN; 2],
                };
                table
                    .insert_unique(hash, entry, |entry| entry.hash)
                    .into_mut()
            }
        };
        match entry.values[player.index()] {
            ON_STACK => Err(Halt::Cycle),
            UNSEEN => {
                entry.values[player.index()] = ON_STACK;
                Ok(Visit::New(hash, entry.position))
            }
            value => Ok(Visit::Known(value)),
        }
    }

    fn record(&mut self, hash: u64, position: &R::Position, player: Player, value: u32) {
        if let Some(entry) = self
            .table
            .find_mut(hash, |entry| std::ptr::eq(entry.position, position))
        {
            entry.values[player.index()] = value;
        }
    }
}

impl<R: Ruleset> Oracle<R::Position> for Literal<'_, R> {
    fn value(&mut self, position: &R::Position, player: Player) -> Result<u32, Halt> {
        let (game, meter, mode) = (self.game, self.meter, self.mode);
        let impartial = game.is_impartial();
        let mut stack = Vec::new();
        let mut next = Some((position.clone(), player));
        let mut settled = None;
        loop {
            if let Some((position, player)) = next.take() {
                let player = if impartial { Player::Left } else { player };
                match self.visit(position, player)? {
                    Visit::Known(value) => settled = Some(value),
                    Visit::New(hash, position) => {
                        meter.count_state()?;
                        let successors = game.successors(position, player, meter);
                        stack.push(Frame {
                            hash,
                            position,
                            player,
                            successors,
                            children: Mex::default(),
                        });
                    }
                }
            }
            let Some(frame) = stack.last_mut() else {
                return settled.ok_or(Halt::Limit(Limit::Size));
            };
            if let Some(value) = settled.take() {
                frame.children.insert(value);
            }
            if mode == Mode::Nimber || !frame.children.has_zero() {
                next = frame
                    .successors
                    .next()
                    .map(|(_, child)| (child, frame.player.opponent()));
            }
            if next.is_none() {
                meter.status()?;
                let value = frame.children.value(mode);
                self.record(frame.hash, frame.position, frame.player, value);
                settled = Some(value);
                stack.pop();
            }
        }
    }

    fn name(&self) -> &'static str {
        "literal"
    }
}
