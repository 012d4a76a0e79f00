//! Exchange with D-Wave's Ocean, through the JSON of `dimod`. Nothing here uses a network.
//!
//! ```python
//! model = dimod.BinaryQuadraticModel.from_serializable(json.load(open("model.json")))
//! json.dump(sampler.sample(model).to_serializable(), open("samples.json", "w"))
//! ```

use serde::{Deserialize, Serializer};
use serde_json::{Value, json};

use crate::{Model, SampleSet};

/// Why a sample set could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is not what `SampleSet.to_serializable` writes.
    #[error("this is not the JSON of dimod's SampleSet.to_serializable(): {0}")]
    Format(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The variables are not the model's spins.
    #[error("the variables must be the numbers below {0}, once each, in any order")]
    Labels(usize),
    /// A vector does not have one entry for each sample.
    #[error("{0} does not have one entry for each sample")]
    Length(&'static str),
    /// A count is not a whole number.
    #[error("num_occurrences must be whole numbers, 0 or more")]
    Occurrences,
    /// A sample has the wrong length or a value that is no spin.
    #[error("sample {0} does not give a spin's value to each variable")]
    Sample(usize),
    /// The samples are of another model.
    #[error(
        "sample {row} has energy {stated} in the file, but {actual} here: the samples are of another problem"
    )]
    Energy {
        /// The sample, counted from 0.
        row: usize,
        /// Its energy in the file.
        stated: f64,
        /// Its energy in the model.
        actual: f64,
    },
    /// The energies are [`Unconfirmed`](Energies::Unconfirmed).
    #[error(
        "the energies in the file are not this problem's, so the samples may be of another one"
    )]
    Unconfirmed,
    /// No sample occurs.
    #[error("there is no sample")]
    Empty,
}

/// The JSON that `dimod.BinaryQuadraticModel.from_serializable` reads. Spin `u` is variable `u`.
pub fn write_model(model: &Model) -> String {
    let couplings = || model.couplings().iter();
    let fields = [
        ("type", json!("BinaryQuadraticModel")),
        ("version", json!({"bqm_schema": "3.0.0"})),
        ("use_bytes", json!(false)),
        ("index_type", json!("int32")),
        ("bias_type", json!("float64")),
        ("num_variables", json!(model.spins())),
        ("num_interactions", json!(couplings().len())),
        ("variable_labels", (0..model.spins()).collect()),
        ("variable_type", json!("SPIN")),
        ("offset", json!(0.0)),
        ("info", json!({})),
        ("linear_biases", json!(model.fields())),
        ("quadratic_biases", couplings().map(|each| each.2).collect()),
        ("quadratic_head", couplings().map(|each| each.0).collect()),
        ("quadratic_tail", couplings().map(|each| each.1).collect()),
    ];
    // A `Value` would sort the fields or not, according to serde_json's features.
    let mut text = Vec::new();
    let written = serde_json::Serializer::new(&mut text).collect_map(fields);
    written.expect("a vector takes any bytes");
    String::from_utf8(text).expect("JSON is UTF-8")
}

