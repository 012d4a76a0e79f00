//! Listing, drawing and shrinking formulas.

use qcg_games::Cnf;
use rand::{Rng, RngExt, seq::index};

use super::without_one;

pub(super) const MAX_SIZE: usize = 6;

fn formula(variables: usize, clauses: &[Vec<i32>]) -> Cnf {
    Cnf::new(variables, clauses).expect("the literals are in range")
}

pub(super) fn literal_count(formula: &Cnf) -> u64 {
    formula.clauses().map(|clause| clause.len() as u64).sum()
}

/// Every set of clauses whose size, the larger of its numbers of variables and of literals, is
/// `size`. The empty clause counts as one literal.
pub(super) fn all(size: usize, negations: bool) -> impl Iterator<Item = Cnf> {
    (0..=size).flat_map(move |variables| {
        let signed = (1..=variables as i32).flat_map(|variable| [variable, -variable]);
        let mut clauses = vec![Vec::new()];
        for literal in signed.filter(|&literal| negations || literal > 0) {
            let short = clauses.iter().filter(|clause| clause.len() < size);
            let longer: Vec<_> = short
                .map(|clause| [clause, &[literal][..]].concat())
                .collect();
            clauses.extend(longer);
        }
        clauses.sort_by_key(Vec::len);
        let mut found = Vec::new();
        extend(&clauses, &mut Vec::new(), size, &mut |chosen, room| {
            if room == 0 || variables == size {
                found.push(formula(variables, chosen));
            }
        });
        found
    })
}

/// Visits `chosen` with each subset of `rest`, shortest first, that fits in `room` literals.
fn extend(
    rest: &[Vec<i32>],
    chosen: &mut Vec<Vec<i32>>,
    room: usize,
    visit: &mut dyn FnMut(&[Vec<i32>], usize),
) {
    visit(chosen, room);
    for (index, clause) in rest.iter().enumerate() {
        let Some(room) = room.checked_sub(clause.len().max(1)) else {
            return;
        };
        chosen.push(clause.clone());
        extend(&rest[index + 1..], chosen, room, visit);
        chosen.pop();
    }
}

/// One of the two largest numbers of variables, so that both parities occur.
pub(super) fn random_variables(size: usize, rng: &mut dyn Rng) -> usize {
    rng.random_range(size.saturating_sub(1)..=size).max(1)
}

/// Up to `variables + 1` clauses, mostly of two or three literals.
pub(super) fn random(variables: usize, negations: bool, rng: &mut dyn Rng) -> Cnf {
    let mut clauses = Vec::new();
    for _ in 0..rng.random_range(1..=variables + 1) {
        let length = [1, 2, 2, 2, 3, 3, 3][rng.random_range(0..7)].min(variables);
        let chosen = index::sample(rng, variables, length).into_iter();
        let mut sign = || {
            if negations && rng.random_bool(0.5) {
                -1
            } else {
                1
            }
        };
        clauses.push(chosen.map(|index| sign() * (index as i32 + 1)).collect());
    }
    formula(variables, &clauses)
}

/// `source` without the `count` variables from `first` on, and without their literals.
pub(super) fn without_variables(source: &Cnf, first: usize, count: usize) -> Cnf {
    let rename = |&literal: &i32| match literal.unsigned_abs() as usize {
        variable if variable < first => Some(literal),
        variable if variable < first + count => None,
        _ => Some(literal - literal.signum() * count as i32),
    };
    let clauses = source
        .clauses()
        .map(|clause| clause.iter().filter_map(rename).collect());
    formula(source.variables() - count, &clauses.collect::<Vec<_>>())
}

/// The first and the count of each run of one or two variables. Taking two keeps the others' owners.
pub(super) fn variable_runs(variables: usize) -> impl Iterator<Item = (usize, usize)> {
    let pairs = (1..variables).map(|first| (first, 2));
    pairs.chain((1..=variables).map(|first| (first, 1)))
}

/// `source` without one clause or one literal.
pub(super) fn thinner(source: &Cnf) -> Vec<Cnf> {
    let clauses: Vec<Vec<i32>> = source.clauses().map(<[i32]>::to_vec).collect();
    let mut lists: Vec<_> = without_one(&clauses).collect();
    for (index, clause) in clauses.iter().enumerate() {
        lists.extend(
            without_one(clause)
                .map(|shorter| [&clauses[..index], &[shorter], &clauses[index + 1..]].concat()),
        );
    }
    lists
        .iter()
        .map(|list| formula(source.variables(), list))
        .collect()
}

/// `source` without some variables, a clause or a literal.
pub(super) fn simpler(source: &Cnf) -> Vec<Cnf> {
    let runs = variable_runs(source.variables());
    let fewer = runs.map(|(first, count)| without_variables(source, first, count));
    fewer.chain(thinner(source)).collect()
}

/// In each, one value must answer another, which a superposition can dodge.
pub(super) fn traps() -> Vec<Cnf> {
    let differ = |a: i32, b: i32| [vec![a, b], vec![-a, -b]];
    vec![
        formula(2, &differ(1, 2)),
        formula(3, &differ(1, 2)),
        formula(3, &differ(2, 3)),
        formula(4, &differ(2, 3)),
        formula(3, &[differ(1, 3), differ(1, -3)].concat()),
    ]
}
