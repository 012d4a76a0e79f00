//! The search for a classical strategy that also wins the lift.

use hashbrown::HashMap;
use qcg_core::{
    Meter, Outcome, Player, Quantum, QuantumMove, Refusal, Ruleset, Superposition,
    resolved::{Erased, Held, Resolved},
    value::Values,
};

use super::{Quantumness, Witness};
use crate::{
    Query, Solver,
    question::{Halt, Mode, Position, game::movers},
    shape::{
        root::Root,
        tables::{Call, Tables},
    },
};

type Successor<'g> = (Held<'g>, Held<'g>);
/// A position, its mover and its winner.
type Turn<'g> = (Held<'g>, [Player; 2]);

/// Compares the lift `game` with its classical game at `start`, which has one realization.
pub(super) fn judge<'g>(
    solver: &Solver,
    game: &Resolved<'g>,
    start: &Position<'g>,
    meter: &Meter,
) -> Result<Quantumness<Held<'g>, Held<'g>>, Halt> {
    let mut plain = Resolved::classical(game.base.clone());
    plain.is_misere = game.is_misere;
    let mode = if game.is_misere {
        Mode::Misere
    } else {
        Mode::Normal
    };
    let mut games = [game, &plain].map(|it| (it, Tables::new(it), Values::new()));
    let [lifted, classical] = games.each_mut().map(|(game, tables, values)| {
        tables.root(
            Call {
                game,
                solver,
                meter,
                values,
            },
            start,
            mode,
        )
    });
    let (lift, works) = (Quantum::with_rules(&game.base, game.rules), HashMap::new());
    Judge {
        lift,
        meter,
        lifted,
        classical,
        works,
    }
    .judge(&start.realizations()[0])
}

struct Judge<'a, 'g> {
    lift: Quantum<&'a Erased<'g>>,
    meter: &'a Meter,
    lifted: Root<'a, 'g>,
    classical: Root<'a, 'g>,
    /// Whether the winner has a classical strategy that works, or `None` during the search.
    works: HashMap<Turn<'g>, Option<bool>>,
}

impl<'g> Judge<'_, 'g> {
    fn judge(mut self, position: &Held<'g>) -> Result<Quantumness<Held<'g>, Held<'g>>, Halt> {
        let firsts = movers(self.lifted.question.game.is_impartial);
        let (mut classical, mut quantum) = ([false; 2], [false; 2]);
        for player in Player::BOTH {
            classical[player.index()] = self.wins_classically(position, player)?;
            quantum[player.index()] = self.wins_lift(position, player)?;
        }
        let differs = |first: &&Player| classical[first.index()] != quantum[first.index()];
        let mut witness = match firsts.iter().find(differs) {
            Some(&first) => Some(self.witness(first, Vec::new(), position.clone())?),
            None => None,
        };
        let outcomes = [classical, quantum].map(|[left, right]| Outcome::from_wins(left, right));
        for &first in firsts {
            let winner = outcomes[0].winner(first);
            if witness.is_none() && !self.strategy_works(position, first, winner)? {
                witness = Some(self.refute(position.clone(), first, winner)?);
            }
        }
        Ok(Quantumness {
            classical: outcomes[0],
            quantum: outcomes[1],
            witness,
            stats: self.meter.stats(),
        })
    }

    fn wins_classically(&mut self, position: &Held<'g>, player: Player) -> Result<bool, Halt> {
        self.classical
            .wins(&Superposition::of(position.clone()), player)
    }

    fn wins_lift(&mut self, position: &Held<'g>, player: Player) -> Result<bool, Halt> {
        self.lifted
            .wins(&Superposition::of(position.clone()), player)
    }

    fn successors(&self, position: &Held<'g>, mover: Player) -> Result<Vec<Successor<'g>>, Halt> {
        let (base, meter) = (self.lift.base(), self.meter);
        let all = base.successors(position, mover, meter).collect();
        Ok(meter.status().map(|()| all)?)
    }

    /// Whether a classical move belongs in the strategy's tree: the lift must permit it, and the
    /// winner's must win both games.
    fn counts(
        &mut self,
        position: &Held<'g>,
        [mover, winner]: [Player; 2],
        (label, next): &Successor<'g>,
    ) -> Result<bool, Halt> {
        let (game, meter) = (&self.lift, self.meter);
        let chosen = QuantumMove::new([label.clone()]);
        match game.play_within(&game.start(position.clone()), mover, &chosen, meter) {
            Err(Refusal::Unknown(limit)) => Err(limit.into()),
            Err(_) => Ok(false),
            Ok(_) => Ok(mover != winner
                || (!self.wins_classically(next, mover.opponent())?
                    && !self.wins_lift(next, mover.opponent())?)),
        }
    }

    /// The winner needs one move that counts and keeps working, and the loser one that does not.
    fn strategy_works(
        &mut self,
        position: &Held<'g>,
        first: Player,
        winner: Player,
    ) -> Result<bool, Halt> {
        let (mut stack, mut entering) = (Vec::new(), Some((position.clone(), [first, winner])));
        let mut last = None;
        loop {
            if let Some(key) = entering.take() {
                last = match self.works.get(&key) {
                    Some(&known) => Some(known.ok_or(Halt::Cycle)?),
                    None => {
                        self.meter.count_state()?;
                        let moves = self.successors(&key.0, key.1[0])?;
                        // Under misère play the winner needs no move where there is none.
                        let over = moves.is_empty().then_some(true);
                        self.works.insert(key.clone(), None);
                        stack.push((key, moves.into_iter()));
                        over
                    }
                };
            }
            let Some(((position, players), moves)) = stack.last_mut() else {
                return Ok(last == Some(true));
            };
            let aim = players[0] == winner;
            if last != Some(aim) {
                last = Some(!aim);
                for successor in moves {
                    if self.counts(position, *players, &successor)? {
                        entering = Some((successor.1, [players[0].opponent(), winner]));
                        break;
                    }
                }
            }
            if entering.is_none()
                && let Some((key, _)) = stack.pop()
            {
                self.works.insert(key, last);
            }
        }
    }

    /// Follows failing moves to a position where no move of the winner counts.
    fn refute(
        &mut self,
        mut position: Held<'g>,
        first: Player,
        winner: Player,
    ) -> Result<Witness<Held<'g>, Held<'g>>, Halt> {
        let (mut line, mut mover) = (Vec::new(), first);
        'line: loop {
            for successor in self.successors(&position, mover)? {
                if self.counts(&position, [mover, winner], &successor)?
                    && !self.strategy_works(&successor.1, mover.opponent(), winner)?
                {
                    line.push(successor.0);
                    (position, mover) = (successor.1, mover.opponent());
                    continue 'line;
                }
            }
            return self.witness(first, line, position);
        }
    }

    fn witness(
        &mut self,
        first: Player,
        line: Vec<Held<'g>>,
        position: Held<'g>,
    ) -> Result<Witness<Held<'g>, Held<'g>>, Halt> {
        let mut witness = Witness {
            first,
            line,
            position,
            classical_moves: Vec::new(),
            quantum_move: None,
        };
        let player = witness.player();
        for (label, next) in self.successors(&witness.position, player)? {
            if !self.wins_classically(&next, player.opponent())? {
                witness.classical_moves.push(label);
            }
        }
        let start = self.lift.start(witness.position.clone());
        let solution = self.lifted.answer(&start, Query::new().winning_move())?;
        witness.quantum_move = solution.winning_move(player).cloned();
        Ok(witness)
    }
}
