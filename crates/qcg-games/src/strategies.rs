//! [`proptest`](mod@proptest) strategies for graphs, formulas, games and positions.
//!
//! Each shrinks towards fewer vertices, edges, clauses or moves. Sizes are upper bounds, and are
//! inclusive. [`position`] works for any ruleset, your own or a lifted one included.
//!
//! ```
//! use proptest::prelude::*;
//! use qcg_core::{Player, Ruleset};
//! use qcg_games::{NodeKayles, strategies};
//!
//! let games = strategies::graph(8).prop_flat_map(|graph| {
//!     let game = NodeKayles::new(&graph).unwrap();
//!     (Just(game.clone()), strategies::position(game.clone(), game.start(), 3))
//! });
//! proptest!(|((game, position) in games)| {
//!     prop_assert_eq!(game.moves(&position, Player::Left).count(), position.remaining().len());
//! });
//! ```

use std::collections::BTreeMap;

use petgraph::{
    EdgeType, Graph,
    graph::{DiGraph, NodeIndex, UnGraph},
};
use proptest::{
    collection::vec,
    option,
    prelude::{Just, Strategy, any},
    prop_oneof,
    sample::{Index, select},
};
use qcg_core::{Budget, Flavor, LiftRules, Player, Quantum, Ruleset, Superposition};

use crate::{
    Cnf, Explicit, Hackenbush, Heaps, Qbf,
    hackenbush::Colour,
    qbf::{Ending, Order},
};

/// [`position`] chooses among this many of a position's moves, since there can be very many.
const MOVES_SEEN: usize = 4096;

const WITHIN_LIMITS: &str = "the sizes asked for are within the crate's limits";

/// Up to `heaps` heaps of up to `size` objects each.
pub fn heaps(heaps: usize, size: u64) -> impl Strategy<Value = Heaps> {
    vec(0..=size, 0..=heaps).prop_map(Heaps::from)
}

/// An undirected graph of 1 to `vertices` vertices, with no loop and no repeated edge.
pub fn graph(vertices: usize) -> impl Strategy<Value = UnGraph<(), ()>> {
    weighted_graph(vertices, Just(()))
}

/// A directed graph of 1 to `vertices` vertices, with no loop and no repeated arc.
pub fn digraph(vertices: usize) -> impl Strategy<Value = DiGraph<(), ()>> {
    weighted_graph(vertices, Just(()))
}

/// As [`graph`] or [`digraph`], with a value of `weight` on each edge.
pub fn weighted_graph<W: Strategy, D: EdgeType>(
    vertices: usize,
    weight: W,
) -> impl Strategy<Value = Graph<(), W::Value, D>> {
    let edges = vec(
        (any::<[Index; 2]>(), weight),
        0..=vertices.saturating_mul(vertices.min(8)),
    );
    (1..=vertices.max(1), edges).prop_map(|(vertices, edges)| {
        let mut graph = Graph::default();
        for _ in 0..vertices {
            graph.add_node(());
        }
        for (ends, weight) in edges {
            let [u, v] = ends.map(|end| NodeIndex::new(end.index(vertices)));
            if u != v {
                graph.update_edge(u, v, weight);
            }
        }
        graph
    })
}

/// A formula of 1 to `variables` variables and up to `clauses` clauses, each of 1 to `width`
/// literals. Clauses, and the literals of a clause, may repeat.
///
/// # Panics
///
/// When a value is drawn that is past [`MAX_VARIABLES`](crate::MAX_VARIABLES).
pub fn formula(variables: usize, clauses: usize, width: usize) -> impl Strategy<Value = Cnf> {
    signed_formula(variables, clauses, width, any::<bool>())
}

/// As [`formula`], with no negated variable: an input for [`AvoidTrue`](crate::AvoidTrue).
pub fn positive_formula(
    variables: usize,
    clauses: usize,
    width: usize,
) -> impl Strategy<Value = Cnf> {
    signed_formula(variables, clauses, width, Just(false))
}

fn signed_formula(
    variables: usize,
    clauses: usize,
    width: usize,
    negated: impl Strategy<Value = bool>,
) -> impl Strategy<Value = Cnf> {
    let clause = vec((any::<Index>(), negated), 1..=width.max(1));
    (1..=variables.max(1), vec(clause, 0..=clauses)).prop_map(|(variables, clauses)| {
        let literal = |&(variable, negated): &(Index, bool)| {
            (variable.index(variables) as i32 + 1) * if negated { -1 } else { 1 }
        };
        let clause = |clause: &Vec<_>| clause.iter().map(literal).collect::<Vec<_>>();
        Cnf::new(variables, clauses.iter().map(clause)).expect(WITHIN_LIMITS)
    })
}

/// A formula game of any order and ending, on a [`formula`].
pub fn qbf(variables: usize, clauses: usize, width: usize) -> impl Strategy<Value = Qbf> {
    let formula = formula(variables, clauses, width);
    (formula, select(Order::ALL), select(Ending::ALL))
        .prop_map(|(formula, order, ending)| Qbf::new(formula, order, ending))
}

