//! What scoring and solving find: as data, as JSON and in words.

use std::fmt;

use qcg_games::tangled::{Seat, State, Tangled};
use qcg_ising::{
    Model, SampleSet,
    tangled::{Adjudication, Solution, SolvedBoard, Verdict},
};

use super::text;
use crate::Line;

/// Rounded to six decimals, and never `-0`.
fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// Six decimals at most, with no trailing zero.
pub(super) fn decimal(value: f64) -> String {
    let text = format!("{:.6}", rounded(value));
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn verdict(verdict: Verdict, too_close: bool) -> String {
    let doubt = match too_close {
        true => ", but the score is too close to the threshold to call",
        false => "",
    };
    match verdict {
        Verdict::Win(seat) => format!("{seat} wins{doubt}"),
        Verdict::Draw => format!("a draw{doubt}"),
    }
}

pub(super) fn adjudication_line(found: &Adjudication) -> Line {
    let uncertain = found.too_close || found.standard_error.is_some();
    Line::new()
        .with_some("score", found.score)
        .with("influence", &found.influence[..])
        .with_some("winner", found.verdict.map(|it| it.to_string()))
        .with_some("standard_error", found.standard_error)
        .with_some("too_close", uncertain.then_some(found.too_close))
}

/// The adjudication of one state. `Display` gives a table of the influences, and the verdict.
#[derive(Clone, Debug)]
pub struct Score {
    adjudication: Adjudication,
    owners: Vec<Option<Seat>>,
    is_over: bool,
    /// The samples that it was found from, if they were given.
    samples: Option<SampleSet>,
    /// The model that it was found from, if that is not the state's own.
    pub(super) model: Option<Model>,
    pub(super) correlations: Option<Vec<Vec<f64>>>,
}

impl Score {
    pub(super) fn new(
        game: &Tangled,
        state: &State,
        adjudication: Adjudication,
        samples: Option<SampleSet>,
    ) -> Score {
        Score {
            adjudication,
            owners: (0..game.vertices()).map(|each| state.owner(each)).collect(),
            is_over: game.is_over(state),
            samples,
            model: None,
            correlations: None,
        }
    }

    pub(super) fn samples(&self) -> Option<&SampleSet> {
        self.samples.as_ref()
    }

    /// The influences, the score and the verdict.
    pub fn adjudication(&self) -> &Adjudication {
        &self.adjudication
    }

    /// A row for each vertex, after [`Instance::correlate`](super::Instance::correlate).
    pub fn correlations(&self) -> Option<&[Vec<f64>]> {
        self.correlations.as_deref()
    }

    /// The answer of `qcg tangled score --json`.
    pub fn line(&self) -> Line {
        adjudication_line(&self.adjudication).with_some("correlations", self.correlations())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = &self.adjudication;
        writeln!(f, "vertex  influence")?;
        for (vertex, (&influence, owner)) in found.influence.iter().zip(&self.owners).enumerate() {
            let owner = owner.map(|seat| format!("  {seat}")).unwrap_or_default();
            writeln!(f, "{vertex:>6} {:>10.6}{owner}", rounded(influence))?;
        }
        if let Some((score, result)) = found.score.zip(found.verdict) {
            write!(f, "Score {}", decimal(score))?;
            if let Some(error) = found.standard_error {
                write!(f, " ± {}", decimal(error))?;
            }
            if !self.is_over {
                write!(f, " with the uncoloured edges grey")?;
            }
            write!(f, ": {}.", verdict(result, found.too_close))?;
        } else {
            write!(f, "There is no score until every player has a vertex.")?;
        }
        if let Some(rows) = &self.correlations {
            write!(f, "\nCorrelations:")?;
            for row in rows {
                writeln!(f)?;
                row.iter().try_for_each(|value| write!(f, "{value:>8.4}"))?;
            }
        }
        Ok(())
    }
}

/// The result of best play from one state. `Display` gives it in words.
#[derive(Clone, Debug)]
pub struct Solved {
    solution: Solution,
    /// The mover, and a best action's number and words.
    best: Option<(Seat, usize, String)>,
    /// The endings that are too close to call and all of them, if they were counted and some are.
    close: Option<(u64, u64)>,
}

impl Solved {
    pub(super) fn new(
        game: &Tangled,
        state: &State,
        solution: Solution,
        board: Option<&SolvedBoard>,
    ) -> Solved {
        let best = game.mover(state).zip(solution.action);
        let best = best.map(|(mover, it)| (mover, game.number(it), text::action(game, it)));
        let close = board.map(|board| (board.close_endings(), board.endings()));
        let close = close.filter(|close| close.0 > 0);
        Solved {
            solution,
            best,
            close,
        }
    }

    /// The score, the verdict and a best action.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The answer of `qcg tangled solve --json`.
    pub fn line(&self) -> Line {
        let found = &self.solution;
        Line::new()
            .with("score", found.score)
            .with("outcome", found.verdict.to_string())
            .with_some("move", self.best.as_ref().map(|best| best.1))
            .with_some("too_close", found.too_close.then_some(true))
            .with_some("close_endings", self.close.map(|it| it.0))
            .with_some("endings", self.close.map(|it| it.1))
            .with("states", found.states)
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = &self.solution;
        let (score, result) = (
            decimal(found.score),
            verdict(found.verdict, found.too_close),
        );
        writeln!(f, "Score {score} under best play: {result}.")?;
        if let Some((mover, number, action)) = &self.best {
            writeln!(f, "A best move for {mover} is {action} (action {number}).")?;
        }
        if let Some((close, all)) = self.close {
            let depends = if found.too_close {
                "depends"
            } else {
                "does not depend"
            };
            writeln!(
                f,
                "Endings too close to call: {close} of {all}. The verdict {depends} on them."
            )?;
        }
        write!(f, "Positions searched: {}.", found.states)
    }
}
