//! Scoring, solving and playing Tangled. The rules and boards are re-exported from `qcg-games`.
//!
//! ```
//! use qcg_ising::tangled::{Adjudicator, Board, Seat, Verdict, solve};
//! use qcg_ising::{Exact, Limits, Meter};
//!
//! let (game, meter) = (Board::K3.game(), Meter::new(&Limits::new()));
//! let adjudicator = Adjudicator::new(Exact::new());
//! assert_eq!(solve(&game, &game.start(), &adjudicator, &meter)?.verdict, Verdict::Draw);
//!
//! let blunder = game.state(&[0, 0, 0, 2, 3, 0])?;
//! let solution = solve(&game, &blunder, &adjudicator, &meter)?;
//! assert_eq!((solution.verdict, solution.score), (Verdict::Win(Seat::RED), 2.0 / 3.0));
//! # Ok::<(), qcg_ising::Error>(())
//! ```

mod adjudicator;
mod agent;
mod backward;
mod classes;
mod cluster;
mod contest;
mod influence;
mod minimax;
mod record;
mod tree_search;

pub use adjudicator::{Adjudication, Adjudicator, Verdict, model};
pub use agent::{Agent, PerfectAgent, RandomAgent};
pub use backward::{Backward, FileError, Mistakes, SolvedBoard};
pub use contest::Match;
pub use minimax::{Solution, solve};
pub use qcg_games::tangled::{Action, Board, Colour, Seat, State, Tangled, TangledError};
pub use record::Record;
pub use tree_search::TreeSearch;
