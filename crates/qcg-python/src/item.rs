//! The positions and labels of a ruleset that is written in Python.
//!
//! Python's collector cannot see references that Rust holds, so a ruleset that held its own game would
//! never be freed. All the objects therefore stay in a `qcgames._ruleset.Known`, and are reached weakly.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use pyo3::{
    exceptions::PyReferenceError,
    intern,
    prelude::*,
    types::{PyDict, PyFrozenSet, PyInt, PyList, PyString, PyTuple, PyWeakrefReference},
};

use crate::control::ask_python;

#[derive(Clone)]
pub struct Weak(Arc<Py<PyWeakrefReference>>);

impl Weak {
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Weak> {
        Ok(Weak(Arc::new(PyWeakrefReference::new(object)?.unbind())))
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let freed = || PyReferenceError::new_err("the game has been freed");
        self.0.bind(py).upgrade().ok_or_else(freed)
    }
}

/// A position or a label. Equal Python objects get one number, so comparing needs no GIL.
#[derive(Clone)]
pub struct Item {
    pub number: usize,
    /// The object's hash when it was first met.
    pub first_hash: isize,
    numbering: Weak,
}

impl Item {
    pub fn object<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let objects = self.numbering.get(py)?.getattr(intern!(py, "objects"))?;
        objects.cast::<PyList>()?.get_item(self.number)
    }

    /// Whether it is made only of built-in types that cannot change.
    pub fn is_plain(&self, py: Python<'_>) -> PyResult<bool> {
        let mut parts = vec![self.object(py)?];
        while let Some(part) = parts.pop() {
            if part.is_instance_of::<PyTuple>() || part.is_instance_of::<PyFrozenSet>() {
                parts.extend(part.try_iter()?.collect::<PyResult<Vec<_>>>()?);
            } else if !(part.is_instance_of::<PyInt>()
                || part.is_instance_of::<PyString>()
                || part.is_none())
            {
                return Ok(false);
            }
        }
        Ok(true)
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
            let text =
                (self.numbering.get(py)?).call_method1(intern!(py, "text"), (self.number,))?;
            Ok(text.str()?.to_string_lossy().into_owned())
        });
        f.write_str(&text)
    }
}

/// Numbers objects in the order in which they are met, in a `qcgames._ruleset.Numbering`.
pub struct Numbering(Weak);

impl Numbering {
    pub fn new(numbering: &Bound<'_, PyAny>) -> PyResult<Numbering> {
        Weak::new(numbering).map(Numbering)
    }

    pub fn item(&self, object: &Bound<'_, PyAny>) -> PyResult<Item> {
        let (py, numbering) = (object.py(), self.0.get(object.py())?);
        let known = numbering
            .getattr(intern!(py, "known"))?
            .cast_into::<PyDict>()?;
        let found = match known.get_item(object)? {
            Some(found) => found,
            None => {
                let objects = numbering
                    .getattr(intern!(py, "objects"))?
                    .cast_into::<PyList>()?;
                objects.append(object)?;
                let fresh = (objects.len() - 1, object.hash()?);
                // Another thread may have come first, while a `__hash__` ran.
                known.call_method1(intern!(py, "setdefault"), (object, fresh))?
            }
        };
        let (number, first_hash) = found.extract()?;
        let numbering = self.0.clone();
        Ok(Item {
            number,
            first_hash,
            numbering,
        })
    }

    pub fn items(&self, objects: &[Bound<'_, PyAny>]) -> PyResult<Vec<Item>> {
        objects.iter().map(|it| self.item(it)).collect()
    }
}
