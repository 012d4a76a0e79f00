//! JSON text to values, and values to numbers and lists.

use std::fmt;

use qcg_core::Meter;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Deserializer, Value};

use crate::{
    error::{Error, Result},
    output::brief,
};

pub(crate) type Object = serde_json::Map<String, Value>;

/// Parses one JSON value within the limits of `meter`. A repeated key is an error.
pub(crate) fn value(text: &[u8], meter: &Meter) -> Result<Value> {
    let mut parser = Deserializer::from_slice(text);
    let parsed = Strict(meter).deserialize(&mut parser);
    meter.status()?;
    let malformed = |error: serde_json::Error, advice| {
        let mut cause = error.to_string();
        if !text.contains(&b'\n') {
            cause = cause.replace(" at line 1 column ", " at column ");
        }
        Error::Input(format!("malformed JSON: {cause}{advice}"))
    };
    let value = parsed.map_err(|error| malformed(error, ""))?;
    let advice = "; for several instances, give `qcg batch` one on each line";
    parser.end().map_err(|error| malformed(error, advice))?;
    Ok(value)
}

/// Parses one JSON object.
pub(crate) fn object(text: &[u8], meter: &Meter) -> Result<Object> {
    match text.trim_ascii_start() {
        [] => return Err(Error::input("there is no instance: the text is empty")),
        [b'[', ..] => {
            return Err(Error::input(
                "an instance is a JSON object, not a list; \
                 `qcg batch` takes several as one on each line, which `jq -c '.[]'` writes",
            ));
        }
        _ => {}
    }
    match value(text, meter)? {
        Value::Object(object) => Ok(object),
        other => Err(expected("an instance, which is a JSON object", &other)),
    }
}

/// Builds a [`Value`] as `serde_json` does, but on a meter, and without dropping repeated keys.
#[derive(Clone, Copy)]
struct Strict<'m>(&'m Meter);

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        self.0.tick(1).map_err(de::Error::custom)?;
        parser.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, scalar: $type) -> Result<Value, E> {
            Ok(scalar.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        // Most lists in a large instance are edges.
        let mut items = Vec::with_capacity(2);
        while let Some(item) = access.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut object = Object::new();
        while let Some(key) = access.next_key::<String>()? {
            if object.contains_key(&key) {
                let key = brief(key, 60);
                return Err(de::Error::custom(format!("{key:?} is given twice")));
            }
            object.insert(key, access.next_value_seed(self)?);
        }
        Ok(Value::Object(object))
    }
}

/// About how many bytes `value` holds.
pub(super) fn footprint(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::Array(items) => items.iter().map(footprint).sum(),
            Value::Object(object) => object.values().map(footprint).sum(),
            Value::String(text) => text.len(),
            _ => 0,
        }
}

/// The error for `found` where `wanted` should be.
pub(crate) fn expected(wanted: impl fmt::Display, found: &Value) -> Error {
    Error::Input(format!("expected {wanted}, found {}", brief(found, 60)))
}

/// A type that a field can have.
pub(crate) trait FromJson<'j>: Sized {
    fn from_json(value: &'j Value) -> Result<Self>;
}

/// Reads each item of a list, and names the item in an error.
pub(crate) fn list<'j, T>(
    value: &'j Value,
    mut read: impl FnMut(&'j Value) -> Result<T>,
) -> Result<Vec<T>> {
    let items = value.as_array().ok_or_else(|| expected("a list", value))?;
    let numbered = items.iter().enumerate();
    numbered
        .map(|(index, item)| read(item).map_err(|error| error.at(format_args!("item {index}"))))
        .collect()
}

/// The items of a list that must have the given `form`, such as `[u, v]`.
pub(crate) fn tuple<'j, const N: usize>(value: &'j Value, form: &str) -> Result<&'j [Value; N]> {
    let items = value.as_array().and_then(|items| items[..].try_into().ok());
    items.ok_or_else(|| expected(form, value))
}

/// Also takes `3.0`, which data frames write, while a float still holds every whole number.
fn whole(value: &Value) -> Option<i128> {
    let exact = |float: &f64| float.fract() == 0.0 && float.abs() < (1u64 << 53) as f64;
    let number = value.as_number()?;
    let float = || number.as_f64().filter(exact).map(|float| float as i128);
    number.as_i128().or_else(float)
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl FromJson<'_> for $type {
            fn from_json(value: &Value) -> Result<Self> {
                whole(value).and_then(|number| number.try_into().ok()).ok_or_else(|| {
                    let (least, most) = (Self::MIN, Self::MAX);
                    match value.as_f64() {
                        Some(number) if number.abs() >= u32::MAX.into() => {
                            expected(format_args!("the digits of a whole number from {least} to {most}"), value)
                        }
                        _ if least == 0 => expected("a whole number, 0 or more", value),
                        _ => expected("a whole number", value),
                    }
                })
            }
        }
    )*};
}

whole_numbers!(u32, u64, usize, i64);

impl FromJson<'_> for bool {
    fn from_json(value: &Value) -> Result<Self> {
        value
            .as_bool()
            .ok_or_else(|| expected("true or false", value))
    }
}

impl<'j> FromJson<'j> for &'j str {
    fn from_json(value: &'j Value) -> Result<Self> {
        value.as_str().ok_or_else(|| expected("a string", value))
    }
}

impl<'j, T: FromJson<'j>> FromJson<'j> for Vec<T> {
    fn from_json(value: &'j Value) -> Result<Self> {
        list(value, T::from_json)
    }
}
