//! The DOT language of Graphviz. Of the attributes, only an edge's `weight` has a meaning here.

use std::{borrow::Cow, collections::HashMap};

use qcg_core::Meter;

use super::{
    GraphFile, GraphReader, ReadError,
    dot_tokens::{Lexer, Token},
    graph::Builder,
    text,
};

/// The most subgraphs that DOT may nest.
pub(super) const MAX_NESTING: usize = 64;

/// Whether the text opens as a graph does: `[strict] graph|digraph [NAME] {`.
pub(super) fn begins(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    let mut tokens = std::iter::from_fn(|| Some(lexer.next().ok()?.0)).peekable();
    tokens.next_if_eq(&Token::Mark("strict"));
    let kind = tokens.next();
    let opens = matches!(kind, Some(Token::Mark("graph" | "digraph")));
    tokens.next_if(|token| matches!(token, Token::Id(_)));
    // These are more likely damaged DOT than edge lists.
    let damaged = kind == Some(Token::Mark("digraph"))
        || text::trim(text).starts_with("/*")
        || opens && text::trim(text).ends_with('}');
    opens && tokens.next() == Some(Token::Mark("{")) || damaged
}

pub(super) fn read(
    text: &str,
    reader: GraphReader,
    meter: &Meter,
) -> Result<Vec<GraphFile>, ReadError> {
    let mut lexer = Lexer::new(text);
    let (token, line) = lexer.next()?;
    let mut tokens = Tokens { lexer, token, line };
    let mut graphs = Vec::new();
    while tokens.token != Token::End {
        let strict = tokens.eat("strict")?;
        let (line, directed) = (tokens.line, tokens.eat("digraph")?);
        if !directed && !tokens.eat("graph")? {
            return Err(tokens.expected("`graph` or `digraph`"));
        }
        if !directed && reader.directed == Some(true) {
            let cause = "the graph is undirected; write `digraph` and `->` for directions";
            return Err(ReadError::at(line, cause));
        }
        tokens.optional_id()?;
        let mut parser = Parser {
            tokens: &mut tokens,
            graph: Builder::new(reader, meter),
            meter,
            directed,
            scopes: vec![Scope::default()],
            named_scopes: HashMap::new(),
            reader,
        };
        if strict {
            parser.graph.merge_repeats();
        }
        parser.body(0, 1.0, 0)?;
        text::push(&mut graphs, parser.graph.finish(directed)?, meter)?;
        tokens.eat(";")?;
    }
    Ok(graphs)
}

/// The lexer, one token ahead.
struct Tokens<'t> {
    lexer: Lexer<'t>,
    token: Token<'t>,
    line: usize,
}

impl<'t> Tokens<'t> {
    fn advance(&mut self) -> Result<Token<'t>, ReadError> {
        let (token, line) = self.lexer.next()?;
        self.line = line;
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn eat(&mut self, mark: &'static str) -> Result<bool, ReadError> {
        let found = self.token == Token::Mark(mark);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn optional_id(&mut self) -> Result<Option<Cow<'t, str>>, ReadError> {
        let Token::Id(id) = &mut self.token else {
            return Ok(None);
        };
        let id = std::mem::take(id);
        self.advance()?;
        Ok(Some(id))
    }

    fn id(&mut self, wanted: &str) -> Result<Cow<'t, str>, ReadError> {
        self.optional_id()?.ok_or_else(|| self.expected(wanted))
    }

    fn expected(&self, wanted: &str) -> ReadError {
        let found = match &self.token {
            Token::Id(id) => id,
            Token::Mark(mark) => *mark,
            Token::End => "",
        };
        ReadError::expected(self.line, wanted, found)
    }
}

/// The graph or a subgraph. A named subgraph may be opened again, and then carries on.
#[derive(Default)]
struct Scope {
    /// Its vertices, perhaps with repeats. The graph itself keeps none.
    members: Vec<usize>,
    /// Set by `edge [weight=…]`.
    weight: Option<f64>,
}

/// One side of an edge operator.
enum Operand {
    Vertex(usize),
    List(Vec<usize>),
    Subgraph(usize),
}

struct Parser<'p, 't, 'm> {
    tokens: &'p mut Tokens<'t>,
    graph: Builder<'t, 'm>,
    meter: &'m Meter,
    directed: bool,
    scopes: Vec<Scope>,
    /// By parent and name.
    named_scopes: HashMap<(usize, Cow<'t, str>), usize>,
    reader: GraphReader,
}

impl<'t> Parser<'_, 't, '_> {
    /// `{ statements }`. An edge has the weight `inherited` unless something here says otherwise.
    fn body(&mut self, scope: usize, inherited: f64, depth: usize) -> Result<(), ReadError> {
        let opened = self.tokens.line;
        ReadError::bound(opened, depth, "nested subgraphs", MAX_NESTING)?;
        if !self.tokens.eat("{")? {
            return Err(self.tokens.expected("`{`"));
        }
        let mut operands = Vec::new();
        loop {
            self.meter.tick(1)?;
            match self.tokens.token {
                Token::End => return Err(ReadError::at(opened, "this `{` is never closed")),
                Token::Mark("}") => return self.tokens.advance().map(drop),
                Token::Mark(";") => drop(self.tokens.advance()?),
                Token::Mark(kind @ ("graph" | "node" | "edge")) => {
                    self.tokens.advance()?;
                    if self.tokens.token != Token::Mark("[") {
                        return Err(self.tokens.expected(&format!("`[` after `{kind}`")));
                    }
                    if let Some(weight) = self.attributes(kind == "edge")? {
                        self.scopes[scope].weight = Some(weight);
                    }
                }
                _ => {
                    let weight = self.scopes[scope].weight.unwrap_or(inherited);
                    self.statement(scope, weight, depth, &mut operands)?;
                }
            }
        }
    }

