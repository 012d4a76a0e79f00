//! A look at the position asked about, which catches the commonest slips in a new ruleset whatever
//! method then answers. [`laws`](crate::laws) is the thorough check.

use std::ops::ControlFlow;

use qcg_core::{LiftView, LiftVisitor, Limit, Meter, Player, Ruleset, SumPart, SumVisitor};

/// The most labels of one player that are looked at.
const LABELS: usize = 32;

/// Fails if the first classical position under `position` breaks a law in a way that is plain to see.
pub(crate) fn look_over<R: Ruleset>(
    game: &R,
    position: &R::Position,
    meter: &Meter,
) -> Result<(), Limit> {
    struct Look<'a, P>(&'a P, &'a Meter);

    impl<'g, P, M> LiftVisitor<'g, P, M> for Look<'_, P> {
        type Output = ();

        fn visit<B: Ruleset>(self, lift: LiftView<'g, B, P, M>) {
            let first = &lift.superposition()(self.0).realizations()[0];
            classical(lift.base(), first, self.1);
        }
    }

    impl<'g, P, M> SumVisitor<'g, P, M> for Look<'_, P> {
        fn part<B: Ruleset>(&mut self, part: SumPart<'g, B, P, M>) {
            // The meter keeps the fault.
            let _ = look_over(part.game(), part.position(self.0), self.1);
        }
    }

    let is_lift = game.visit_lift(Look(position, meter)).is_some();
    if !is_lift && !game.visit_sum(&mut Look(position, meter)) {
        classical(game, position, meter);
    }
    meter.status()
}

/// Stops `meter` if it finds a fault.
fn classical<R: Ruleset>(game: &R, position: &R::Position, meter: &Meter) {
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
            meter.broken(format_args!(
                "`moves` lists {label:?} twice at {position:?}"
            ));
        }
        labels
    });
    if game.is_impartial() && left.len().min(right.len()) < LABELS && left != right {
        meter.broken(format_args!(
            "it is said to be impartial, but at {position:?} Left has {left:?} and Right {right:?}"
        ));
    }
}
