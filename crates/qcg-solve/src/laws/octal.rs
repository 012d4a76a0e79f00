//! The promises of an octal game.

use std::collections::BTreeSet;

use qcg_core::{Player, Ruleset, hints::OctalGame, resolved::Held};

use super::{
    MAX_LABELS,
    explore::{Finding, Inspector, require},
};
use crate::methods::octal::allows;

/// The rows that are not empty, in increasing order.
fn sorted(mut rows: Vec<u64>) -> Vec<u64> {
    rows.retain(|&length| length > 0);
    rows.sort_unstable();
    rows
}

impl<'g> Inspector<'g> {
    pub(super) fn octal_game(&self, hint: &dyn OctalGame<Held<'g>>, spot: &Held<'g>) -> Finding {
        let (code, rows) = (hint.code(), hint.rows(spot));
        require!(self.game.is_impartial(), "an octal game must be impartial");
        require!(
            code.iter().all(|&digit| digit < 8),
            "the digits of the code must be below 8"
        );
        let moves = self.moves_of(spot, Player::Left);
        let results = BTreeSet::from_iter(moves.iter().map(|(_, next)| sorted(hint.rows(next))));
        let mut expected = BTreeSet::new();
        for (row, &length) in rows.iter().enumerate() {
            for (taken, &digit) in (1..=length).zip(code) {
                let rest = length - taken;
                // More splits than a position may have moves cannot all be there.
                let splits = 0..=(rest / 2).min(MAX_LABELS as u64 + 1);
                for before in splits.filter(|before| allows(digit, *before, rest - before)) {
                    let left =
                        sorted([&rows[..row], &[before, rest - before], &rows[row + 1..]].concat());
                    require!(
                        results.contains(&left),
                        "the code turns the rows {rows:?} into {left:?}, but no move does"
                    );
                    if let Some(maker) = self.game.hints().octal_labels() {
                        let made = maker.label(spot, row, before, taken);
                        let next = self.game.apply(spot, Player::Left, &made);
                        require!(
                            next.is_some_and(|next| sorted(hint.rows(&next)) == left),
                            "the hint gives the label {made:?} for turning the rows {rows:?} into {left:?}, which it does not do"
                        );
                    }
                    expected.insert(left);
                }
            }
        }
        results.difference(&expected).next().map_or(Ok(()), |left| {
            Err(format!(
                "a move turns the rows {rows:?} into {left:?}, which the code does not allow"
            ))
        })
    }
}
