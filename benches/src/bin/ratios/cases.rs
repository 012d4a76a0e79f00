//! The rows of each table.

use serde_json::{Value, json};

/// What a row is timed against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    /// The literal search, and an older command.
    Literal,
    /// Only an older command: the literal search cannot finish.
    Large,
    /// The same game without its hint.
    Hints,
    /// One thread.
    Threads,
}

pub struct Case {
    pub table: Table,
    pub name: String,
    /// The input of `qcg batch`.
    pub lines: Vec<Value>,
    /// Whether the nimber or canonical form is asked for.
    pub valued: bool,
    /// The seconds of an independent literal search, which stand in where ours is slower.
    pub reference: Option<f64>,
    /// Whether some run of it takes about half a minute or more.
    pub slow: bool,
}

impl Case {
    fn reference(self, seconds: f64) -> Case {
        let reference = Some(seconds);
        Case { reference, ..self }
    }

    fn slow(self) -> Case {
        Case { slow: true, ..self }
    }

    /// Whether it is a user's game, which the command does not have.
    pub fn is_own(&self) -> bool {
        let game = self.lines[0]["game"].as_str();
        self.table == Table::Hints || game.is_some_and(|name| name.starts_with("own-"))
    }
}

/// The name of a position, and its instance.
struct Work(String, Value);

impl Work {
    fn with(mut self, field: &str, value: impl Into<Value>) -> Work {
        self.1[field] = value.into();
        self.0 += &format!(", {field} {}", self.1[field]).replace('"', "");
        self
    }

    fn hint(self, name: &str) -> Work {
        Work(format!("{}, {name}", self.0), self.1)
    }

    fn case(self, table: Table, question: &str, valued: bool) -> Case {
        Case {
            table,
            name: format!("{question} of {}", self.0),
            lines: vec![self.1],
            valued,
            reference: None,
            slow: false,
        }
    }

    fn outcome(self, table: Table) -> Case {
        self.case(table, "outcome", false)
    }

    fn nimber(self, table: Table) -> Case {
        self.case(table, "nimber", true)
    }

    fn form(self, table: Table) -> Case {
        self.case(table, "canonical form", true)
    }
}

/// An instance of the game with this title. That of a user's game begins with "a user's".
fn work(title: &str, size: String, mut fields: Value) -> Work {
    let game = title.replace("a user's", "own").replace(' ', "-");
    fields["game"] = game.to_lowercase().into();
    Work(format!("{title}{size}"), fields)
}

fn heaps(title: &str, heaps: &[u64]) -> Work {
    let size = format!(" {heaps:?}").replace('[', "(").replace(']', ")");
    work(title, size, json!({ "heaps": heaps }))
}

fn nim(sizes: &[u64]) -> Work {
    heaps("Nim", sizes)
}

fn on_path(title: &str, vertices: u32) -> Work {
    let edges = Vec::from_iter((1..vertices).map(|to| [to - 1, to]));
    let fields = json!({"vertices": vertices, "edges": edges});
    work(title, format!(", path of {vertices}"), fields)
}

fn board(title: &str, rows: u32, columns: u32) -> Work {
    let fields = json!({"rows": rows, "columns": columns});
    work(title, format!(" {rows}×{columns}"), fields)
}

/// Vertex v points to v + 1, 2v + 3 and 3v + 7.
fn geography(vertices: u32) -> Work {
    let arcs = (0..vertices)
        .flat_map(|from| [from + 1, 2 * from + 3, 3 * from + 7].map(|to| [from, to % vertices]));
    let edges = Vec::from_iter(arcs.filter(|arc| arc[0] != arc[1]));
    let fields = json!({"directed": true, "start": 0, "vertices": vertices, "edges": edges});
    work("Geography", format!(", {vertices} vertices"), fields)
}

/// Each variable v shares a clause with v + 1 and v + 3.
fn avoid_true(variables: u32) -> Work {
    let clauses = (0..variables).map(|first| [0, 1, 3].map(|step| (first + step) % variables + 1));
    let fields = json!({"variables": variables, "clauses": Vec::from_iter(clauses)});
    work("Avoid True", format!(", {variables} variables"), fields)
}

