//! Writes a greedy agent, and plays it against the tree search on the Petersen board.

use qcg_ising::{
    Error, Exact, Limits, Meter,
    tangled::{Action, Adjudicator, Agent, Board, Match, Seat, State, Tangled, TreeSearch},
};

/// Plays for the best score if the game ended at once.
#[derive(Debug)]
struct Greedy;

impl Agent for Greedy {
    fn choose(
        &self,
        game: &Tangled,
        state: &State,
        adjudicator: &Adjudicator,
        _seed: u64,
        meter: &Meter,
    ) -> Result<Action, Error> {
        let red = game.mover(state) == Some(Seat::RED);
        let mut best = (f64::MIN, Action::Claim(0));
        for action in game.actions(state) {
            let mut next = state.clone();
            game.play(&mut next, action)?;
            let score = adjudicator.adjudicate(game, &next, meter)?.score;
            let gain = score.map_or(0.0, |score| if red { score } else { -score });
            if gain > best.0 {
                best = (gain, action);
            }
        }
        Ok(best.1)
    }
}

fn main() -> Result<(), Error> {
    let (board, meter) = (Board::Petersen, Meter::new(&Limits::new()));
    let (game, start) = (board.game(), board.fixed_start());
    let adjudicator = Adjudicator::new(Exact::new()).epsilon(board.epsilon())?;
    let agents: [&dyn Agent; 2] = [&Greedy, &TreeSearch::new()];
    let records = (Match::new().games(20)?).run(&game, &start, &agents, &adjudicator, &meter)?;
    for (name, winner) in [("greedy", Some(0)), ("search", Some(1)), ("drawn", None)] {
        let games = records.iter().filter(|record| record.winner() == winner);
        println!("{name}: {}", games.count());
    }
    Ok(())
}
