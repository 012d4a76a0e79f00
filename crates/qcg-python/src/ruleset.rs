//! A ruleset that is written in Python.

use std::{
    cmp::Ordering,
    collections::{BTreeSet, HashSet},
    fmt,
    hash::{Hash, Hasher},
    sync::{
        Arc, PoisonError, RwLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use pyo3::{exceptions::PyValueError, intern, prelude::*, types::PyDict};
use qcg::{
    Meter, Partizan, Picture, Player, Ruleset,
    solve::laws::{Check, LawError},
};

use crate::{
    board::Board,
    control::{Control, ask_python, caught, own_exception},
};

/// The solvers' own bound on the labels of a position. It also ends an endless generator.
const MOST_LABELS: usize = 1 << 22;

/// A position or a label. Equal Python objects get one number, so comparing needs no GIL.
#[derive(Clone)]
pub struct Item {
    number: usize,
    held: Arc<Held>,
}

struct Held {
    object: Py<PyAny>,
    /// The ruleset's method that writes it.
    write: Py<PyAny>,
}

impl Item {
    pub fn object(&self) -> &Py<PyAny> {
        &self.held.object
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Item) -> bool {
        self.number == other.number
    }
}

impl Eq for Item {}

impl PartialOrd for Item {
    fn partial_cmp(&self, other: &Item) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Item {
    fn cmp(&self, other: &Item) -> Ordering {
        self.number.cmp(&other.number)
    }
}

impl Hash for Item {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

/// The library takes this text as the game's notation.
impl fmt::Debug for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = ask_python(|py| {
            let text = self.held.write.bind(py).call1((self.object(),))?;
            Ok(text.str()?.to_string_lossy().into_owned())
        });
        f.write_str(&text)
    }
}

#[pyclass(frozen)]
struct Numbered(Item);

/// Numbers objects in the order in which they are met.
pub struct Numbering {
    known: Py<PyDict>,
    next: AtomicUsize,
    write: Py<PyAny>,
}

impl Numbering {
    fn new(write: Bound<'_, PyAny>) -> Numbering {
        Numbering {
            known: PyDict::new(write.py()).unbind(),
            next: AtomicUsize::new(0),
            write: write.unbind(),
        }
    }

    pub fn item(&self, object: &Bound<'_, PyAny>) -> PyResult<Item> {
        let known = self.known.bind(object.py());
        let found = match known.get_item(object)? {
            Some(found) => found,
            None => {
                let fresh = Numbered(Item {
                    number: self.next.fetch_add(1, Relaxed),
                    held: Arc::new(Held {
                        object: object.clone().unbind(),
                        write: self.write.clone_ref(object.py()),
                    }),
                });
                // Another thread may have come first, while a `__hash__` ran.
                known.call_method1(intern!(object.py(), "setdefault"), (object, fresh))?
            }
        };
        Ok(found.cast::<Numbered>()?.get().0.clone())
    }

    pub fn items(&self, objects: &[Bound<'_, PyAny>]) -> PyResult<Vec<Item>> {
        objects.iter().map(|it| self.item(it)).collect()
    }
}

/// The Python object. As a ruleset it passes every question on, which is what the law check needs.
pub struct Asked {
    ruleset: Py<PyAny>,
    players: [Py<PyAny>; 2],
    is_impartial: bool,
    pub positions: Numbering,
    pub labels: Numbering,
}

impl Asked {
    pub fn new(ruleset: &Bound<'_, PyAny>) -> PyResult<Asked> {
        let py = ruleset.py();
        let player = py.import("qcgames._ruleset")?.getattr("Player")?;
        Ok(Asked {
            ruleset: ruleset.clone().unbind(),
            players: [
                player.getattr("LEFT")?.unbind(),
                player.getattr("RIGHT")?.unbind(),
            ],
            is_impartial: ruleset.getattr("impartial")?.is_truthy()?,
            positions: Numbering::new(ruleset.getattr("position_text")?),
            labels: Numbering::new(ruleset.getattr("label_text")?),
        })
    }

    pub fn picture(&self, position: &Item) -> Picture {
        let picture = ask_python(|py| {
            let board = py
                .import("qcgames._ruleset")?
                .call_method1("board_of", (&self.ruleset, position.object()))?;
            Ok(board.cast::<Board>()?.get().0.clone())
        });
        picture.or_words(format_args!("{position:?}"))
    }

    fn listed(&self, py: Python<'_>, position: &Item, player: Player) -> PyResult<Vec<Item>> {
        let arguments = (position.object(), &self.players[player.index()]);
        let listed = (self.ruleset.bind(py)).call_method1(intern!(py, "moves"), arguments)?;
        let listed = listed.try_iter()?.take(MOST_LABELS + 1);
        let listed = listed.collect::<PyResult<Vec<_>>>()?;
        if listed.len() > MOST_LABELS {
            let text = format!("{position:?} has more than {MOST_LABELS} moves");
            return Err(own_exception(py, "SizeLimitError", (text, 0, 0.0)));
        }
        self.labels.items(&listed)
    }

    fn after(
        &self,
        py: Python<'_>,
        position: &Item,
        player: Player,
        label: &Item,
    ) -> PyResult<Option<Item>> {
        let arguments = (
            position.object(),
            &self.players[player.index()],
            label.object(),
        );
        let next = (self.ruleset.bind(py)).call_method1(intern!(py, "apply"), arguments)?;
        (!next.is_none())
            .then(|| self.positions.item(&next))
            .transpose()
    }

    /// Each label that is listed and accepted, once, with its result.
    fn options(&self, py: Python<'_>, position: &Item, player: Player) -> PyResult<Options> {
        let (mut seen, mut listed) = (HashSet::new(), Vec::new());
        for label in self.listed(py, position, player)? {
            if seen.insert(label.number)
                && let Some(next) = self.after(py, position, player, &label)?
            {
                listed.push((label, next));
            }
        }
        let mut by_label = Vec::from_iter(0..listed.len());
        by_label.sort_unstable_by_key(|&place| listed[place].0.number);
        Ok(Options { listed, by_label })
    }
}

impl Ruleset for Asked {
    type Kind = Partizan;
    type Position = Item;
    type Move = Item;

    fn moves(&self, position: &Item, player: Player) -> impl Iterator<Item = Item> {
        ask_python(|py| self.listed(py, position, player)).into_iter()
    }

    fn apply(&self, position: &Item, player: Player, label: &Item) -> Option<Item> {
        ask_python(|py| self.after(py, position, player, label))
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}

/// What one player can do in one position.
struct Options {
    listed: Vec<(Item, Item)>,
    /// The places in `listed`, in the order of their labels.
    by_label: Vec<usize>,
}

/// The same ruleset with its answers kept, so that Python hears of each position once.
pub struct Remembered {
    pub asked: Asked,
    /// By the position's number, and then by the player. It is never locked while Python runs.
    options: RwLock<Vec<[Option<Arc<Options>>; 2]>>,
}

impl Remembered {
    pub fn new(asked: Asked) -> Remembered {
        let options = RwLock::default();
        Remembered { asked, options }
    }

    /// Fails if text could not tell apart two of the labels in `positions`.
    pub fn check_label_texts(&self, positions: &mut dyn Iterator<Item = &Item>) -> qcg::Result<()> {
        let moves = |position| Player::BOTH.map(|player| self.moves(position, player));
        let mut texts = HashSet::new();
        for label in BTreeSet::from_iter(positions.flat_map(moves).flatten()) {
            let text = format!("{label:?}");
            if !texts.insert(String::from_iter(text.split_whitespace())) {
                let fault =
                    format!("two labels are written {text:?}: give each its own label_text");
                return Err(qcg::Error::other(fault));
            }
        }
        Ok(())
    }

    fn options(&self, position: &Item, player: Player) -> Arc<Options> {
        let player = if self.asked.is_impartial {
            Player::Left
        } else {
            player
        };
        let known = self.options.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(Some(options)) = known.get(position.number).map(|it| &it[player.index()]) {
            return Arc::clone(options);
        }
        drop(known);
        let options = Arc::new(ask_python(|py| self.asked.options(py, position, player)));
        let mut known = self.options.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() <= position.number {
            known.resize(position.number + 1, [None, None]);
        }
        Arc::clone(known[position.number][player.index()].get_or_insert(options))
    }
}

impl Ruleset for Remembered {
    type Kind = Partizan;
    type Position = Item;
    type Move = Item;

    fn moves(&self, position: &Item, player: Player) -> impl Iterator<Item = Item> {
        let options = self.options(position, player);
        (0..options.listed.len()).map(move |place| options.listed[place].0.clone())
    }

    fn apply(&self, position: &Item, player: Player, label: &Item) -> Option<Item> {
        let Options { listed, by_label } = &*self.options(position, player);
        let found = by_label.binary_search_by(|&place| listed[place].0.cmp(label));
        Some(listed[by_label[found.ok()?]].1.clone())
    }

    fn successors(
        &self,
        position: &Item,
        player: Player,
        meter: &Meter,
    ) -> impl Iterator<Item = (Item, Item)> {
        let options = self.options(position, player);
        (0..options.listed.len())
            .take_while(|_| meter.tick(1).is_ok())
            .map(move |place| options.listed[place].clone())
    }

    fn is_impartial(&self) -> bool {
        self.asked.is_impartial
    }
}

/// The positions checked, and the games on which the engines were compared.
#[pyfunction]
pub fn check_laws(
    ruleset: &Bound<'_, PyAny>,
    starts: Vec<Bound<'_, PyAny>>,
    positions: usize,
    longest_game: usize,
    seed: u64,
    control: &Control,
) -> PyResult<(usize, usize)> {
    let (py, asked) = (ruleset.py(), Asked::new(ruleset)?);
    let starts = asked.positions.items(&starts)?;
    let check = Check::new()
        .positions(positions)
        .longest_game(longest_game)
        .seed(seed);
    match control.run(py, |_| Ok(check.run(&asked, starts)))? {
        Ok(report) => Ok((report.positions(), report.comparisons())),
        Err(LawError::Broken(violation)) => {
            let found = Vec::from_iter(violation.positions().iter().map(Item::object));
            let law = format!("{:?}", violation.law());
            Err(own_exception(
                py,
                "LawError",
                (caught(|| violation.to_string())?, law, found),
            ))
        }
        Err(other) => Err(PyValueError::new_err(other.to_string())),
    }
}