    /// `name = value`, or a chain of operands with its attributes.
    fn statement(
        &mut self,
        scope: usize,
        weight: f64,
        depth: usize,
        operands: &mut Vec<Operand>,
    ) -> Result<(), ReadError> {
        let line = self.tokens.line;
        let mut name = self.tokens.optional_id()?;
        if name.is_some() && self.tokens.eat("=")? {
            return self.tokens.id("a value").map(drop);
        }
        let (own, other) = if self.directed {
            ("->", "--")
        } else {
            ("--", "->")
        };
        operands.clear();
        loop {
            let operand = match name {
                Some(name) => self.vertices(name, scope)?,
                None => self.subgraph(scope, weight, depth)?,
            };
            text::push(operands, operand, self.meter)?;
            if self.tokens.token == Token::Mark(other) {
                let kind = if self.directed { "digraph" } else { "graph" };
                return Err(self.tokens.expected(&format!("`{own}` in a `{kind}`")));
            }
            if !self.tokens.eat(own)? {
                break;
            }
            name = self.tokens.optional_id()?;
        }
        let own = self.attributes(operands.len() > 1)?;
        for pair in operands.windows(2) {
            self.join(line, &pair[0], &pair[1], own.unwrap_or(weight))?;
            self.graph.mark_weights(own.is_some())?;
        }
        Ok(())
    }

    /// `a`, `a:port:n` or `a, b, c`, after the first name.
    fn vertices(&mut self, mut name: Cow<'t, str>, scope: usize) -> Result<Operand, ReadError> {
        let mut list = Vec::new();
        loop {
            let vertex = self.graph.vertex(self.tokens.line, name)?;
            if scope != 0 {
                text::push(&mut self.scopes[scope].members, vertex, self.meter)?;
            }
            for _ in 0..2 {
                if self.tokens.eat(":")? {
                    self.tokens.id("a port")?;
                }
            }
            let more = self.tokens.eat(",")?;
            if !more && list.is_empty() {
                return Ok(Operand::Vertex(vertex));
            }
            text::push(&mut list, vertex, self.meter)?;
            if !more {
                return Ok(Operand::List(list));
            }
            name = self.tokens.id("a vertex")?;
        }
    }

    fn subgraph(&mut self, parent: usize, weight: f64, depth: usize) -> Result<Operand, ReadError> {
        let name = match self.tokens.eat("subgraph")? {
            true => self.tokens.optional_id()?,
            false if self.tokens.token == Token::Mark("{") => None,
            false => return Err(self.tokens.expected("a vertex or a subgraph")),
        };
        let fresh = self.scopes.len();
        let known = name.map(|name| *self.named_scopes.entry((parent, name)).or_insert(fresh));
        let scope = known.unwrap_or(fresh);
        if scope == fresh {
            text::push(&mut self.scopes, Scope::default(), self.meter)?;
        }
        let before = self.scopes[scope].members.len();
        self.body(scope, weight, depth + 1)?;
        if parent != 0 {
            for place in before..self.scopes[scope].members.len() {
                let vertex = self.scopes[scope].members[place];
                text::push(&mut self.scopes[parent].members, vertex, self.meter)?;
            }
        }
        Ok(Operand::Subgraph(scope))
    }

    /// Any number of `[name=value, …]`. Returns the weight, if they are an edge's and give one.
    fn attributes(&mut self, of_edge: bool) -> Result<Option<f64>, ReadError> {
        let mut weight = None;
        while self.tokens.eat("[")? {
            while !self.tokens.eat("]")? {
                self.meter.tick(1)?;
                let (line, name) = (self.tokens.line, self.tokens.id("an attribute or `]`")?);
                if !self.tokens.eat("=")? {
                    return Err(self.tokens.expected("`=`"));
                }
                let value = self.tokens.id("a value")?;
                if of_edge && name.eq_ignore_ascii_case("weight") {
                    // Graphviz writes an empty value for an edge that a default does not reach.
                    let word = Some(value.trim()).filter(|word| !word.is_empty());
                    weight = Some(self.graph.weight(line, word.unwrap_or("1"))?);
                }
                let usual = if self.directed { "forward" } else { "none" };
                if of_edge && name == "dir" && value != usual {
                    let doubt = "`dir` draws an edge in another way than it is written";
                    self.reader.doubt_direction(line, doubt)?;
                }
                let _ = self.tokens.eat(",")? || self.tokens.eat(";")?;
            }
        }
        Ok(weight)
    }

    /// Adds an edge from each vertex of `from` to each of `to`.
    fn join(
        &mut self,
        line: usize,
        from: &Operand,
        to: &Operand,
        weight: f64,
    ) -> Result<(), ReadError> {
        if from.members(&self.scopes).is_empty() || to.members(&self.scopes).is_empty() {
            return Ok(());
        }
        for operand in [from, to] {
            if let &Operand::Subgraph(scope) = operand {
                let members = &mut self.scopes[scope].members;
                self.meter.tick(members.len())?;
                members.sort_unstable();
                members.dedup();
            }
        }
        let (tails, heads) = (from.members(&self.scopes), to.members(&self.scopes));
        (self.graph).expect_edges(line, tails.len() as u128 * heads.len() as u128)?;
        for &tail in tails {
            for &head in heads {
                self.graph.edge(line, [tail, head], weight)?;
            }
        }
        Ok(())
    }
}

impl Operand {
    fn members<'s>(&'s self, scopes: &'s [Scope]) -> &'s [usize] {
        match self {
            Operand::Vertex(vertex) => std::slice::from_ref(vertex),
            Operand::List(list) => list,
            Operand::Subgraph(scope) => &scopes[*scope].members,
        }
    }
}