/// Three stalks with red on blue, and two with blue on red.
fn stalks() -> Work {
    let edges = (0..5).flat_map(|stalk| {
        let [low, high] = if stalk < 3 {
            ["blue", "red"]
        } else {
            ["red", "blue"]
        };
        [
            (0, 2 * stalk + 1, low),
            (2 * stalk + 1, 2 * stalk + 2, high),
        ]
    });
    let fields = json!({"vertices": 11, "edges": Vec::from_iter(edges)});
    work("Hackenbush", ", five stalks".into(), fields)
}

fn toads(each: u32, blanks: u32) -> Work {
    let size = format!(" and Frogs, {each} each, {blanks} blanks");
    work(
        "a user's Toads",
        size,
        json!({"each": each, "blanks": blanks}),
    )
}

fn tiny() -> Case {
    let line = |line: usize| {
        let flavor = ["A", "B", "C", "C'", "D"][line % 5];
        json!({"game": "nim", "heaps": [line % 4, line / 4 % 3], "flavor": flavor})
    };
    Case {
        name: "100,000 tiny instances".into(),
        lines: (0..100_000).map(line).collect(),
        ..nim(&[]).nimber(Table::Literal)
    }
}

pub fn all() -> Vec<Case> {
    use Table::{Hints, Large, Literal, Threads};
    vec![
        nim(&[7, 7]).nimber(Literal).reference(19.0),
        nim(&[7, 7]).with("flavor", "A").nimber(Literal),
        nim(&[7, 7]).with("flavor", "B").nimber(Literal),
        nim(&[5, 5]).with("width", 3).nimber(Literal),
        nim(&[7, 6])
            .with("flavor", "C")
            .nimber(Literal)
            .reference(4.6),
        nim(&[7, 6]).with("flavor", "C'").nimber(Literal),
        nim(&[7, 7]).with("max_realizations", 6).nimber(Literal),
        board("Domineering", 5, 4).outcome(Literal).reference(1.1),
        board("Hex", 4, 3).outcome(Literal).reference(5.5),
        on_path("Snort", 15).outcome(Literal).reference(8.3),
        on_path("Node Kayles", 14).nimber(Literal).reference(9.0),
        geography(17).nimber(Literal),
        avoid_true(10).nimber(Literal),
        tiny(),
        board("Domineering", 2, 7).form(Literal).slow(),
        on_path("Snort", 9).form(Literal).slow(),
        stalks().form(Literal),
        heaps("a user's Nim", &[7, 7])
            .nimber(Literal)
            .reference(19.0),
        board("a user's Clobber", 2, 4).form(Literal),
        board("a user's Clobber", 4, 4).outcome(Literal),
        board("a user's NoGo", 3, 4).outcome(Literal),
        toads(3, 7).outcome(Literal),
        nim(&[16, 16]).nimber(Large).slow(),
        nim(&[18, 18]).nimber(Large).slow(),
        nim(&[20, 20]).nimber(Large).slow(),
        nim(&[22, 22]).nimber(Large).slow(),
        nim(&[6, 6, 6]).nimber(Large),
        nim(&[8, 8]).with("flavor", "C").nimber(Large),
        nim(&[8, 8]).with("flavor", "C'").nimber(Large),
        heaps("a user's Wythoff", &[13, 13]).nimber(Large),
        board("a user's Clobber", 2, 9).outcome(Large),
        board("a user's NoGo", 2, 7).outcome(Large),
        on_path("Node Kayles", 18).nimber(Large),
        geography(25).nimber(Large),
        board("Domineering", 6, 6).outcome(Large).slow(),
        board("Hex", 4, 4).outcome(Large).slow(),
        board("a user's Chomp", 5, 5)
            .hint("Placement")
            .nimber(Hints),
        board("a user's Clobber", 4, 4)
            .hint("Symmetry")
            .outcome(Hints),
        board("Domineering", 5, 5)
            .hint("Symmetry alone")
            .outcome(Hints),
        nim(&[14, 14]).nimber(Threads),
        nim(&[5, 5, 5]).nimber(Threads),
        nim(&[20, 20]).outcome(Threads),
        nim(&[18, 18]).nimber(Threads).slow(),
        nim(&[4, 4, 3, 3]).nimber(Threads).slow(),
        nim(&[26, 26]).outcome(Threads).slow(),
        board("Hex", 4, 4).outcome(Threads).slow(),
    ]
}
