//! GraphML. Of the data, only an edge's `weight` and a node's name have a meaning here.

use std::collections::HashSet;

use qcg_core::Meter;
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{GraphFile, GraphReader, ReadError, dot::MAX_NESTING, graph::Builder, text};

pub(super) fn begins(text: &str) -> bool {
    let first = text::content(text).next().map_or("", |(_, line)| line);
    let starts = ["<?xml", "<graphml", "<!--", "<!DOCTYPE"];
    starts.iter().any(|start| text::opens(first, start))
}

pub(super) fn read(
    text: &str,
    reader: GraphReader,
    meter: &Meter,
) -> Result<Vec<GraphFile>, ReadError> {
    let mut xml = Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    let mut parser = Parser {
        reader,
        meter,
        line: 1,
        open: Vec::new(),
        weight_keys: HashSet::new(),
        name_key: None,
        usual_weight: 1.0,
        graph: Builder::new(reader, meter),
        usually_directed: false,
        directed: None,
        weight: None,
        content: String::new(),
        all: Vec::new(),
    };
    let mut counted = 0;
    loop {
        let place = (xml.buffer_position() as usize).clamp(counted, text.len());
        let passed = text.as_bytes()[counted..place].iter();
        parser.line += passed.filter(|&&byte| byte == b'\n').count();
        meter.tick(1 + (place - counted) / 16)?;
        counted = place;
        let malformed = |error| ReadError::at(parser.line, format_args!("malformed XML: {error}"));
        match xml.read_event().map_err(malformed)? {
            Event::Start(tag) => parser.start(&tag)?,
            Event::End(_) => parser.end()?,
            Event::Text(text) => parser.text(&text),
            Event::CData(text) => parser.text(&text),
            Event::GeneralRef(name) => {
                let written = format!("&{};", &*name);
                parser.text(unescape(&written).as_deref().unwrap_or(&written));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    match parser.open.last() {
        Some(&(_, line)) => Err(ReadError::at(line, "this element is never closed")),
        None if parser.all.is_empty() => Err(ReadError::no_graph()),
        None => Ok(parser.all),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    WeightKey,
    Graph,
    Node(usize),
    Edge([usize; 2]),
    /// An edge's weight, or a key's default for it.
    Weight,
    /// A node's name, or yEd's label on it.
    Label(usize),
    /// Anything that has no meaning here, with all that it holds.
    Other,
}

struct Parser<'m> {
    reader: GraphReader,
    meter: &'m Meter,
    line: usize,
    /// The elements that have not ended, each with its line.
    open: Vec<(Element, usize)>,
    weight_keys: HashSet<String>,
    /// The key of the nodes' `name`, or else of their `label`.
    name_key: Option<String>,
    usual_weight: f64,
    graph: Builder<'static, 'm>,
    usually_directed: bool,
    /// What the graph's edges have been so far.
    directed: Option<bool>,
    weight: Option<f64>,
    content: String,
    all: Vec<GraphFile>,
}

impl Parser<'_> {
    fn attribute(&self, tag: &BytesStart<'_>, name: &str) -> Result<Option<String>, ReadError> {
        let malformed = |error| ReadError::at(self.line, format_args!("malformed XML: {error}"));
        let found = tag
            .try_get_attribute(name)
            .map_err(|error| malformed(error.into()))?;
        let value = found.map(|it| it.normalized_value(XmlVersion::Implicit1_0));
        Ok(value.transpose().map_err(malformed)?.map(String::from))
    }

    fn vertex(&mut self, tag: &BytesStart<'_>, name: &str) -> Result<usize, ReadError> {
        let id = self.attribute(tag, name)?.filter(|id| !id.is_empty());
        let missing = || ReadError::at(self.line, format_args!("the element has no `{name}`"));
        self.graph.vertex(self.line, id.ok_or_else(missing)?.into())
    }

    /// An attribute that has one of two values.
    fn choice(
        &self,
        tag: &BytesStart<'_>,
        name: &str,
        [no, yes]: [&str; 2],
    ) -> Result<Option<bool>, ReadError> {
        let read = |value: String| match value.trim() {
            own if own.eq_ignore_ascii_case(no) || own == "0" => Ok(false),
            own if own.eq_ignore_ascii_case(yes) || own == "1" => Ok(true),
            own => Err(ReadError::expected(
                self.line,
                &format!("`{no}` or `{yes}`"),
                own,
            )),
        };
        self.attribute(tag, name)?.map(read).transpose()
    }

    fn start(&mut self, tag: &BytesStart<'_>) -> Result<(), ReadError> {
        use Element::{Edge, Graph, Label, Node, Other, Root, Weight, WeightKey};
        let line = self.line;
        ReadError::bound(line, self.open.len(), "nested elements", MAX_NESTING)?;
        let refuse = |cause| Err(ReadError::at(line, cause));
        let name = tag.local_name().into_inner();
        let element = match (self.open.last().map(|&(parent, _)| parent), name) {
            (None, "graphml") => Root,
            (None, _) => return Err(ReadError::expected(line, "the element `graphml`", name)),
            (Some(Root), "key") => self.key(tag)?,
            (Some(Root), "graph") => {
                let default = self.choice(tag, "edgedefault", ["undirected", "directed"])?;
                self.usually_directed = default.or(self.reader.directed).unwrap_or(false);
                Graph
            }
            (Some(Node(_) | Edge(_)), "graph") => {
                return refuse("a graph inside another is not read; flatten it first");
            }
            (Some(Graph), "node") => Node(self.vertex(tag, "id")?),
            (Some(Graph), "edge") => {
                let own = self.choice(tag, "directed", ["false", "true"])?;
                let directed = own.unwrap_or(self.usually_directed);
                let mixes = self.directed.replace(directed) == Some(!directed);
                if mixes && self.reader.directed != Some(false) {
                    return refuse("the file mixes edges and arcs");
                } else if !directed && self.reader.directed == Some(true) {
                    return refuse(
                        "the edge is undirected; write `edgedefault=\"directed\"` for directions",
                    );
                }
                Edge([self.vertex(tag, "source")?, self.vertex(tag, "target")?])
            }
            (Some(Graph), "hyperedge" | "locator") => {
                return refuse("hyperedges and graphs in other files are not read");
            }
            (Some(Root | Graph), _)
                if !matches!(name, "data" | "desc") && tag.name().prefix().is_none() =>
            {
                let wanted = "an element of GraphML in its place";
                return Err(ReadError::expected(line, wanted, name));
            }
            (Some(WeightKey), "default") => Weight,
            (Some(Edge(_)), "data") => match self.attribute(tag, "key")? {
                Some(key) if self.weight_keys.contains(&key) || key == "weight" => Weight,
                _ => Other,
            },
            (Some(Node(vertex)), "data") => match self.attribute(tag, "key")? {
                key @ Some(_) if key == self.name_key => Label(vertex),
                _ => Other,
            },
            (_, "NodeLabel") if self.name_key.is_none() => match self.open.get(2) {
                Some(&(Node(vertex), _)) => Label(vertex),
                _ => Other,
            },
            // yEd calls every graph directed, however it is drawn.
            (_, "Arrows") => {
                let [tail, head] = ["source", "target"].map(|end| self.attribute(tag, end));
                let heads = [tail?, head?].map(|end| end.is_some_and(|end| end != "none"));
                if heads != [false, self.usually_directed] {
                    let doubt = "the arrows draw an edge in another way than it is written";
                    self.reader.doubt_direction(line, doubt)?;
                }
                Other
            }
            _ => Other,
        };
        self.open.push((element, line));
        Ok(())
    }

    fn key(&mut self, tag: &BytesStart<'_>) -> Result<Element, ReadError> {
        let id = self.attribute(tag, "id")?.unwrap_or_default();
        let name = self.attribute(tag, "attr.name")?;
        let owner = self.attribute(tag, "for")?;
        let name = name.as_ref().unwrap_or(&id).to_ascii_lowercase();
        match (owner.as_deref().unwrap_or("all"), &*name) {
            ("edge" | "all", "weight") => {
                self.weight_keys.insert(id);
                return Ok(Element::WeightKey);
            }
            ("node" | "all", "name") => self.name_key = Some(id),
            ("node" | "all", "label") if self.name_key.is_none() => self.name_key = Some(id),
            _ => {}
        }
        Ok(Element::Other)
    }

    fn text(&mut self, text: &str) {
        if matches!(
            self.open.last(),
            Some((Element::Weight | Element::Label(_), _))
        ) {
            self.content += text;
        }
    }

    fn end(&mut self) -> Result<(), ReadError> {
        let Some((element, line)) = self.open.pop() else {
            return Ok(());
        };
        match element {
            Element::Weight => {
                let content = std::mem::take(&mut self.content);
                let word = Some(text::trim(&content)).filter(|word| !word.is_empty());
                self.weight = word.map(|word| self.graph.weight(line, word)).transpose()?;
            }
            Element::Label(vertex) => {
                let content = std::mem::take(&mut self.content);
                self.graph.label(
                    vertex,
                    &Vec::from_iter(content.split_whitespace()).join(" "),
                )?;
            }
            Element::WeightKey => {
                self.usual_weight = self.weight.take().unwrap_or(self.usual_weight)
            }
            Element::Edge(ends) => {
                let weight = self.weight.take().unwrap_or(self.usual_weight);
                self.graph.edge(line, ends, weight)?;
            }
            Element::Graph => {
                let whole =
                    std::mem::replace(&mut self.graph, Builder::new(self.reader, self.meter));
                let directed = self.directed.take().unwrap_or(self.usually_directed);
                text::push(&mut self.all, whole.finish(directed)?, self.meter)?;
            }
            _ => {}
        }
        Ok(())
    }
}
