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
    numbering: Weak,
}

impl Item {
    pub fn object<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Numbering::open(&self.numbering, py)?.object(self)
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

/// A `qcgames._ruleset.Numbering`, which numbers objects in the order in which they are met.
pub struct Numbering<'py> {
    source: Weak,
    objects: Bound<'py, PyList>,
    numbers: Bound<'py, PyDict>,
}

impl<'py> Numbering<'py> {
    pub fn open(source: &Weak, py: Python<'py>) -> PyResult<Self> {
        let numbering = source.get(py)?;
        Ok(Numbering {
            source: source.clone(),
            objects: numbering.getattr(intern!(py, "objects"))?.cast_into()?,
            numbers: numbering.getattr(intern!(py, "numbers"))?.cast_into()?,
        })
    }

    pub fn object(&self, item: &Item) -> PyResult<Bound<'py, PyAny>> {
        self.objects.get_item(item.number)
    }

    pub fn item(&self, object: &Bound<'py, PyAny>) -> PyResult<Item> {
        let found = match self.numbers.get_item(object)? {
            Some(found) => found,
            None => {
                self.objects.append(object)?;
                let fresh = (object, self.objects.len() - 1);
                // Another thread may have come first, while a `__hash__` ran.
                (self.numbers).call_method1(intern!(object.py(), "setdefault"), fresh)?
            }
        };
        Ok(Item {
            number: found.extract()?,
            numbering: self.source.clone(),
        })
    }

    pub fn items(&self, objects: &[Bound<'py, PyAny>]) -> PyResult<Vec<Item>> {
        objects.iter().map(|it| self.item(it)).collect()
    }
}
