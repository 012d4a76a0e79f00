//! The connected parts of a state, in a form that equivalent parts tend to share.
//!
//! Negating one vertex's couplings only negates its spin, so signs are chosen that turn a spanning
//! tree green. The numbering follows the shape of the graph. That is not a full canonical form:
//! it only makes the adjudicator's cache hit more often.

use qcg_games::tangled::{Colour, State, Tangled};
use smallvec::SmallVec;

use super::influence::Influence;
use crate::{Model, Moments};

type List<T> = SmallVec<[T; 16]>;

/// A coupling between two places in a cluster.
pub(super) type Bond = (u16, u16, i8);

/// The green and purple edges of a state.
pub(super) struct Couplings {
    around: List<SmallVec<[(u16, i8); 6]>>,
    /// A hash of each vertex's surroundings.
    shapes: List<u32>,
}

pub(super) struct Cluster {
    /// The vertex at each place, and the sign given to its spin.
    pub(super) members: List<(usize, i8)>,
    /// The couplings after the change of signs, in order.
    pub(super) bonds: SmallVec<[Bond; 32]>,
}

impl Couplings {
    pub(super) fn new(game: &Tangled, state: &State) -> Couplings {
        let mut around: List<SmallVec<_>> = (0..game.vertices()).map(|_| SmallVec::new()).collect();
        for (edge, &(u, v)) in game.edges().iter().enumerate() {
            if let coupling @ (-1 | 1) = state.colour(edge).map_or(0, Colour::coupling) {
                around[u].push((v as u16, coupling));
                around[v].push((u as u16, coupling));
            }
        }
        let mut shapes: List<u32> = around.iter().map(|row| row.len() as u32).collect();
        for _ in 0..2 {
            let mix = |x: u32| (x ^ x >> 15).wrapping_mul(0x9e37_79b1).rotate_left(13);
            let add =
                |sum: u32, next: &(u16, i8)| sum.wrapping_add(mix(shapes[usize::from(next.0)]));
            let rows = around.iter().zip(&shapes);
            shapes = rows.map(|(row, &own)| row.iter().fold(own, add)).collect();
        }
        for row in &mut around {
            row.sort_unstable_by_key(|&(next, _)| (shapes[usize::from(next)], next));
        }
        Couplings { around, shapes }
    }

    /// The cluster that holds `vertex`. It is the same from each of its members.
    pub(super) fn cluster(&self, vertex: usize) -> Cluster {
        let members = self.walk(vertex).0.into_iter().map(|member| member.0);
        let root = members.min_by_key(|&each| (self.shapes[each], each));
        let (members, places) = self.walk(root.unwrap_or(vertex));
        let mut bonds = SmallVec::<[Bond; 32]>::new();
        for (place, &(member, sign)) in (0..).zip(&members) {
            let first = bonds.len();
            for &(next, coupling) in &self.around[member] {
                let other = places[usize::from(next)];
                if place < other {
                    bonds.push((
                        place,
                        other,
                        coupling * sign * members[usize::from(other)].1,
                    ));
                }
            }
            bonds[first..].sort_unstable();
        }
        Cluster { members, bonds }
    }

    /// The members breadth first, and the place of each vertex among them.
    fn walk(&self, root: usize) -> (List<(usize, i8)>, List<u16>) {
        let mut places = List::from_elem(u16::MAX, self.around.len());
        let (mut members, mut done) = (List::from_elem((root, 1), 1), 0);
        places[root] = 0;
        while let Some(&(member, sign)) = members.get(done) {
            for &(next, coupling) in &self.around[member] {
                if places[usize::from(next)] == u16::MAX {
                    places[usize::from(next)] = members.len() as u16;
                    members.push((next.into(), -coupling * sign));
                }
            }
            done += 1;
        }
        (members, places)
    }
}

impl Cluster {
    pub(super) fn model(&self) -> Model {
        let bonds = self.bonds.iter();
        let couplings = bonds.map(|&(u, v, j)| (u.into(), v.into(), j.into()));
        Model::new(self.members.len(), couplings).expect("bonds join distinct members")
    }

    /// The influence of the member at `place`, from the moments of [`model`](Self::model).
    pub(super) fn influence(&self, place: usize, moments: &Moments) -> Influence {
        let (size, own) = (self.members.len(), self.members[place].1);
        let others = (0..size).filter(|&other| other != place);
        let signs = others.map(|other| (other, own * self.members[other].1));
        if let Some(counts) = &moments.counts {
            let terms = signs.map(|(v, sign)| i128::from(sign) * counts.pairs[place * size + v]);
            return Influence::Counted(terms.sum(), counts.total);
        }
        let terms = signs.map(|(v, sign)| f64::from(sign) * moments.correlation(place, v));
        Influence::Real(terms.sum(), moments.error())
    }
}
