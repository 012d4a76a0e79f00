//! The winner's strategy against classical and quantum moves.

use qcg_core::{Limit, Limits, Meter};
use qcg_games::geography::{Geography, Position};

use super::{adjacency::Adjacency, blossom::Matching};

/// The winner of Undirected Geography in flavour D at width 2, from a classical start.
///
/// The hero takes whichever side wins, and only ever moves classically. He keeps the unvisited
/// vertices in *classes*: the realizations are all the ways of leaving one vertex of each class
/// unvisited. So he needs memory linear in the graph however many realizations there are, and a
/// reply costs at most two searches of the graph.
///
/// ```
/// use qcg_games::{Geography, petgraph::graph::UnGraph};
/// use qcg_solve::matching::Hero;
///
/// let edges = [(0, 1), (0, 2), (1, 3), (1, 4), (2, 3), (2, 4)];
/// let game = Geography::new(&UnGraph::<(), ()>::from_edges(edges), 0)?;
/// let mut hero = Hero::new(&game, &game.start())?;
/// assert_eq!(hero.opening(), None); // the first player loses
/// hero.reply(&[1, 2])?;
/// assert_eq!(hero.live_labels(), [1, 2]); // each is unvisited in one realization
/// hero.reply(&[2])?;
/// assert!(hero.live_labels().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hero {
    board: Adjacency,
    /// Over one realization, whose unvisited vertices *stand for* their classes. All realizations
    /// have the same maximum matchings, class for class, so one is enough.
    matching: Matching,
    /// The vertex that stands for the class of each.
    leader: Vec<u32>,
    /// The members of each class, as a ring.
    ring: Vec<u32>,
    opening: Option<usize>,
}

/// Why the hero cannot play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeroError {
    /// The graph is directed.
    #[error("the hero plays only on undirected graphs")]
    Directed,
    /// A move had no label, or more than two.
    #[error("the hero answers moves of 1 or 2 labels, but this one has {0}")]
    Width(usize),
    /// A quantum move named one vertex twice.
    #[error("the move names vertex {0} twice")]
    RepeatedLabel(usize),
    /// A label is legal in no realization.
    #[error("the token can move to vertex {0} in no realization")]
    DeadLabel(usize),
    /// The graph does not fit in memory.
    #[error(transparent)]
    Limit(#[from] Limit),
}

impl Hero {
    /// The winner of `position`. If that is the player to move, he makes his
    /// [`opening`](Self::opening) at once, so the next move is always the opponent's.
    pub fn new(game: &Geography, position: &Position) -> Result<Hero, HeroError> {
        if game.is_directed() {
            return Err(HeroError::Directed);
        }
        let meter = Meter::new(&Limits::new());
        let board = Adjacency::new(game, position, &meter)?;
        let matching = Matching::new(&board, &meter)?;
        Ok(Hero::on(board, matching))
    }

    pub(super) fn on(board: Adjacency, matching: Matching) -> Hero {
        let singletons: Vec<u32> = (0..board.vertices() as u32).collect();
        let mut moves = board.row(board.token).iter().copied();
        let opening = moves.find(|&to| matching.is_outer(to));
        let mut hero = Hero {
            board,
            matching,
            leader: singletons.clone(),
            ring: singletons,
            opening: opening.map(|to| to as usize),
        };
        if let Some(to) = opening {
            hero.matching.expose(to);
            hero.move_to(to);
        }
        hero
    }

    /// The hero's first move if he moves first, and `None` if the opponent does.
    pub fn opening(&self) -> Option<usize> {
        self.opening
    }

    /// The vertex that holds the token, which is the same in every realization.
    pub fn token(&self) -> usize {
        self.board.token as usize
    }

    /// The vertices that the opponent may name, in increasing order. With none, he has lost.
    pub fn live_labels(&self) -> Vec<usize> {
        let row = self.board.row(self.board.token).iter();
        row.filter(|&&to| self.matching.is_present(self.class(to)))
            .map(|&to| to as usize)
            .collect()
    }

    /// Answers the opponent's move, given as its one or two labels, and returns the vertex that the
    /// hero moves to. A refused move changes nothing.
    pub fn reply(&mut self, labels: &[usize]) -> Result<usize, HeroError> {
        let (a, b) = match *labels {
            [a] => (a, a),
            [a, b] if a == b => return Err(HeroError::RepeatedLabel(a)),
            [a, b] => (a, b),
            _ => return Err(HeroError::Width(labels.len())),
        };
        let live = self.live_labels();
        if let Some(&dead) = labels.iter().find(|label| !live.contains(label)) {
            return Err(HeroError::DeadLabel(dead));
        }
        let (a, b) = (a as u32, b as u32);
        let (first, second) = (self.class(a), self.class(b));
        let collapsed = first != second && (self.collapse(first, b) || self.collapse(second, a));
        if !collapsed {
            let mate = self.matching.remove(first);
            self.move_to(mate);
            self.merge(first, second);
        }
        Ok(self.token())
    }

    /// The opponent may have moved into `class` or to `rival`. Plays a partner of `class` that is
    /// illegal after `rival`, if any maximum matching offers one.
    fn collapse(&mut self, class: u32, rival: u32) -> bool {
        let mate = self.matching.remove(class);
        let mut choice = self.member_closed_to(mate, rival);
        if choice.is_none() {
            let grew = self.matching.pass(&self.board);
            debug_assert!(!grew, "every maximum matching covers the opponent's move");
            let row = self.board.row(class).iter();
            choice = row
                .filter(|&&partner| self.matching.is_outer(partner))
                .find_map(|&partner| self.member_closed_to(partner, rival));
        }
        match choice {
            Some(vertex) => {
                self.matching.expose(self.class(vertex));
                self.move_to(vertex);
            }
            None => self.matching.join(class, mate),
        }
        choice.is_some()
    }

    /// A member of `class` to which the token cannot go after a move to `rival`.
    fn member_closed_to(&self, class: u32, rival: u32) -> Option<u32> {
        if class == self.class(rival) {
            return Some(class);
        }
        let next = |&member: &u32| Some(self.ring[member as usize]).filter(|&next| next != class);
        std::iter::successors(Some(class), next)
            .find(|member| self.board.row(rival).binary_search(member).is_err())
    }

    fn move_to(&mut self, vertex: u32) {
        self.matching.remove(self.class(vertex));
        self.board.token = vertex;
    }

    /// Adds the class `gone` to the class `kept`.
    fn merge(&mut self, gone: u32, kept: u32) {
        if gone == kept {
            return;
        }
        let mut member = gone;
        while self.leader[member as usize] == gone {
            self.leader[member as usize] = kept;
            member = self.ring[member as usize];
        }
        self.ring.swap(gone as usize, kept as usize);
    }

    fn class(&self, vertex: u32) -> u32 {
        self.leader[vertex as usize]
    }
}