/// Hackenbush on up to `edges` edges, loops and repeats included, all of which reach the ground.
pub fn hackenbush(edges: usize) -> impl Strategy<Value = Hackenbush> {
    let edge = (
        any::<Index>(),
        option::of(any::<Index>()),
        select(Colour::ALL),
    );
    vec(edge, 0..=edges).prop_map(|edges| {
        let (mut vertices, mut list) = (1, Vec::new());
        for (from, to, colour) in edges {
            // Twice the range, so that about half of the edges bring a new vertex.
            let to = to.map_or(vertices, |to| to.index(2 * vertices).min(vertices));
            list.push((from.index(vertices), to, colour));
            vertices = vertices.max(to + 1);
        }
        Hackenbush::new(vertices, list).expect(WITHIN_LIMITS)
    })
}

/// A game given as data, with 1 to `positions` positions and up to `labels` labels, all named by
/// numbers. Arcs lead to higher numbers, so position `"0"` is the natural start. Unless `partizan`,
/// the players share every arc.
pub fn explicit(
    positions: usize,
    labels: usize,
    partizan: bool,
) -> impl Strategy<Value = Explicit> {
    let owners = [None, Some(Player::Left), Some(Player::Right)];
    let owner = select(owners[..if partizan { 3 } else { 1 }].to_vec());
    let arcs = vec(
        (any::<[Index; 3]>(), owner),
        0..=positions.saturating_mul(labels),
    );
    (1..=positions.max(1), arcs).prop_map(move |(positions, arcs)| {
        let mut builder = Explicit::builder();
        for position in 0..positions {
            builder.position(position.to_string());
        }
        let mut distinct = BTreeMap::new();
        for ([one, other, label], owner) in arcs {
            let [one, other] = [one, other].map(|end| end.index(positions));
            if one != other {
                distinct.insert(
                    (one.min(other), label.index(labels)),
                    (one.max(other), owner),
                );
            }
        }
        for ((from, label), (to, owner)) in distinct {
            let [from, to, label] = [from, to, label].map(|number| number.to_string());
            match owner {
                None => builder.arc(from, to, label),
                Some(player) => builder.arc_for(player, from, to, label),
            };
        }
        builder
            .build()
            .expect("arcs lead upwards, and no label repeats at a position")
    })
}

/// Any flavour, at a width from 2 to `width`, at times with a small bound or budget.
pub fn lift_rules(width: usize) -> impl Strategy<Value = LiftRules> {
    let budget = prop_oneof![
        4 => Just(Budget::Unlimited),
        1 => (0..4u32).prop_map(Budget::Shared),
        1 => (0..3u32, 0..3u32).prop_map(|(left, right)| Budget::PerPlayer(left, right)),
    ];
    let bound = option::weighted(0.25, 1..6usize);
    let settings = (select(&Flavor::ALL[..]), 2..=width.max(2), bound, budget);
    settings.prop_map(|(flavor, width, bound, budget)| {
        let rules = LiftRules::new(flavor).with_budget(budget).with_width(width);
        let bounded =
            |rules: LiftRules| bound.map_or(Ok(rules), |s| rules.with_max_realizations(s));
        rules
            .and_then(bounded)
            .expect("the width and the bound are positive")
    })
}

/// A position that up to `moves` moves reach from `start`. As in a sum of games, the players need
/// not alternate.
pub fn position<R: Ruleset>(
    game: R,
    start: R::Position,
    moves: usize,
) -> impl Strategy<Value = R::Position> {
    line(moves).prop_map(move |line| follow(&game, &start, &line))
}

/// A superposed start of 1 to `realizations` realizations, each a [`position`] of the classical game.
pub fn superposition<R: Ruleset>(
    game: Quantum<R>,
    start: R::Position,
    moves: usize,
    realizations: usize,
) -> impl Strategy<Value = Superposition<R::Position>> {
    vec(line(moves), 1..=realizations.max(1)).prop_map(move |lines| {
        let positions = lines.iter().map(|line| follow(game.base(), &start, line));
        game.superpose(positions)
            .expect("there is at least one line")
    })
}

fn line(moves: usize) -> impl Strategy<Value = Vec<(Player, Index)>> {
    vec((select(&Player::BOTH[..]), any::<Index>()), 0..=moves)
}

/// Plays `line`, skipping the turns of a player who has no move.
fn follow<R: Ruleset>(game: &R, start: &R::Position, line: &[(Player, Index)]) -> R::Position {
    line.iter()
        .fold(start.clone(), |position, &(player, choice)| {
            let labels: Vec<_> = game.moves(&position, player).take(MOVES_SEEN).collect();
            let label = (!labels.is_empty()).then(|| choice.get(&labels));
            let next = label.and_then(|label| game.apply(&position, player, label));
            next.unwrap_or(position)
        })
}
