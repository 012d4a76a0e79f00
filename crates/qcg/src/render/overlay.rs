//! Any number of realizations in one picture.

use std::{
    collections::{BTreeMap, HashMap},
    mem::discriminant,
};

use qcg_core::{Limit, Meter};
use qcg_games::picture::{Drawing, Edge, Graph, Mark, Part, Picture, Shape, Spot};

use super::{
    network::Layouts,
    painter::{FONT, cells, formula_vertex, heaps},
    shares::{Shares, Tally, percent},
};

/// Counts what pictures show in each place. It keeps only the first picture, so it takes little room.
#[derive(Debug, Default)]
pub(crate) struct Overlay {
    first: Option<Picture>,
    count: usize,
    are_unlike: bool,
    notes_differ: bool,
    heaps: Vec<BTreeMap<u64, usize>>,
    /// The rows of a board, or the vertices of a graph as one row.
    spots: Vec<Vec<Tally<Spot>>>,
    edges: Vec<(Part, Tally<Edge>)>,
    /// The place in `edges` of the edge with these ends that comes after so many others with them.
    places: HashMap<((usize, usize), usize), usize>,
}

fn count_in<T: PartialEq + Clone>(tally: &mut Tally<T>, seen: &T) {
    match tally.iter_mut().find(|(known, _)| known == seen) {
        Some((_, count)) => *count += 1,
        None => tally.push((seen.clone(), 1)),
    }
}

/// The item at `place`, for which `list` grows if it must.
fn entry<T: Default>(list: &mut Vec<T>, place: usize) -> &mut T {
    list.resize_with(list.len().max(place + 1), T::default);
    &mut list[place]
}

impl Overlay {
    pub(crate) fn add(&mut self, picture: Picture) {
        match picture.shape() {
            Shape::Heaps(sizes) => {
                for (heap, &size) in sizes.iter().enumerate() {
                    *entry(&mut self.heaps, heap).entry(size).or_default() += 1;
                }
            }
            Shape::Cells(board) => {
                for (place, row) in board.rows().iter().enumerate() {
                    self.add_row(place, row);
                }
            }
            Shape::Graph(graph) => self.add_graph(graph, &Part::Edge),
            Shape::Formula(formula) => {
                let literals = formula.clauses().concat();
                self.add_graph(&formula.graph(), &|place| Part::Literal(literals[place]));
            }
            _ => self.are_unlike = true,
        }
        self.count += 1;
        let Some(first) = &self.first else {
            self.first = Some(picture);
            return;
        };
        self.notes_differ |= first.note() != picture.note();
        self.are_unlike |= match (first.shape(), picture.shape()) {
            (Shape::Formula(one), Shape::Formula(other)) => one.clauses() != other.clauses(),
            (one, other) => discriminant(one) != discriminant(other),
        };
    }

    fn add_row(&mut self, place: usize, spots: &[Spot]) {
        let row = entry(&mut self.spots, place);
        for (column, spot) in spots.iter().enumerate() {
            count_in(entry(row, column), spot);
        }
    }

    fn add_graph(&mut self, graph: &Graph, part: &dyn Fn(usize) -> Part) {
        self.add_row(0, graph.vertices());
        let mut earlier = HashMap::<_, usize>::new();
        for (place, edge) in graph.edges().iter().enumerate() {
            let before = earlier.entry(edge.ends()).or_default();
            let known = *self
                .places
                .entry((edge.ends(), *before))
                .or_insert_with(|| {
                    self.edges.push((part(place), Vec::new()));
                    self.edges.len() - 1
                });
            count_in(&mut self.edges[known].1, edge);
            *before += 1;
        }
    }

    /// The overlay, unless the pictures are words or are of different kinds.
    pub(crate) fn drawing(mut self, meter: &Meter) -> Result<Option<Drawing>, Limit> {
        let Some(first) = self.first.take().filter(|_| !self.are_unlike) else {
            return Ok(None);
        };
        let note = Some(first.note()).filter(|note| !note.is_empty() && !self.notes_differ);
        let shape = match first.shape() {
            Shape::Heaps(_) => Some(self.heaps(meter)?),
            Shape::Cells(board) => {
                let mut shares = Shares::default();
                let rows = self.settle(&Part::Cell, &mut shares);
                let mut picture = Picture::cells(board.tiling(), rows);
                if board.has_borders() {
                    picture = picture.with_borders();
                }
                match picture.shape() {
                    Shape::Cells(board) => Some(cells(board, &shares, meter)?),
                    _ => None,
                }
            }
            Shape::Graph(graph) => self.graph(graph, &Part::Vertex, meter)?,
            Shape::Formula(it) => self.graph(&it.graph(), &|at| formula_vertex(it, at), meter)?,
            _ => None,
        };
        let note = note.map(|note| Drawing::caption(note, FONT));
        Ok(shape.map(|shape| Drawing::column([shape].into_iter().chain(note), 4.0)))
    }

    /// A heap that a realization lacks is empty there.
    fn heaps(&self, meter: &Meter) -> Result<Drawing, Limit> {
        let tally = |sizes: &BTreeMap<u64, usize>| {
            let lacking = self.count - sizes.values().sum::<usize>();
            let sizes = sizes.iter().map(|(&size, &count)| (size, count));
            Vec::from_iter(sizes.chain((lacking > 0).then_some((0, lacking))))
        };
        heaps(&Vec::from_iter(self.heaps.iter().map(tally)), meter)
    }

    /// The rows of spots to draw. What the realizations differ on goes into `shares`.
    fn settle(
        &mut self,
        part: &dyn Fn(usize, usize) -> Part,
        shares: &mut Shares,
    ) -> Vec<Vec<Spot>> {
        let rows = self.spots.drain(..).enumerate().map(|(place, row)| {
            let spot = |(column, tally)| shares.settle(part(place, column), tally, self.count);
            row.into_iter().enumerate().map(spot).collect()
        });
        rows.collect()
    }

    fn graph(
        &mut self,
        first: &Graph,
        part: &dyn Fn(usize) -> Part,
        meter: &Meter,
    ) -> Result<Option<Drawing>, Limit> {
        let mut shares = Shares::default();
        let spots = self.settle(&|_, vertex| part(vertex), &mut shares).concat();
        let edges = (self.edges.iter()).map(|(_, tally)| settled_edge(tally, self.count));
        let picture = match first.is_directed() {
            true => Picture::digraph(spots, edges),
            false => Picture::graph(spots, edges),
        };
        let picture = picture.with_names(|vertex| first.name(vertex).into_owned());
        let Shape::Graph(graph) = picture.shape() else {
            return Ok(None);
        };
        let edge_part = |place: usize| self.edges[place].0;
        (Layouts::default().draw(graph, part, &edge_part, &shares, meter)).map(Some)
    }
}

/// An edge in its most conspicuous form, with the share of the realizations that have it so.
fn settled_edge(tally: &Tally<Edge>, all: usize) -> Edge {
    let weight = |(edge, count): &&(Edge, usize)| {
        (
            edge.mark() != Mark::Gone,
            edge.mark() != Mark::Plain,
            *count,
        )
    };
    let (edge, count) = tally.iter().max_by_key(weight).expect("it was seen");
    match (*count == all, edge.label()) {
        (true, _) => edge.clone(),
        (false, "") => edge.clone().labelled(percent(*count, all)),
        (false, label) => (edge.clone()).labelled(format!("{label} · {}", percent(*count, all))),
    }
}
