//! The picture of each game's positions.

use std::fmt::Display;

use qcg_core::Player;
use qcg_games::{
    Atropos, AvoidTrue, BigraphNodeKayles, BooleanNim, BrusselsSprouts, Cell, Cnf, Domineering,
    Explicit, Geography, Hackenbush, Heaps, Hex, MaxCut, Nim, NodeKayles, Qbf, QuantumLevel, Snort,
    Subtraction, hackenbush::Colour, subtraction_matrix::SubtractionMatrix,
};

use super::{
    Depict, Edge, Formula, Graph, MOST_LINKS, MOST_PARTS, Mark, Picture, Shape, Spot, Tiling,
};
use crate::output::brief;

const LONGEST_NOTE: usize = 200;
const GONE: Spot = Spot::new(Mark::Gone, "x");

/// `shape` is `None` if the position is too large.
fn picture(position: &dyn Display, shape: Option<Shape>, note: &dyn Display) -> Picture {
    let (shape, note) = shape.map_or((Shape::TooLarge, position), |shape| (shape, note));
    Picture {
        shape,
        note: brief(note, LONGEST_NOTE),
    }
}

fn words(text: &dyn Display) -> Picture {
    picture(text, Some(Shape::Words), text)
}

fn heaps(heaps: &Heaps) -> Picture {
    let sizes = Some(heaps.sizes()).filter(|sizes| sizes.len() <= MOST_PARTS);
    picture(heaps, sizes.map(|sizes| Shape::Heaps(sizes.to_vec())), &"")
}

fn cells(
    tiling: Tiling,
    rows: usize,
    columns: usize,
    spot: &dyn Fn(Cell) -> Spot,
) -> Option<Shape> {
    let row = |row| {
        (0..columns as u32)
            .map(|column| spot(Cell::new(row, column)))
            .collect()
    };
    (rows.max(1) * columns.max(1) <= MOST_PARTS)
        .then(|| Shape::Cells(tiling, (0..rows as u32).map(row).collect()))
}

impl Graph {
    /// The shape with these vertices and edges, unless they are too many.
    fn with(
        self,
        vertices: usize,
        spot: &dyn Fn(usize) -> Spot,
        edges: &mut dyn Iterator<Item = Edge>,
    ) -> Option<Shape> {
        if vertices > MOST_PARTS {
            return None;
        }
        let edges = edges
            .filter(|edge| self.directed || self.played_on_edges || edge.ends.0 <= edge.ends.1);
        let edges = Vec::from_iter(edges.take(MOST_LINKS + 1));
        let vertices = (0..vertices)
            .map(|vertex| (vertex.into(), spot(vertex)))
            .collect();
        (edges.len() <= MOST_LINKS).then_some(Shape::Graph(Graph {
            vertices,
            edges,
            ..self
        }))
    }

    fn adjacent<I: Iterator<Item = usize>>(
        self,
        vertices: usize,
        spot: &dyn Fn(usize) -> Spot,
        neighbours: impl Fn(usize) -> I,
    ) -> Option<Shape> {
        let edge = |ends| Edge {
            ends,
            mark: Mark::Plain,
            label: String::new(),
        };
        let ends = (0..vertices).flat_map(|from| neighbours(from).map(move |to| (from, to)));
        self.with(vertices, spot, &mut ends.map(edge))
    }
}

fn formula(
    position: &dyn Display,
    cnf: Option<&Cnf>,
    value: &dyn Fn(usize) -> Option<bool>,
) -> Picture {
    let cnf = cnf.filter(|cnf| {
        cnf.variables() + cnf.clauses().len() <= MOST_PARTS
            && cnf.clauses().map(<[i32]>::len).sum::<usize>() <= MOST_LINKS
    });
    let shape = cnf.map(|cnf| {
        Shape::Formula(Formula {
            variables: (1..=cnf.variables())
                .map(|variable| (variable.into(), value(variable)))
                .collect(),
            clauses: cnf.clauses().map(<[i32]>::to_vec).collect(),
        })
    });
    picture(position, shape, position)
}

impl Depict for Nim {
    fn picture(&self, position: &Heaps) -> Picture {
        heaps(position)
    }
}

impl Depict for Subtraction {
    fn picture(&self, position: &Heaps) -> Picture {
        heaps(position)
    }
}

impl Depict for BooleanNim {
    fn picture(&self, position: &Self::Position) -> Picture {
        heaps(&self.sizes(position))
    }
}

impl Depict for SubtractionMatrix {
    fn picture(&self, &stones: &usize) -> Picture {
        heaps(&vec![stones as u64].into())
    }
}

impl Depict for Domineering {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |cell| {
            if position.is_free(cell) {
                Spot::FREE
            } else {
                Spot::new(Mark::Gone, "#")
            }
        };
        picture(
            position,
            cells(Tiling::Squares, self.rows(), self.columns(), &spot),
            &"",
        )
    }
}

impl Depict for Hex {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |cell| Spot::owned(position.stone(cell));
        let note = position
            .connected()
            .map(|player| format!("{player} has joined"));
        picture(
            position,
            cells(Tiling::Hexagons, self.rows(), self.columns(), &spot),
            &note.unwrap_or_default(),
        )
    }
}

