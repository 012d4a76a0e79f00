//! Depth-first search of the game tree, with no table.

use qcg_core::{LiftRules, Meter, Player};

use super::choices::{Allowance, Choices};
use crate::question::{Halt, Mode, mex::Mex};

/// What one walk of the tree of choices finds out about the mover's labels.
pub(super) struct Census {
    /// For each live label, the number of leaves that accept it.
    pub(super) legal_in: Vec<u64>,
    /// The number of leaves, and of those in which the mover can move.
    pub(super) counts: [u64; 2],
}

/// A point in a game. Labels are indices into the latest census that has not been forgotten.
pub(super) trait Cursor {
    fn census(&mut self, player: Player) -> Result<Census, Halt>;

    fn forget_census(&mut self);

    fn play(&mut self, player: Player, labels: &[usize]);

    fn undo(&mut self);
}

#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub(super) rules: LiftRules,
    pub(super) mode: Mode,
    pub(super) meter: &'a Meter,
}

struct Frame {
    player: Player,
    allowance: Allowance,
    choices: Choices,
    children: Mex,
}

impl Walker<'_> {
    /// Takes a census, and lists the moves that it permits.
    pub(super) fn choices(
        &self,
        cursor: &mut dyn Cursor,
        player: Player,
        allowance: Allowance,
    ) -> Result<Choices, Halt> {
        self.meter.count_state()?;
        let Census { legal_in, counts } = cursor.census(player)?;
        Ok(Choices::new(
            self.rules, allowance, player, &legal_in, counts,
        ))
    }

    /// The value at the cursor, which is left where it was.
    pub(super) fn value(
        &self,
        cursor: &mut dyn Cursor,
        player: Player,
        allowance: Allowance,
    ) -> Result<u32, Halt> {
        let open = |cursor: &mut dyn Cursor, player, allowance| {
            Ok::<_, Halt>(Frame {
                player,
                allowance,
                choices: self.choices(cursor, player, allowance)?,
                children: Mex::default(),
            })
        };
        let (mut frame, mut stack) = (open(cursor, player, allowance)?, Vec::new());
        loop {
            let settled = self.mode != Mode::Nimber && frame.children.has_zero();
            if !settled && let Some(labels) = frame.choices.next() {
                cursor.play(frame.player, labels);
                let allowance = frame.allowance.after(frame.player, labels.len());
                let child = open(cursor, frame.player.opponent(), allowance)?;
                stack.push(std::mem::replace(&mut frame, child));
                continue;
            }
            cursor.forget_census();
            let value = frame.children.value(self.mode);
            let Some(parent) = stack.pop() else {
                return Ok(value);
            };
            cursor.undo();
            frame = parent;
            frame.children.insert(value);
        }
    }
}
