//! Formulas, and the games on them.

use qcg_core::{Player, Ruleset};
use serde::{Deserialize, Serialize};

use super::{Restored, valid};
use crate::{
    AvoidTrue, Cnf, FormulaError, MAX_VARIABLES, Qbf, QuantumLevel, SmallSet,
    assignment::{Assignment, Formulas, slot},
    avoid_true,
    cnf::variable_of,
    qbf::{self, Ending, Move, Order, Stage},
    quantum_level,
};

/// `variable`, if some formula could have it.
fn possible(variable: usize) -> Restored<usize> {
    match variable {
        0 => Err("variables count from 1".into()),
        1..=MAX_VARIABLES => Ok(variable),
        _ => Err(FormulaError::TooManyVariables(variable).into()),
    }
}

form!(Clauses { variables: usize, clauses: Vec<Vec<i32>> });

via!(
    Cnf as Clauses,
    |formula| Clauses {
        variables: formula.variables(),
        clauses: formula.clauses().map(<[i32]>::to_vec).collect(),
    },
    |formula| Ok(Cnf::new(formula.variables, formula.clauses)?),
);

via!(
    avoid_true::Position as Vec<usize>,
    |position| position.true_variables().collect(),
    |variables| {
        let indices = variables.into_iter().map(|each| Ok(possible(each)? - 1));
        indices.collect::<Restored<_>>().map(avoid_true::Position)
    },
);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Label {
    Literal(i32),
    Knockout(i32),
    End,
    Pass,
    Clause(usize),
}

via!(
    Move as Label,
    |label| match *label {
        Move::Literal(literal) => Label::Literal(literal),
        Move::Knockout(literal) => Label::Knockout(literal),
        Move::End => Label::End,
        Move::Pass => Label::Pass,
        Move::Clause(clause) => Label::Clause(clause),
    },
    |label| match label {
        Label::Literal(literal) => possible(variable_of(literal)).map(|_| Move::Literal(literal)),
        Label::Knockout(literal) => possible(variable_of(literal)).map(|_| Move::Knockout(literal)),
        Label::End => Ok(Move::End),
        Label::Pass => Ok(Move::Pass),
        Label::Clause(clause) => Ok(Move::Clause(clause)),
    },
);

form!(Values { formula: u32, literals: Vec<i32>, unsatisfied: u32, refuted: bool });

via!(
    Assignment as Values,
    |values| Values {
        formula: values.formula,
        literals: values.literals().collect(),
        unsatisfied: values.unsatisfied,
        refuted: values.refuted,
    },
    |stored| {
        let slot = |&literal: &i32| possible(variable_of(literal)).map(|_| slot(literal));
        let values = Assignment {
            literals: stored.literals.iter().map(slot).collect::<Restored<_>>()?,
            formula: stored.formula,
            unsatisfied: stored.unsatisfied,
            refuted: stored.refuted,
        };
        let holds = values.literals().all(|literal| !values.denies(literal));
        valid(holds, values, "a variable cannot be both true and false")
    },
);

const MISCOUNTED: &str = "the number of moves played does not fit the variables assigned";

form!(Progress {
    assignment: Assignment,
    played: u32,
    stage: Stage
});

via!(
    qbf::Position as Progress,
    |position| Progress {
        assignment: position.assignment.clone(),
        played: position.played,
        stage: position.stage,
    },
    |Progress {
         assignment,
         played,
         stage,
     }| {
        // The longest ending is a pass, a clause and a literal.
        let assigned = assignment.literals.len();
        let holds = (assigned..=assigned + 3).contains(&(played as usize));
        valid(
            holds,
            qbf::Position {
                assignment,
                played,
                stage,
            },
            MISCOUNTED,
        )
    },
);

form!(Scheduled {
    assignment: Assignment,
    played: u32
});

via!(
    quantum_level::Position as Scheduled,
    |position| Scheduled {
        assignment: position.assignment.clone(),
        played: position.played,
    },
    |Scheduled { assignment, played }| {
        let holds = assignment.literals.len() <= played as usize;
        valid(
            holds,
            quantum_level::Position { assignment, played },
            MISCOUNTED,
        )
    },
);

/// Whether `values` is an assignment to one of `formulas`, with the right account of its clauses.
fn fits(formulas: &Formulas, values: &Assignment) -> bool {
    let Some(formula) = formulas.of(values) else {
        return false;
    };
    let is_open = |clause: &&[i32]| !clause.iter().any(|&literal| values.holds(literal));
    let is_false = |clause: &[i32]| clause.iter().all(|&literal| values.denies(literal));
    values
        .literals()
        .all(|literal| variable_of(literal) <= formula.variables())
        && formula.clauses().filter(is_open).count() == values.unsatisfied as usize
        && formula.clauses().any(is_false) == values.refuted
}

/// Whether moves that assign nothing lead from `from` to `to`. There are at most three.
fn ends_in(game: &Qbf, from: &qbf::Position, to: &qbf::Position) -> bool {
    let labels = game.moves(from, Player::Left);
    let mut later = labels.filter_map(|label| game.apply(from, Player::Left, &label));
    from == to || later.any(|next| next.assignment == to.assignment && ends_in(game, &next, to))
}

fn fits_qbf(game: &Qbf, position: &qbf::Position) -> bool {
    let assigned = position.assignment.literals.len();
    let variables = || position.literals().map(variable_of);
    let in_turn = match game.order() {
        Order::Fixed => variables().eq(1..=assigned),
        Order::Free => variables().filter(|each| each % 2 == 0).count() == assigned / 2,
    };
    let before_ending = qbf::Position {
        assignment: position.assignment.clone(),
        played: assigned as u32,
        stage: Stage::Playing,
    };
    let knocked_out = (game.ending(), position.stage) == (Ending::Ko, Stage::Over)
        && position.played == before_ending.played
        && position.meets_goal(position.mover().opponent());
    in_turn
        && fits(&game.formulas, &position.assignment)
        && (knocked_out || ends_in(game, &before_ending, position))
}

fn fits_level(game: &QuantumLevel, position: &quantum_level::Position) -> bool {
    let due: SmallSet = game.schedule().take(position.played()).collect();
    let turns = game.schedule().count();
    let may_end = position.assignment.meets_goal(game.first().after(turns));
    position.played() <= turns + usize::from(may_end)
        && position.literals().map(variable_of).eq(due.iter())
        && fits(&game.formulas, &position.assignment)
}

admit! {
    AvoidTrue: |game, position| game.position(position.true_variables()).is_ok();
    Qbf: fits_qbf;
    QuantumLevel: fits_level;
}