impl Depict for Atropos {
    fn picture(&self, position: &Self::Position) -> Picture {
        const SPOTS: [Spot; 3] = [
            Spot::new(Mark::Blue, "0"),
            Spot::new(Mark::Red, "1"),
            Spot::new(Mark::Green, "2"),
        ];
        let sum = self.size() as u32 + 2;
        let row = |x0: u32| {
            let circles = (0..=sum - x0).map(|x1| [x0, x1, sum - x0 - x1]);
            let spot = |circle| {
                position
                    .colour_at(circle)
                    .map_or(Spot::FREE, |colour| SPOTS[colour as usize])
            };
            circles
                .filter(|circle| !circle.contains(&sum))
                .map(spot)
                .collect()
        };
        let fits = (self.size() + 3).pow(2) <= 2 * MOST_PARTS;
        let shape = fits.then(|| Shape::Cells(Tiling::Triangle, (0..sum).rev().map(row).collect()));
        let note = position
            .last()
            .map(|[x0, x1, x2]| format!("next to {x0},{x1},{x2}"));
        picture(position, shape, &note.unwrap_or_default())
    }
}

impl Depict for NodeKayles {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |vertex| {
            if position.remaining().contains(vertex) {
                Spot::FREE
            } else {
                GONE
            }
        };
        picture(
            position,
            Graph::default().adjacent(self.vertices(), &spot, |vertex| self.neighbours(vertex)),
            &"",
        )
    }
}

impl Depict for BigraphNodeKayles {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |vertex| match (
            position.remaining().contains(vertex),
            self.left().contains(vertex),
        ) {
            (false, _) => GONE,
            (true, is_left) => {
                Spot::owned(Some(if is_left { Player::Left } else { Player::Right }))
            }
        };
        picture(
            position,
            Graph::default().adjacent(self.vertices(), &spot, |vertex| self.neighbours(vertex)),
            &"",
        )
    }
}

impl Depict for Snort {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |vertex| {
            Spot::owned(
                Player::BOTH
                    .into_iter()
                    .find(|&player| position.tokens(player).contains(vertex)),
            )
        };
        picture(
            position,
            Graph::default().adjacent(self.vertices(), &spot, |vertex| self.neighbours(vertex)),
            &"",
        )
    }
}

impl Depict for Geography {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |vertex| match position.visited().contains(vertex) {
            _ if vertex == position.token() => Spot::new(Mark::Gold, "@"),
            true => GONE,
            false => Spot::FREE,
        };
        let graph = Graph {
            directed: self.is_directed(),
            ..Graph::default()
        };
        picture(
            position,
            graph.adjacent(self.vertices(), &spot, |vertex| {
                self.neighbours(position, vertex)
            }),
            &"",
        )
    }
}

impl Depict for MaxCut {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |vertex| {
            [Spot::new(Mark::Plain, "0"), Spot::new(Mark::Green, "1")]
                [usize::from(position.side(vertex))]
        };
        let mut edges = (0..self.vertices()).flat_map(|from| {
            self.neighbours(from).map(move |(to, weight)| Edge {
                ends: (from, to),
                mark: if position.side(from) == position.side(to) {
                    Mark::Plain
                } else {
                    Mark::Gold
                },
                label: weight.to_string(),
            })
        });
        let shape = Graph::default().with(self.vertices(), &spot, &mut edges);
        picture(
            position,
            shape,
            &format_args!("cut weight {}", self.weight(position)),
        )
    }
}

impl Depict for Hackenbush {
    fn picture(&self, position: &Self::Position) -> Picture {
        let spot = |vertex| {
            if vertex == 0 {
                Spot::new(Mark::Gold, "ground")
            } else {
                Spot::FREE
            }
        };
        let mut edges = self
            .edges()
            .enumerate()
            .map(|(place, (from, to, colour))| Edge {
                ends: (from, to),
                mark: match colour {
                    _ if !position.standing().contains(place) => Mark::Gone,
                    Colour::Blue => Mark::Blue,
                    Colour::Red => Mark::Red,
                    _ => Mark::Green,
                },
                label: format!("{place} {colour}"),
            });
        let graph = Graph {
            played_on_edges: true,
            ..Graph::default()
        };
        picture(
            position,
            graph.with(self.vertices(), &spot, &mut edges),
            &"",
        )
    }
}

impl Depict for AvoidTrue {
    fn picture(&self, position: &Self::Position) -> Picture {
        let value = |variable| position.is_true(variable).then_some(true);
        formula(position, Some(self.formula()), &value)
    }
}

impl Depict for Qbf {
    fn picture(&self, position: &Self::Position) -> Picture {
        let cnf = self.formulas().nth(position.formula());
        formula(position, cnf, &|variable| position.value(variable))
    }
}

impl Depict for QuantumLevel {
    fn picture(&self, position: &Self::Position) -> Picture {
        let cnf = self.formulas().nth(position.formula());
        formula(position, cnf, &|variable| position.value(variable))
    }
}

impl Depict for BrusselsSprouts {
    fn picture(&self, position: &Self::Position) -> Picture {
        words(position)
    }
}

impl Depict for Explicit {
    fn picture(&self, position: &Self::Position) -> Picture {
        words(position)
    }
}
