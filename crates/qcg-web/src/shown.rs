//! The pieces that the replies about every game share.

use qcg::{
    Meter, Result,
    render::{Drawing, Part},
    serde_json::{Value, json},
};

/// The most labels that can be pointed at. Any other can still be typed.
pub(crate) const MOST_LABELS: usize = 5000;
/// The most moves that are marked.
pub(crate) const MOST_MARKS: usize = 1000;
/// The SVG that the page can take in at once and stay responsive, in bytes.
const MOST_SVG: usize = 1 << 20;

/// The SVG of the first of `drawings`, and of as many more as the page can take.
pub(crate) fn svgs(drawings: Vec<Drawing>, meter: &Meter) -> Result<Vec<String>> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    for drawing in drawings {
        let svg = drawing.svg_within(meter)?;
        bytes += svg.len();
        if bytes > MOST_SVG && !all.is_empty() {
            break;
        }
        all.push(svg);
    }
    Ok(all)
}

/// A picture, with the parts that mean each label in it. A label goes by its place in the view's list.
pub(crate) fn board(svg: String, routes: impl Iterator<Item = (usize, Vec<Part>)>) -> Value {
    let route = |(label, parts): (usize, Vec<Part>)| json!({ "label": label, "parts": Value::from_iter(parts.iter().map(Part::to_string)) });
    json!({ "svg": svg, "routes": Value::from_iter(routes.map(route)) })
}

/// A move as the page lists it: its labels, its notation and its words.
pub(crate) fn listed(labels: &[Value], text: String, words: Option<String>) -> Value {
    json!({
        "labels": Value::from_iter(labels.iter().map(Value::to_string)),
        "words": words.unwrap_or_else(|| text.clone()),
        "text": text,
    })
}

/// `object` with one more field.
pub(crate) fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}
