//! The rules of Tangled.

use std::collections::HashSet;

use super::{Action, Colour, Seat, State};
use crate::GraphInput;
use crate::pieces::graph::edges_once;

/// Why a board, a state or an action of Tangled was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TangledError {
    /// The board has more than [`Tangled::MAX_VERTICES`] vertices.
    #[error("a board of {0} vertices is too large: the limit is {max}", max = Tangled::MAX_VERTICES)]
    TooLarge(usize),
    /// The number of players is out of range.
    #[error(
        "{players} players cannot play on {vertices} vertices: there are from 2 to {max} players, and each needs a vertex",
        max = Tangled::MAX_PLAYERS
    )]
    Players {
        /// The number of players.
        players: usize,
        /// The size of the board.
        vertices: usize,
    },
    /// A vertex is not on the board.
    #[error("vertex {vertex} is out of range: there are {vertices} vertices, counted from 0")]
    NoSuchVertex {
        /// The vertex named.
        vertex: usize,
        /// The size of the board.
        vertices: usize,
    },
    /// No edge has this index.
    #[error("there is no edge number {0}")]
    NoSuchEdge(usize),
    /// No action has this number.
    #[error("action {number} is out of range: there are {actions} actions, counted from 0")]
    NoSuchAction {
        /// The number given.
        number: usize,
        /// The number of actions on the board.
        actions: usize,
    },
    /// An edge joins a vertex to itself.
    #[error("edge {0}-{0} is a loop")]
    Loop(usize),
    /// Two edges have the same ends.
    #[error("edge {0}-{1} is listed twice")]
    RepeatedEdge(usize, usize),
    /// A state does not have one entry for each vertex and each edge.
    #[error(
        "the state has {found} entries, but {vertices} vertices and {edges} edges need {}",
        vertices + edges
    )]
    WrongLength {
        /// The number of entries.
        found: usize,
        /// The board's vertices.
        vertices: usize,
        /// The board's edges.
        edges: usize,
    },
    /// An entry of a state is out of range.
    #[error("entry {index} of the state is {entry}, but it must be from 0 to {most}")]
    BadEntry {
        /// Its place, from 0.
        index: usize,
        /// Its value.
        entry: u8,
        /// The largest value allowed there.
        most: u8,
    },
    /// A player would own two vertices.
    #[error("{0} may own only one vertex")]
    SecondVertex(Seat),
    /// A state gives a vertex to a player who has had no turn.
    #[error("the state is impossible: {0} owns a vertex but has not moved yet")]
    OutOfTurn(Seat),
    /// A state can be reached only by ignoring the forced claim.
    #[error("the state is impossible: {0} would have had to claim a vertex by now")]
    MissedClaim(Seat),
    /// The player must claim a vertex on this turn.
    #[error("{0} must claim a vertex now")]
    MustClaim(Seat),
    /// The vertex has an owner.
    #[error("vertex {0} is already claimed")]
    Claimed(usize),
    /// The edge with these ends has a colour.
    #[error("edge {0}-{1} is already coloured")]
    Coloured(usize, usize),
    /// No move is left.
    #[error("the game is over")]
    Over,
}

/// Tangled on one graph.
///
/// The players move in turn. A move colours an edge or, once for each player, claims a free vertex.
/// A player with no vertex must claim one when fewer edges are uncoloured than there are players.
/// The game ends when every edge has a colour and every player a vertex.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tangled {
    vertices: usize,
    edges: Vec<(usize, usize)>,
    players: u8,
}

impl Tangled {
    /// The most vertices on a board.
    pub const MAX_VERTICES: usize = 4096;
    /// The most players.
    pub(super) const MAX_PLAYERS: usize = u8::MAX as usize;

