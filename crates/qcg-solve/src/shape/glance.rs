//! A look at the position asked about, which catches the commonest slips in a new ruleset whatever
//! method then answers. [`laws`](crate::laws) is the thorough check.

use std::ops::ControlFlow;

use qcg_core::{
    Limit, Meter, Player, Ruleset,
    resolved::{Erased, Held, Resolved},
};

use crate::question::Position;

/// The most labels of one player that are looked at.
const LABELS: usize = 32;

/// Fails if the first classical position under `position` breaks a law in a way that is plain to see.
pub(super) fn look_over<'g>(
    game: &Resolved<'g>,
    position: &Position<'g>,
    meter: &Meter,
) -> Result<(), Limit> {
    let first = &position.realizations()[0];
    let Some(parts) = &game.parts else {
        return classical(&game.base, first, meter);
    };
    (parts.iter()).try_for_each(|part| look_over(&part.game, &(part.position)(first), meter))
}

fn classical<'g>(game: &Erased<'g>, position: &Held<'g>, meter: &Meter) -> Result<(), Limit> {
    let [left, right] = Player::BOTH.map(|player| {
        let mut labels = Vec::new();
        game.for_each_move(position, player, |label| {
            labels.push(label);
            match labels.len() {
                LABELS => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        if let Some(label) = labels.first()
            && game.apply(position, player, label).is_none()
        {
            meter.refused(position, player, label);
        }
        labels.sort_unstable();
        if let Some([label, _]) = labels.windows(2).find(|pair| pair[0] == pair[1]) {
            meter.repeated(position, label);
        }
        labels
    });
    if game.is_impartial() && left.len().min(right.len()) < LABELS && left != right {
        meter.broken(format_args!(
            "it is said to be impartial, but at {position:?} Left has {left:?} and Right {right:?}"
        ));
    }
    meter.status()
}