#[derive(Deserialize)]
struct Serialized {
    sample_data: Array<Vec<Entry>>,
    /// Files from before this field existed were always packed.
    sample_packed: Option<bool>,
    vectors: Vectors,
    variable_labels: Vec<Value>,
    variable_type: Vartype,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
enum Entry {
    Number(f64),
    Bit(bool),
}

#[derive(Deserialize)]
struct Vectors {
    energy: Array<f64>,
    num_occurrences: Array<f64>,
}

#[derive(Deserialize)]
struct Array<T> {
    data: Vec<T>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Vartype {
    Spin,
    Binary,
}

/// How well the energies in a sample set show that it belongs to a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Energies {
    /// They are the model's, or follow it over three levels or more with an offset and a scale.
    Confirmed,
    /// They differ from the model's, but might come from it: they have an offset or a scale and too
    /// few levels to test it, or they are those of rotors before these were rounded to spins. The
    /// samples do have less energy in the model than random states have.
    Unconfirmed,
}

/// Reads the JSON of `dimod.SampleSet.to_serializable`, packed or not, in spins, bits or booleans.
///
/// Samples are refused unless their energies confirm that they are of `model`.
pub fn read_samples(text: &str, model: &Model) -> Result<SampleSet, ReadError> {
    match read_checked_samples(text, model)? {
        (samples, Energies::Confirmed) => Ok(samples),
        _ => Err(ReadError::Unconfirmed),
    }
}

/// Like [`read_samples`], but it also takes samples that are unconfirmed, and says which they are.
pub fn read_checked_samples(text: &str, model: &Model) -> Result<(SampleSet, Energies), ReadError> {
    let text = qcg_games::io::decode(text.as_bytes()).unwrap_or(text.into());
    let file = serde_json::from_str(&text);
    let file: Serialized = file.map_err(|error| ReadError::Format(error.into()))?;
    let spins = model.spins();
    let order = order(&file.variable_labels, spins).ok_or(ReadError::Labels(spins))?;
    let rows = &file.sample_data.data;
    let energies = &file.vectors.energy.data;
    let times = file
        .vectors
        .num_occurrences
        .data
        .iter()
        .map(|&it| whole(it));
    let times = &times
        .collect::<Option<Vec<_>>>()
        .ok_or(ReadError::Occurrences)?;
    for (name, length) in [("energy", energies.len()), ("num_occurrences", times.len())] {
        if length != rows.len() {
            return Err(ReadError::Length(name));
        }
    }
    let state = |row: usize| file.state(&rows[row], &order).ok_or(ReadError::Sample(row));
    let states: Vec<_> = (0..rows.len()).map(state).collect::<Result<_, _>>()?;
    let samples = SampleSet::from_reads(spins, states.iter().zip(times.iter().copied()));
    let samples = samples.map_err(|_| ReadError::Empty)?;
    let actual = Vec::from_iter(states.iter().map(|state| model.energy(state)));
    Ok((samples, compare(energies, &actual, times, model)?))
}

/// Compares the energies in a file with those in the model. There is at least one.
fn compare(
    stated: &[f64],
    actual: &[f64],
    times: &[u64],
    model: &Model,
) -> Result<Energies, ReadError> {
    let strengths = model.couplings().iter().map(|each| &each.2);
    // Room for a model that was held in single precision.
    let slack = 1e-6
        * strengths
            .chain(model.fields())
            .map(|x| x.abs())
            .sum::<f64>();
    let rows = || 0..stated.len();
    let Some(row) = rows().find(|&row| (stated[row] - actual[row]).abs() > slack) else {
        return Ok(Energies::Confirmed);
    };
    let levels = |energies: &[f64]| {
        let mut sorted = energies.to_vec();
        sorted.sort_by(f64::total_cmp);
        sorted.dedup_by(|a, b| *a - *b <= slack);
        sorted
    };
    let (own, theirs) = (levels(actual), levels(stated));
    let spread = |levels: &[f64]| levels[levels.len() - 1] - levels[0];
    let scale = if own.len() > 1 {
        spread(&theirs) / spread(&own)
    } else {
        1.0
    };
    let gap = |row: usize| stated[row] - theirs[0] - scale * (actual[row] - own[0]);
    let rescaled = scale > 0.0 && rows().all(|row| gap(row).abs() <= 4.0 * slack * scale.max(1.0));
    // Spins give few levels, and whole ones in Tangled. Rotors give nearly every sample its own.
    let fractional = stated.iter().any(|it| (it - it.round()).abs() > slack);
    let rotors = fractional && theirs.len() > own.len() && 2 * theirs.len() > stated.len();
    let mean: f64 = rows().map(|row| actual[row] * times[row] as f64).sum();
    if rescaled && own.len() > 2 {
        Ok(Energies::Confirmed)
    } else if (rescaled || rotors) && mean < 0.0 {
        Ok(Energies::Unconfirmed)
    } else {
        let (stated, actual) = (stated[row], actual[row]);
        Err(ReadError::Energy {
            row,
            stated,
            actual,
        })
    }
}

fn whole(number: f64) -> Option<u64> {
    Some(number as u64).filter(|&it| it as f64 == number)
}

/// The column of each spin.
fn order(labels: &[Value], spins: usize) -> Option<Vec<usize>> {
    let mut order = vec![None; spins];
    for (column, label) in labels.iter().enumerate() {
        let spin = label
            .as_f64()
            .and_then(whole)
            .or_else(|| label.as_str()?.parse().ok())?;
        let known = order.get_mut(usize::try_from(spin).ok()?)?.replace(column);
        known.is_none().then_some(())?;
    }
    order.into_iter().collect()
}

impl Serialized {
    fn state(&self, row: &[Entry], order: &[usize]) -> Option<Vec<i8>> {
        let packed = self.sample_packed.unwrap_or(true);
        let per_entry = if packed { 32 } else { 1 };
        let spin = |&column: &usize| {
            let entry = match row[column / per_entry] {
                Entry::Number(number) => number,
                Entry::Bit(bit) => return (!packed).then_some(if bit { 1 } else { -1 }),
            };
            match (&self.variable_type, entry) {
                _ if packed => (f64::from(entry as u32) == entry)
                    .then_some((entry as u32 >> (column % 32) & 1) as i8 * 2 - 1),
                (_, 1.0) => Some(1),
                (Vartype::Spin, -1.0) | (Vartype::Binary, 0.0) => Some(-1),
                _ => None,
            }
        };
        (row.len() == order.len().div_ceil(per_entry)).then_some(())?;
        order.iter().map(spin).collect()
    }
}