    /// The game for two on a simple graph. The order of `edges` is their order in a state.
    pub fn new(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, TangledError> {
        if vertices > Self::MAX_VERTICES {
            return Err(TangledError::TooLarge(vertices));
        }
        let mut seen = HashSet::new();
        let checked = |(u, v): (usize, usize)| match u.max(v) {
            vertex if vertex >= vertices => Err(TangledError::NoSuchVertex { vertex, vertices }),
            _ if u == v => Err(TangledError::Loop(u)),
            high if !seen.insert((u.min(v), high)) => Err(TangledError::RepeatedEdge(u, v)),
            _ => Ok((u, v)),
        };
        let game = Tangled {
            vertices,
            edges: edges.into_iter().map(checked).collect::<Result<_, _>>()?,
            players: 2,
        };
        game.with_players(2)
    }

    /// The game for two on a `petgraph` graph, with the edges in the graph's order.
    pub fn from_graph(graph: impl GraphInput) -> Result<Self, TangledError> {
        let ends = edges_once(graph, |_| ()).map(|(u, v, ())| (u, v));
        Tangled::new(graph.node_count(), ends)
    }

    /// The same board for this many players.
    pub fn with_players(self, players: usize) -> Result<Self, TangledError> {
        let vertices = self.vertices;
        match u8::try_from(players) {
            Ok(players @ 2..) if usize::from(players) <= vertices => {
                Ok(Tangled { players, ..self })
            }
            _ => Err(TangledError::Players { players, vertices }),
        }
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// The ends of each edge.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// The number of players.
    pub fn players(&self) -> usize {
        self.players.into()
    }

    /// The players in the order of play.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players).map(Seat)
    }

    /// The empty board. [`Board::fixed_start`](super::Board::fixed_start) has the vertices claimed.
    pub fn start(&self) -> State {
        State {
            entries: vec![0; self.vertices + self.edges.len()],
            vertices: self.vertices,
            moves: 0,
            uncoloured: self.edges.len(),
        }
    }

    /// The state with these [entries](State::entries), if play can reach it.
    pub fn state(&self, entries: &[u8]) -> Result<State, TangledError> {
        let (vertices, edges, found) = (self.vertices, self.edges.len(), entries.len());
        if found != vertices + edges {
            return Err(TangledError::WrongLength {
                found,
                vertices,
                edges,
            });
        }
        let mut owns = vec![false; self.players()];
        for (index, &entry) in entries.iter().enumerate().filter(|(_, entry)| **entry > 0) {
            let most = if index < vertices { self.players } else { 3 };
            if entry > most {
                return Err(TangledError::BadEntry { index, entry, most });
            }
            if index < vertices && std::mem::replace(&mut owns[usize::from(entry - 1)], true) {
                return Err(TangledError::SecondVertex(Seat(entry - 1)));
            }
        }
        let moves = entries.iter().filter(|&&entry| entry > 0).count();
        if let Some(seat) = self.seats().skip(moves).find(|seat| owns[seat.index()]) {
            return Err(TangledError::OutOfTurn(seat));
        }
        // Claims in the first round keep edges uncoloured longest, so no other order need be tried.
        let mut uncoloured = edges;
        for turn in 0..moves {
            let seat = turn % self.players();
            if !owns[seat] && uncoloured < self.players() {
                return Err(TangledError::MissedClaim(Seat(seat as u8)));
            }
            uncoloured -= usize::from(turn != seat || !owns[seat]);
        }
        Ok(State {
            entries: entries.to_vec(),
            vertices,
            moves,
            uncoloured,
        })
    }

    /// Whether `state` has the shape and the players of this game.
    pub fn fits(&self, state: &State) -> bool {
        let (owners, colours) = state.entries.split_at(state.vertices);
        (owners.len(), colours.len()) == (self.vertices, self.edges.len())
            && owners.iter().all(|&owner| owner <= self.players)
    }

    /// Whether no move is left.
    pub fn is_over(&self, state: &State) -> bool {
        state.moves >= self.edges.len() + self.players()
    }

    /// The player to move, unless the game is over.
    pub fn mover(&self, state: &State) -> Option<Seat> {
        (!self.is_over(state)).then(|| Seat((state.moves % self.players()) as u8))
    }

    /// Whether the mover may claim a vertex, and whether it may colour an edge.
    fn choices(&self, state: &State) -> (bool, bool) {
        match self.mover(state) {
            None => (false, false),
            Some(seat) if state.vertex_of(seat).is_some() => (false, true),
            Some(_) => (true, state.uncoloured >= self.players()),
        }
    }

    /// The legal actions, in the order of their numbers.
    pub fn actions(&self, state: &State) -> Vec<Action> {
        let mut actions = Vec::new();
        self.push_actions(state, &mut actions);
        actions
    }

    /// Appends the legal actions to a buffer.
    pub fn push_actions(&self, state: &State, actions: &mut Vec<Action>) {
        let (claims, colours) = self.choices(state);
        for (index, &entry) in state.entries.iter().enumerate() {
            match index.checked_sub(state.vertices) {
                _ if entry > 0 => {}
                None if claims => actions.push(Action::Claim(index)),
                Some(edge) if colours => {
                    actions.extend_from_slice(&Colour::ALL.map(|each| Action::Colour(edge, each)));
                }
                _ => {}
            }
        }
    }

    /// Plays `action` for the mover, or says why it is illegal and leaves `state` alone.
    pub fn play(&self, state: &mut State, action: Action) -> Result<(), TangledError> {
        let (vertices, edges) = (self.vertices, self.edges.len());
        if !self.fits(state) {
            let found = state.entries.len();
            return Err(TangledError::WrongLength {
                found,
                vertices,
                edges,
            });
        }
        let seat = self.mover(state).ok_or(TangledError::Over)?;
        let (claims, colours) = self.choices(state);
        Err(match action {
            Action::Claim(vertex) if vertex >= vertices => {
                TangledError::NoSuchVertex { vertex, vertices }
            }
            Action::Claim(_) if !claims => TangledError::SecondVertex(seat),
            Action::Claim(vertex) if state.owner(vertex).is_some() => TangledError::Claimed(vertex),
            Action::Colour(edge, _) if edge >= edges => TangledError::NoSuchEdge(edge),
            Action::Colour(edge, _) if state.colour(edge).is_some() => {
                TangledError::Coloured(self.edges[edge].0, self.edges[edge].1)
            }
            Action::Colour(..) if !colours => TangledError::MustClaim(seat),
            _ => {
                self.play_unchecked(state, action);
                return Ok(());
            }
        })
    }

    /// Plays one of [`actions`](Self::actions). Any other action may panic or spoil the state.
    #[inline]
    pub fn play_unchecked(&self, state: &mut State, action: Action) {
        match action {
            Action::Claim(vertex) => {
                state.entries[vertex] = (state.moves % self.players()) as u8 + 1;
            }
            Action::Colour(edge, colour) => {
                state.entries[self.vertices + edge] = colour as u8;
                state.uncoloured -= 1;
            }
        }
        state.moves += 1;
    }

    /// Takes back the last action played. Any other action may panic or spoil the state.
    #[inline]
    pub fn undo_unchecked(&self, state: &mut State, action: Action) {
        match action {
            Action::Claim(vertex) => state.entries[vertex] = 0,
            Action::Colour(edge, _) => {
                state.entries[self.vertices + edge] = 0;
                state.uncoloured += 1;
            }
        }
        state.moves -= 1;
    }

    /// How many action numbers there are: one for each vertex and three for each edge.
    pub fn action_count(&self) -> usize {
        self.vertices + 3 * self.edges.len()
    }

    /// The published number: `v` claims vertex `v`, and `N + 3e + c − 1` gives edge `e` colour `c`.
    #[inline]
    pub fn number(&self, action: Action) -> usize {
        match action {
            Action::Claim(vertex) => vertex,
            Action::Colour(edge, colour) => self.vertices + 3 * edge + colour as usize - 1,
        }
    }

    /// The action with this [number](Self::number).
    pub fn action(&self, number: usize) -> Result<Action, TangledError> {
        let actions = self.action_count();
        match number.checked_sub(self.vertices) {
            _ if number >= actions => Err(TangledError::NoSuchAction { number, actions }),
            None => Ok(Action::Claim(number)),
            Some(rest) => Ok(Action::Colour(rest / 3, Colour::ALL[rest % 3])),
        }
    }
}
