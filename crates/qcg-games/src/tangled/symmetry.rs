//! The automorphisms of a board.

use std::collections::HashMap;

use super::{Action, State, Tangled};

/// Larger boards are taken to have no symmetry. It also bounds the depth of the search.
const LARGEST_BOARD: usize = 256;
/// The most vertices tried as images in one search.
const EFFORT: usize = 1 << 20;

/// A renumbering of the vertices that maps edges to edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automorphism {
    vertices: Vec<usize>,
    edges: Vec<usize>,
}

impl Automorphism {
    /// The image of an action.
    ///
    /// # Panics
    /// If the action is not on the board.
    pub fn apply(&self, action: Action) -> Action {
        match action {
            Action::Claim(vertex) => Action::Claim(self.vertices[vertex]),
            Action::Colour(edge, colour) => Action::Colour(self.edges[edge], colour),
        }
    }
}

impl Tangled {
    /// Up to `most` automorphisms that leave `state` as it is, the identity first.
    ///
    /// The search is bounded, so on a large or very regular board the list may be incomplete. It is
    /// complete on every standard board.
    pub fn automorphisms(&self, state: &State, most: usize) -> Vec<Automorphism> {
        let mut found = vec![Automorphism {
            vertices: (0..self.vertices()).collect(),
            edges: (0..self.edges().len()).collect(),
        }];
        if self.vertices() <= LARGEST_BOARD && self.fits(state) {
            let mut search = Search::new(self, state, most);
            search.extend(0, &mut found);
        }
        found.truncate(most);
        found
    }
}

struct Search<'a> {
    game: &'a Tangled,
    state: &'a State,
    index: HashMap<(usize, usize), usize>,
    /// Each vertex's neighbours, with the edge to each.
    around: Vec<Vec<(usize, usize)>>,
    /// Breadth first, so that a vertex's image is next to an image already chosen.
    order: Vec<usize>,
    image: Vec<Option<usize>>,
    used: Vec<bool>,
    effort: usize,
    most: usize,
}

impl<'a> Search<'a> {
    fn new(game: &'a Tangled, state: &'a State, most: usize) -> Self {
        let vertices = game.vertices();
        let (mut index, mut around) = (HashMap::new(), vec![Vec::new(); vertices]);
        for (edge, &(u, v)) in game.edges().iter().enumerate() {
            for (from, to) in [(u, v), (v, u)] {
                index.insert((from, to), edge);
                around[from].push((to, edge));
            }
        }
        let (mut order, mut seen) = (Vec::new(), vec![false; vertices]);
        for place in 0..vertices {
            if place == order.len() {
                order.extend(seen.iter().position(|seen| !seen));
                seen[order[place]] = true;
            }
            for &(next, _) in &around[order[place]] {
                if !std::mem::replace(&mut seen[next], true) {
                    order.push(next);
                }
            }
        }
        Search {
            game,
            state,
            index,
            around,
            order,
            image: vec![None; vertices],
            used: vec![false; vertices],
            effort: EFFORT,
            most,
        }
    }

    fn allows(&self, vertex: usize, image: usize) -> bool {
        let keeps = |&(next, edge): &(usize, usize)| {
            self.image[next].is_none_or(|next| {
                let other = self.index.get(&(image, next));
                other.is_some_and(|&other| self.state.colour(other) == self.state.colour(edge))
            })
        };
        !self.used[image]
            && self.around[vertex].len() == self.around[image].len()
            && self.state.owner(vertex) == self.state.owner(image)
            && self.around[vertex].iter().all(keeps)
    }

    fn extend(&mut self, depth: usize, found: &mut Vec<Automorphism>) {
        let Some(&vertex) = self.order.get(depth) else {
            let vertices: Vec<usize> = self.image.iter().flatten().copied().collect();
            let edge = |&(u, v): &(usize, usize)| self.index[&(vertices[u], vertices[v])];
            let edges = self.game.edges().iter().map(edge).collect();
            if vertices != found[0].vertices {
                found.push(Automorphism { vertices, edges });
            }
            return;
        };
        let mut neighbours = self.around[vertex].iter();
        let images: Vec<usize> = match neighbours.find_map(|&(next, _)| self.image[next]) {
            Some(anchor) => self.around[anchor].iter().map(|&(next, _)| next).collect(),
            None => (0..self.order.len()).collect(),
        };
        for image in images {
            if self.effort == 0 || found.len() >= self.most {
                return;
            }
            self.effort -= 1;
            if self.allows(vertex, image) {
                (self.image[vertex], self.used[image]) = (Some(image), true);
                self.extend(depth + 1, found);
                (self.image[vertex], self.used[image]) = (None, false);
            }
        }
    }
}
