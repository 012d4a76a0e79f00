//! The graph of one position, copied out of its game.

use qcg_core::{Limit, Meter, hints::TokenGraph};

/// About what the board and its matching need for each vertex.
const BYTES_PER_VERTEX: usize = 64;

/// The token, and each vertex's unvisited neighbours in the game's own order.
#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    pub(super) token: u32,
    starts: Vec<usize>,
    ends: Vec<u32>,
}

impl Adjacency {
    pub(super) fn new<P>(
        graph: &dyn TokenGraph<P>,
        position: &P,
        meter: &Meter,
    ) -> Result<Adjacency, Limit> {
        let vertices = graph.vertices();
        if vertices >= u32::MAX as usize {
            return Err(Limit::Size);
        }
        meter.reserve(vertices.saturating_mul(BYTES_PER_VERTEX))?;
        let (mut starts, mut ends) = (Vec::with_capacity(vertices + 1), Vec::new());
        let mut row = Vec::new();
        starts.push(0);
        for vertex in 0..vertices {
            row.clear();
            graph.unvisited_neighbours(position, vertex, &mut row);
            ends.extend(row.iter().map(|&to| to as u32));
            starts.push(ends.len());
            meter.tick(1 + row.len() / 16)?;
        }
        Ok(Adjacency {
            token: graph.token(position) as u32,
            starts,
            ends,
        })
    }

    pub(super) fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn row(&self, vertex: u32) -> &[u32] {
        &self.ends[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }

    /// Which vertices the token can still reach. It has visited its own.
    pub(super) fn reachable(&self) -> Vec<bool> {
        let mut seen = vec![false; self.vertices()];
        let mut pending = vec![self.token];
        while let Some(vertex) = pending.pop() {
            for &next in self.row(vertex) {
                if !std::mem::replace(&mut seen[next as usize], true) {
                    pending.push(next);
                }
            }
        }
        seen
    }
}
