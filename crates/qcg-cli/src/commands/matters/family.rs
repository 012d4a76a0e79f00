//! The instances that are no larger than a given one.

use serde_json::Value;

use crate::{
    error::{Error, Result},
    games::Family,
    instance::json::Object,
};

/// Lists every way to lower the numbers in an instance's leading fields: by increasing total, and
/// for each total in lexicographic order.
pub(super) struct Smaller {
    top: Object,
    fields: Vec<&'static str>,
    bounds: Vec<u64>,
    next: Option<Vec<u64>>,
}

/// The numbers in a field that is a number or a list of them.
fn numbers(value: &Value) -> Option<Vec<u64>> {
    match value {
        Value::Array(items) => items.iter().map(Value::as_u64).collect(),
        other => other.as_u64().map(|number| vec![number]),
    }
}

/// Spreads `total` over `sizes`, as far to the right as it goes. False if it does not fit.
fn spread(sizes: &mut [u64], bounds: &[u64], mut total: u64) -> bool {
    for (size, &bound) in sizes.iter_mut().zip(bounds).rev() {
        *size = bound.min(total);
        total -= *size;
    }
    total == 0
}

impl Smaller {
    pub(super) fn new(family: &Family, top: Object) -> Result<Smaller> {
        let (mut fields, mut bounds) = (Vec::new(), Vec::new());
        for field in family.fields.iter().filter(|field| field.positional) {
            if let Some(own) = top.get(field.name).and_then(numbers) {
                fields.push(field.name);
                bounds.extend(own);
            }
        }
        if bounds.is_empty() {
            return Err(Error::Input(format!(
                "--smallest needs sizes to lower or a stream of graphs, and this {} has neither",
                family.name
            )));
        }
        Ok(Smaller {
            next: Some(vec![0; bounds.len()]),
            top,
            fields,
            bounds,
        })
    }

    fn after(&self, mut sizes: Vec<u64>) -> Option<Vec<u64>> {
        let mut behind = 0;
        for place in (0..sizes.len()).rev() {
            if behind > 0 && sizes[place] < self.bounds[place] {
                sizes[place] += 1;
                spread(
                    &mut sizes[place + 1..],
                    &self.bounds[place + 1..],
                    behind - 1,
                );
                return Some(sizes);
            }
            behind += sizes[place];
        }
        spread(&mut sizes, &self.bounds, behind + 1).then_some(sizes)
    }
}

impl Iterator for Smaller {
    /// The whole instance, and the fields that were lowered.
    type Item = (Object, Object);

    fn next(&mut self) -> Option<Self::Item> {
        let sizes = self.next.take()?;
        let (mut lowered, mut rest) = (Object::new(), sizes.iter().copied());
        for &name in &self.fields {
            let value = match &self.top[name] {
                Value::Array(items) => rest.by_ref().take(items.len()).collect(),
                _ => rest.next().into(),
            };
            lowered.insert(name.to_owned(), value);
        }
        let mut member = self.top.clone();
        member.extend(lowered.clone());
        self.next = self.after(sizes);
        Some((member, lowered))
    }
}
