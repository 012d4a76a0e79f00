//! The top of a game tree, or of a winning strategy.
//!
//! ```
//! use qcg::{Game, Limits, Meter, Session, games::{Heaps, Nim}, tree::Reach};
//!
//! let game = Game::new(Nim, Heaps::from([2, 2]));
//! let tree = Session::new().tree(&game, Reach::strategy())?;
//! assert_eq!(tree.nodes()[0].children().len(), 1);
//!
//! let meter = Meter::new(&Limits::new());
//! assert!(tree.picture(8, &meter)?.svg(&meter)?.contains("How Left wins"));
//! # Ok::<(), qcg::Error>(())
//! ```

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use qcg_core::{Limit, Limits, Meter, Player};
use qcg_solve::Query;

use crate::{ErrorKind, Game, Move, Result, Session, render};

/// Which moves a tree follows, and how far.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    is_strategy: bool,
    first: Option<Player>,
    depth: usize,
    nodes: usize,
    patience: Option<Duration>,
    search_time: Option<Duration>,
}

impl Reach {
    /// Every move of both players, up to 200 positions. Once one position reaches a limit, the
    /// rest are listed with no winner.
    pub fn all_moves() -> Reach {
        Reach {
            is_strategy: false,
            first: None,
            depth: usize::MAX,
            nodes: 200,
            patience: None,
            search_time: None,
        }
    }

    /// One winning move of the winner against every move of the loser, up to 200 positions. A
    /// limit is an error.
    pub fn strategy() -> Reach {
        Reach {
            is_strategy: true,
            ..Reach::all_moves()
        }
    }

    /// Lets `player` move first, whoever is on turn.
    #[must_use]
    pub fn first(mut self, player: Player) -> Reach {
        self.first = Some(player);
        self
    }

    /// Stops after this many moves.
    #[must_use]
    pub fn depth(mut self, moves: usize) -> Reach {
        self.depth = moves;
        self
    }

    /// Stops at this many positions. The root is always there.
    #[must_use]
    pub fn nodes(mut self, most: usize) -> Reach {
        self.nodes = most;
        self
    }

    /// Gives the search of each position this long, in place of the session's time limit.
    #[must_use]
    pub fn patience(mut self, time: Duration) -> Reach {
        self.patience = Some(time);
        self
    }

    /// Gives all the searches together this long, in place of the session's time limit. Make it
    /// shorter than that limit, so that there is time to list the positions that are left unsolved.
    #[must_use]
    pub fn search_time(mut self, time: Duration) -> Reach {
        self.search_time = Some(time);
        self
    }
}

/// A game tree or a strategy, grown level by level.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    is_strategy: bool,
    is_full: bool,
}

/// One position of a [`Tree`].
#[derive(Clone, Debug)]
pub struct Node {
    game: Game,
    mover: Player,
    winner: Option<Player>,
    depth: usize,
    children: Vec<(Move, usize)>,
    same_as: Option<usize>,
    is_cut: bool,
}

impl Session {
    /// Grows a tree from `root`, and solves its positions in one kept search.
    pub fn tree(&mut self, root: &Game, reach: Reach) -> Result<Tree> {
        let (meter, first) = (&self.meter(), reach.first.unwrap_or(root.turn()));
        let searches = Meter::new(
            &(reach.search_time.into_iter()).fold(self.call_limits().clone(), Limits::time),
        );
        let limits = || (reach.patience.into_iter()).fold(searches.remaining(), Limits::time);
        let mut tree = Tree {
            nodes: Vec::new(),
            is_strategy: reach.is_strategy,
            is_full: false,
        };
        let (mut queue, mut seen) = (VecDeque::from([(root.clone(), first, 0)]), HashMap::new());
        // Once one position has proved too hard, the others are not tried.
        let mut is_solving = true;
        while let Some((game, mover, depth)) = queue.pop_front() {
            let place = tree.nodes.len();
            let earliest = *(seen.entry((game.position(meter)?.clone(), mover))).or_insert(place);
            let mut node = Node {
                game: game.clone(),
                mover,
                winner: None,
                depth,
                children: Vec::new(),
                same_as: None,
                is_cut: false,
            };
            if earliest != place {
                let original = &tree.nodes[earliest];
                let has_moves = original.is_cut || !original.children.is_empty();
                (node.winner, node.same_as) = (original.winner, has_moves.then_some(earliest));
                tree.nodes.push(node);
                continue;
            }
            let mut moves = None;
            if is_solving {
                match self.solve_within(&game, Query::new().winning_move(), &Meter::new(&limits()))
                {
                    Ok(answer) if answer.queries().is_some() => {
                        return Err(ErrorKind::InexactEngine.into());
                    }
                    Ok(answer) => {
                        node.winner = Some(answer.outcome().winner(mover));
                        moves = (reach.is_strategy && node.winner == Some(mover))
                            .then(|| answer.winning_moves(mover).to_vec());
                    }
                    Err(error) if error.limit().is_some() && !reach.is_strategy => {
                        is_solving = false;
                        if error.limit() == Some(Limit::Memory) {
                            // Listing the rest of the tree needs room.
                            self.forget();
                        }
                    }
                    Err(error) => return Err(error),
                }
            }
            let taken = place + 1 + queue.len();
            let room = match depth < reach.depth {
                true => reach.nodes.saturating_sub(taken),
                false => 0,
            };
            let moves = moves.map_or_else(|| game.moves_within(mover, room + 1, meter), Ok)?;
            node.is_cut = moves.len() > room;
            tree.is_full |= node.is_cut && depth < reach.depth;
            for (child, chosen) in (taken..).zip(moves.into_iter().take(room)) {
                let mut next = game.clone();
                next.play_within(mover, &chosen, meter)?;
                node.children.push((chosen, child));
                queue.push_back((next, mover.opponent(), depth + 1));
            }
            tree.nodes.push(node);
        }
        Ok(tree)
    }
}

impl Tree {
    /// The positions, level by level. The root is first.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Whether moves were left out because the tree had as many positions as it may.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// The tree with pictures of up to `boards` realizations of each position, ready to be written
    /// as SVG or DOT.
    pub fn picture(&self, boards: usize, meter: &Meter) -> Result<render::Tree> {
        let drawn = |node: &Node| -> Result<render::Node> {
            let boards = node.game.boards_within(boards, meter)?;
            Ok(render::Node::new(boards, node.game.to_string(), node.mover)
                .winner(node.winner)
                .cut(node.is_cut)
                .same_as(node.same_as))
        };
        let root = &self.nodes[0];
        let names = Player::BOTH.map(|player| root.game.player_name(player));
        let subject = match root.winner {
            Some(winner) if self.is_strategy => format!("How {} wins", names[winner.index()]),
            _ => "Game tree".to_owned(),
        };
        let title = format!("{subject}: {}", root.game.describe());
        let mut picture = render::Tree::new(title, names, drawn(root)?);
        for (parent, node) in self.nodes.iter().enumerate() {
            for (chosen, child) in &node.children {
                picture.add(parent, chosen, drawn(&self.nodes[*child])?);
            }
        }
        Ok(picture)
    }
}

impl Node {
    /// The position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who is to move.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// Who wins, or `None` if a limit was reached.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// The number of moves from the root.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Each move, with the place in [`Tree::nodes`] of the position that it leads to.
    pub fn children(&self) -> &[(Move, usize)] {
        &self.children
    }

    /// The place of an earlier node with the same position and mover, where its moves are.
    pub fn same_as(&self) -> Option<usize> {
        self.same_as
    }

    /// Whether some of its moves are left out.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }
}
