//! The front door to the graph formats.

use std::{fmt, path::Path, str::FromStr};

use qcg_core::Meter;

use super::{GraphFile, ReadError, choice, graph6, named, text};

/// A way of writing a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// graph6, sparse6 or digraph6, with one graph on each line.
    Graph6,
    /// `p edge N M`, and then lines `e U V` or `a U V WEIGHT`.
    Dimacs,
    /// The language of Graphviz.
    Dot,
    /// An edge on each line, in plain text or CSV, with no line of counts.
    Edges,
    /// An edge list under the numbers of vertices and edges, as MaxCut sets are published.
    Counted,
    /// Matrix Market, sparse or dense.
    MatrixMarket,
    /// The numbers of vertices and edges, and then a line of neighbours for each vertex.
    Metis,
    /// An adjacency matrix, with or without the names of the vertices.
    Matrix,
    /// A vertex and its neighbours on each line, as `1: 2 3` or `1 2 3`.
    AdjacencyList,
    /// GraphML.
    GraphMl,
    /// Like [`Graph6`](Self::Graph6), but digraph6 may lack its `&`, as Sage writes it.
    Dig6,
    /// An edge list under a row of column names, in any words.
    Headed,
}

const NAMES: [(&str, GraphFormat); 14] = [
    ("graph6", GraphFormat::Graph6),
    ("dimacs", GraphFormat::Dimacs),
    ("dot", GraphFormat::Dot),
    ("edges", GraphFormat::Edges),
    ("counted", GraphFormat::Counted),
    ("headed", GraphFormat::Headed),
    ("mtx", GraphFormat::MatrixMarket),
    ("metis", GraphFormat::Metis),
    ("matrix", GraphFormat::Matrix),
    ("adjlist", GraphFormat::AdjacencyList),
    ("graphml", GraphFormat::GraphMl),
    ("dig6", GraphFormat::Dig6),
    ("sparse6", GraphFormat::Graph6),
    ("digraph6", GraphFormat::Graph6),
];

impl GraphFormat {
    /// The format that a file's extension settles whatever the text is, if it does.
    /// [`GraphReader::path`] knows more extensions.
    pub fn of_path(path: &Path) -> Option<GraphFormat> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "g6" | "s6" | "d6" | "graph6" | "sparse6" | "digraph6" => Some(GraphFormat::Graph6),
            "dot" | "gv" => Some(GraphFormat::Dot),
            _ => None,
        }
    }

    /// Whether a file whose first line, comments aside, is `line` holds graph6, sparse6 or
    /// digraph6. Such a file can be read a line at a time.
    pub fn begins_stream(line: &[u8]) -> bool {
        let line = str::from_utf8(line).map_or("", text::trim);
        !line.is_empty() && !text::is_comment(line) && graph6::begins(line)
    }

    /// The graph's code on a line of such a file, without any header. `None` if the line has only a
    /// header, a comment or a report of nauty's. The code is not checked.
    pub fn graph6_of(line: &[u8]) -> Option<&[u8]> {
        let body = |line| graph6::body(text::trim(line)).map(str::as_bytes);
        str::from_utf8(line).map_or(Some(line), body)
    }
}

impl fmt::Display for GraphFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = NAMES.iter().find(|(_, format)| format == self);
        f.write_str(own.map_or("", |(name, _)| name))
    }
}

/// The text names no [`GraphFormat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected graph6, dimacs, dot, edges, counted, headed, mtx, metis, matrix, adjlist, graphml or dig6"
)]
#[non_exhaustive]
pub struct ParseFormatError;

impl FromStr for GraphFormat {
    type Err = ParseFormatError;

    fn from_str(text: &str) -> Result<Self, ParseFormatError> {
        let named = NAMES.iter().find(|each| each.0.eq_ignore_ascii_case(text));
        named.map(|each| each.1).ok_or(ParseFormatError)
    }
}

