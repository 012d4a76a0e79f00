//! Values of partizan games.

use pyo3::prelude::*;
use qcg::{
    ErrorKind, Nimber, Player,
    values::{CanonicalForm, Notation, Number},
};

use crate::{Drawn, control::Control, drawn, player};

/// A numerator and a denominator.
type Fraction = (i128, u64);
/// The temperature and the value at each corner.
type Wall = Vec<(Fraction, Fraction)>;

fn fraction(number: Number) -> Fraction {
    (number.numerator(), number.denominator())
}

#[pyclass(frozen, module = "qcgames._native")]
pub struct Value(pub CanonicalForm);

#[pymethods]
impl Value {
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| CanonicalForm::parse(text, meter).map(Value))
    }

    #[staticmethod]
    fn of(
        py: Python<'_>,
        left: Vec<PyRef<'_, Value>>,
        right: Vec<PyRef<'_, Value>>,
        control: &Control,
    ) -> PyResult<Value> {
        let [left, right] =
            [left, right].map(|side| Vec::from_iter(side.iter().map(|it| it.0.clone())));
        control.metered(py, |meter| {
            CanonicalForm::from_options(&left, &right, meter).map(Value)
        })
    }

    fn sum(&self, py: Python<'_>, other: &Value, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| self.0.sum(&other.0, meter).map(Value))
    }

    fn negative(&self, py: Python<'_>, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| self.0.negative(meter).map(Value))
    }

    fn multiple(&self, py: Python<'_>, count: i128, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| self.0.multiple(count, meter).map(Value))
    }

    fn ordinal_sum(&self, py: Python<'_>, top: &Value, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| self.0.ordinal_sum(&top.0, meter).map(Value))
    }

    fn compare(&self, py: Python<'_>, other: &Value, control: &Control) -> PyResult<Option<i8>> {
        control.metered(py, |meter| {
            Ok(self.0.compare(&other.0, meter)?.map(|it| it as i8))
        })
    }

    fn cooled(&self, py: Python<'_>, by: &Value, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| {
            let by = by.0.as_number().ok_or(ErrorKind::Cooling)?;
            self.0.cooled(by, meter).map(Value)
        })
    }

    fn heated(&self, py: Python<'_>, by: &Value, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| self.0.heated(&by.0, meter).map(Value))
    }

    fn reduced(&self, py: Python<'_>, control: &Control) -> PyResult<Value> {
        control.metered(py, |meter| self.0.reduced(meter).map(Value))
    }

    fn atomic_weight(&self, py: Python<'_>, control: &Control) -> PyResult<Option<Value>> {
        control.metered(py, |meter| Ok(self.0.atomic_weight(meter)?.map(Value)))
    }

    fn temperature(&self, py: Python<'_>, control: &Control) -> PyResult<Fraction> {
        control.metered(py, |meter| self.0.temperature(meter).map(fraction))
    }

    fn mean(&self, py: Python<'_>, control: &Control) -> PyResult<Fraction> {
        control.metered(py, |meter| self.0.mean(meter).map(fraction))
    }

    fn birthday(&self, py: Python<'_>, control: &Control) -> PyResult<u64> {
        control.metered(py, |meter| self.0.birthday(meter))
    }

    fn thermograph(&self, py: Python<'_>, control: &Control) -> PyResult<([Wall; 2], Drawn)> {
        control.metered(py, |meter| {
            let graph = self.0.thermograph(meter)?;
            let wall = |side| {
                graph
                    .wall(side)
                    .iter()
                    .map(|it| (fraction(it.0), fraction(it.1)))
                    .collect()
            };
            Ok((
                Player::BOTH.map(wall),
                drawn(&self.0.thermograph_drawing(meter)?, meter)?,
            ))
        })
    }

    fn text(&self, py: Python<'_>, short: bool, control: &Control) -> PyResult<String> {
        let notation = if short {
            Notation::Short
        } else {
            Notation::Full
        };
        control.metered(py, |meter| self.0.text(notation, meter))
    }

    fn stops(&self) -> [Fraction; 2] {
        self.0.stops().map(fraction)
    }

    fn outcome(&self) -> String {
        self.0.outcome().to_string()
    }

    fn options(&self, right: bool) -> Vec<Value> {
        self.0.options(player(right)).map(Value).collect()
    }

    fn number(&self) -> Option<Fraction> {
        self.0.as_number().map(fraction)
    }

    fn nimber(&self) -> Option<u64> {
        self.0.as_nimber().map(Nimber::get)
    }
}
