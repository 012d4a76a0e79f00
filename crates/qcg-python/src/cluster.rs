//! The two ends of a search on many machines. `qcgames.distributed` carries the bytes between them.

use pyo3::{exceptions::PyValueError, prelude::*};
use qcg::solve::cluster;

#[pyclass(module = "qcgames._native")]
pub struct Seat(pub cluster::Seat);

#[pymethods]
impl Seat {
    #[new]
    fn new() -> Seat {
        Seat(cluster::Seat::default())
    }
}

#[pyclass(module = "qcgames._native")]
pub struct Driver(cluster::Driver);

#[pymethods]
impl Driver {
    #[new]
    fn new(shortest_slice: u64) -> Driver {
        Driver(cluster::Driver::new(shortest_slice))
    }

    fn states(&self) -> u64 {
        self.0.states()
    }

    fn job(&mut self, seat: usize, seats: usize) -> Option<Vec<u8>> {
        self.0.job(seat, seats)
    }

    fn news(&mut self, seat: usize) -> Vec<u8> {
        self.0.news(seat)
    }

    fn report(&mut self, seat: usize, report: &[u8]) -> PyResult<()> {
        (self.0.report(seat, report)).map_err(|it| PyValueError::new_err(it.to_string()))
    }

    fn lose(&mut self, seat: usize) {
        self.0.lose(seat);
    }
}