/// Reads graphs in any [`GraphFormat`], which it tells from the text unless it is given one.
///
/// ```
/// use qcg_games::{Geography, io::GraphReader, petgraph::Directed};
///
/// let file = GraphReader::new().read("digraph { home -> work -> pub -> home }")?;
/// assert_eq!(file.names().collect::<Vec<_>>(), ["home", "work", "pub"]);
/// let game = Geography::new(&file.to_petgraph::<Directed>(), 0)?;
///
/// let stream = GraphReader::new().read_all("Bw\nCh\n")?;
/// assert_eq!((stream[1].vertices(), stream[1].edges().len()), (4, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphReader {
    pub(super) format: Option<GraphFormat>,
    pub(super) extension: Option<GraphFormat>,
    /// Whether the caller's game depends on direction, so that a doubt about it is an error.
    pub(crate) follows_arcs: bool,
    pub(super) directed: Option<bool>,
    pub(super) weighted: bool,
}

impl GraphReader {
    /// A reader that finds the format and the direction in the file, and ignores weights.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads only this format.
    #[must_use]
    pub fn format(mut self, format: GraphFormat) -> Self {
        self.format = Some(format);
        self
    }

    /// Lets the extension of `path` say what the format is, unless one [was given](Self::format)
    /// or the text has a banner. `.mtx`, `.graph`, `.metis`, `.mat`, `.adjlist` and `.graphml` give
    /// way to the header of another format.
    #[must_use]
    pub fn path(mut self, path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        self.extension = match extension.to_str() {
            Some("d6" | "digraph6") => Some(GraphFormat::Dig6),
            Some("mtx") => Some(GraphFormat::MatrixMarket),
            Some("graph" | "metis") => Some(GraphFormat::Metis),
            Some("mat") => Some(GraphFormat::Matrix),
            Some("adjlist") => Some(GraphFormat::AdjacencyList),
            Some("graphml") => Some(GraphFormat::GraphMl),
            _ => GraphFormat::of_path(path),
        };
        self
    }

    /// With `true`, an edge of an edge list, of DIMACS or of a named graph goes from its first
    /// vertex to its second, and undirected DOT, graph6 and sparse6 are errors. With `false`, every
    /// arc goes both ways.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = Some(directed);
        self
    }

    /// Whether to keep weights. If so, those of a repeated edge add up.
    #[must_use]
    pub fn weighted(mut self, weighted: bool) -> Self {
        self.weighted = weighted;
        self
    }

    /// Refuses a graph that leaves its directions in doubt, if they matter and were not given.
    pub(super) fn doubt_direction(self, line: usize, doubt: &str) -> Result<(), ReadError> {
        if !self.follows_arcs || self.directed.is_some() {
            return Ok(());
        }
        let advice =
            "`--directed` reads arcs as they are written, and `--directed=false` reads edges";
        Err(ReadError::at(line, format_args!("{doubt}; {advice}")))
    }

    /// Reads a file of exactly one graph.
    pub fn read(self, bytes: impl AsRef<[u8]>) -> Result<GraphFile, ReadError> {
        let all = <[GraphFile; 1]>::try_from(self.read_all(bytes)?);
        let wrong = |all: Vec<_>| format!("expected one graph, found {}", all.len());
        all.map(|[only]| only)
            .map_err(|all| ReadError::at(1, wrong(all)))
    }

    /// Reads every graph of a file. graph6, DOT, GraphML, matrices and adjacency lists can hold several.
    pub fn read_all(self, bytes: impl AsRef<[u8]>) -> Result<Vec<GraphFile>, ReadError> {
        self.read_all_within(bytes.as_ref(), &text::default_meter())
    }

    /// Like [`read_all`](Self::read_all), within the limits of `meter`.
    pub fn read_all_within(self, bytes: &[u8], meter: &Meter) -> Result<Vec<GraphFile>, ReadError> {
        choice::read(&text::of_file(bytes, meter)?, self, meter)
    }

    /// Makes the graph `path:N`, `cycle:N`, `grid:RxC`, `complete:N`, `petersen` or `hypercube:D`.
    /// `P5`, `C5`, `K5` and `Q3` are short forms.
    ///
    /// A grid is numbered row by row. The Petersen graph has the outer cycle 0 to 4, and joins each
    /// `v` of them to `v + 5`. A hypercube's vertices are joined if they differ in one bit.
    pub fn named(self, name: &str) -> Result<GraphFile, ReadError> {
        self.named_within(name, &text::default_meter())
    }

    /// Like [`named`](Self::named), within the limits of `meter`.
    pub fn named_within(self, name: &str, meter: &Meter) -> Result<GraphFile, ReadError> {
        named::read(name, self, meter)
    }
}
