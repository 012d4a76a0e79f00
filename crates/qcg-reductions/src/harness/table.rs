//! An instance set up for play, classical or lifted, and the questions that the harness asks of it.

use qcg_core::{
    Decider, Limits, Meter, Misere, Nimber, Player, Quantum, QuantumMove, Ruleset, SolveError,
    Superposition,
};

use crate::{Play, Start};

/// A position with its rules and the player to move.
pub(super) struct Table<G: Ruleset> {
    state: State<G>,
    pub(super) mover: Player,
}

enum State<G: Ruleset> {
    Classical(Misere<G>, G::Position),
    Lifted(Misere<Quantum<G>>, Superposition<G::Position>),
}

/// Runs `$body` on the rules and the position, whichever types they have.
macro_rules! on_table {
    ($table:expr, |$game:ident, $position:pat_param| $body:expr) => {
        match &$table.state {
            State::Classical($game, $position) => $body,
            State::Lifted($game, $position) => $body,
        }
    };
}

impl<G: Ruleset> Table<G> {
    /// Fails, and says why, if `play` does not allow the start or its moves.
    pub(super) fn new(start: Start<G>, play: Play) -> Result<Self, String> {
        let (mut realizations, misere) = (start.realizations, play.is_misere());
        realizations.dedup();
        let state = match play.lift() {
            Some(rules) => {
                let game = Quantum::with_rules(start.game, rules);
                let position = game
                    .superpose(realizations)
                    .map_err(|error| error.to_string())?;
                State::Lifted(Misere::when(misere, game), position)
            }
            None => match <[_; 1]>::try_from(realizations) {
                Ok([position]) => State::Classical(Misere::when(misere, start.game), position),
                Err(_) => return Err("classical play needs exactly one realization".into()),
            },
        };
        let mover = Player::Left;
        let mut table = Table { state, mover };
        for labels in &start.moves {
            table
                .play(labels)
                .ok_or_else(|| format!("the move {labels:?} is not permitted"))?;
        }
        Ok(table)
    }

    fn play(&mut self, labels: &[G::Move]) -> Option<()> {
        match (&mut self.state, labels) {
            (State::Classical(game, at), [label]) => *at = game.apply(at, self.mover, label)?,
            (State::Classical(..), _) => return None,
            (State::Lifted(game, at), _) => {
                *at = game.apply(at, self.mover, &QuantumMove::new(labels.iter().cloned()))?;
            }
        }
        self.mover = self.mover.opponent();
        Some(())
    }

    pub(super) fn is_impartial(&self) -> bool {
        on_table!(self, |game, _| game.is_impartial())
    }

    pub(super) fn wins(&self, solver: &impl Decider, player: Player) -> Result<bool, SolveError> {
        on_table!(self, |game, position| solver.wins(game, position, player))
    }

    pub(super) fn nimber(&self, solver: &impl Decider) -> Result<Nimber, SolveError> {
        on_table!(self, |game, position| solver.try_nimber(game, position))
    }

    /// The labels of each move of the player to move.
    pub(super) fn moves(&self) -> Result<Vec<Vec<G::Move>>, SolveError> {
        let meter = Meter::new(&Limits::new());
        let moves = match &self.state {
            State::Classical(game, at) => game
                .moves(at, self.mover)
                .map(|label| vec![label])
                .collect(),
            State::Lifted(game, at) => {
                let successors = game.successors(at, self.mover, &meter);
                successors
                    .map(|(chosen, _)| chosen.labels().to_vec())
                    .collect()
            }
        };
        meter
            .status()
            .map(|()| moves)
            .map_err(|limit| meter.unknown(limit))
    }

    /// Whether `labels` are a permitted move that wins for the player to move.
    pub(super) fn wins_by(
        &self,
        solver: &impl Decider,
        labels: &[G::Move],
    ) -> Result<bool, SolveError> {
        let (mover, other) = (self.mover, self.mover.opponent());
        let reply = match (&self.state, labels) {
            (State::Classical(game, at), [label]) => game
                .apply(at, mover, label)
                .map(|next| solver.wins(game, &next, other)),
            (State::Classical(..), _) => None,
            (State::Lifted(game, at), _) => {
                let next = game.apply(at, mover, &QuantumMove::new(labels.iter().cloned()));
                next.map(|next| solver.wins(game, &next, other))
            }
        };
        Ok(reply.transpose()? == Some(false))
    }
}
