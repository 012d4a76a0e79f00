//! A sparse Ising model.

/// Why a [`Model`] could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// There are more than 2²² spins.
    #[error("a model of {0} spins is too large: the limit is {max}", max = Model::MAX_SPINS)]
    TooLarge(usize),
    /// A spin is not in the model.
    #[error("spin {spin} is out of range: there are {spins} spins, counted from 0")]
    NoSuchSpin {
        /// The spin named.
        spin: usize,
        /// The size of the model.
        spins: usize,
    },
    /// A spin is coupled to itself.
    #[error("spin {0} is coupled to itself")]
    SelfCoupling(usize),
    /// A coupling is not finite, or is larger than 10¹⁵.
    #[error(
        "the coupling of spins {0} and {1} is {2:e}: it must be finite, and at most 1e15 in size"
    )]
    BadCoupling(usize, usize, f64),
    /// A field is not finite, or is larger than 10¹⁵.
    #[error("the field on spin {0} is {1:e}: it must be finite, and at most 1e15 in size")]
    BadField(usize, f64),
}

/// Spins z = ±1 with the energy Σ h<sub>u</sub> z<sub>u</sub> + Σ J<sub>uv</sub> z<sub>u</sub>
/// z<sub>v</sub>, each pair once. The signs are those of D-Wave's Ocean.
///
/// ```
/// let model = qcg_ising::Model::new(3, [(0, 1, -1.0), (1, 2, 0.5)])?.with_fields([(0, 0.25)])?;
/// assert_eq!(model.energy(&[1, 1, -1]), -1.25);
/// # Ok::<(), qcg_ising::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    fields: Vec<f64>,
    couplings: Vec<(usize, usize, f64)>,
    starts: Vec<usize>,
    neighbours: Vec<(usize, f64)>,
}

/// A connected part of a model. Its spin `i` is the whole's spin `members[i]`.
pub(crate) struct Component {
    pub(crate) members: Vec<usize>,
    pub(crate) model: Model,
}

impl Model {
    /// The most spins in a model.
    const MAX_SPINS: usize = 1 << 22;
    /// The largest size of a field or a coupling.
    const MAX_STRENGTH: f64 = 1e15;

    /// A model with these couplings `(u, v, J)` and no field. Couplings of one pair add up.
    pub fn new(
        spins: usize,
        couplings: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Result<Self, ModelError> {
        if spins > Self::MAX_SPINS {
            return Err(ModelError::TooLarge(spins));
        }
        let checked = |(u, v, coupling): (usize, usize, f64)| match u.max(v) {
            spin if spin >= spins => Err(ModelError::NoSuchSpin { spin, spins }),
            _ if u == v => Err(ModelError::SelfCoupling(u)),
            _ if !is_moderate(coupling) => Err(ModelError::BadCoupling(u, v, coupling)),
            high => Ok((u.min(v), high, coupling)),
        };
        let couplings = couplings.into_iter().map(checked);
        let mut couplings = couplings.collect::<Result<Vec<_>, _>>()?;
        couplings.sort_by_key(|&(u, v, _)| (u, v));
        couplings.dedup_by(|later, first| {
            let same = (later.0, later.1) == (first.0, first.1);
            first.2 += if same { later.2 } else { 0.0 };
            same
        });
        couplings.retain(|&(.., coupling)| coupling != 0.0);
        Ok(Model::assemble(vec![0.0; spins], couplings))
    }

    fn assemble(fields: Vec<f64>, couplings: Vec<(usize, usize, f64)>) -> Model {
        let mut starts = vec![0; fields.len() + 1];
        for &(u, v, _) in &couplings {
            starts[u] += 1;
            starts[v] += 1;
        }
        for spin in 0..fields.len() {
            starts[spin + 1] += starts[spin];
        }
        let mut neighbours = vec![(0, 0.0); 2 * couplings.len()];
        for &(u, v, coupling) in couplings.iter().rev() {
            for (from, to) in [(u, v), (v, u)] {
                starts[from] -= 1;
                neighbours[starts[from]] = (to, coupling);
            }
        }
        Model {
            fields,
            couplings,
            starts,
            neighbours,
        }
    }

    /// Adds the fields `(u, h)`.
    pub fn with_fields(
        mut self,
        fields: impl IntoIterator<Item = (usize, f64)>,
    ) -> Result<Self, ModelError> {
        let spins = self.spins();
        for (spin, field) in fields {
            let sum = self.fields.get_mut(spin);
            let sum = sum.ok_or(ModelError::NoSuchSpin { spin, spins })?;
            if !is_moderate(field) {
                return Err(ModelError::BadField(spin, field));
            }
            *sum += field;
        }
        Ok(self)
    }

    /// The number of spins.
    pub fn spins(&self) -> usize {
        self.fields.len()
    }

    /// The field on each spin.
    pub fn fields(&self) -> &[f64] {
        &self.fields
    }

    /// The couplings `(u, v, J)` that are not zero, with `u < v`, in increasing order.
    pub fn couplings(&self) -> &[(usize, usize, f64)] {
        &self.couplings
    }

    /// The spins coupled to `spin`, in increasing order, each with its coupling.
    ///
    /// # Panics
    /// If `spin` is out of range.
    #[inline]
    pub fn neighbours(&self, spin: usize) -> &[(usize, f64)] {
        &self.neighbours[self.starts[spin]..self.starts[spin + 1]]
    }

    /// The energy of a state.
    ///
    /// # Panics
    /// If `state` does not have one value for each spin.
    pub fn energy(&self, state: &[i8]) -> f64 {
        assert_eq!(state.len(), self.spins(), "one value for each spin");
        let z = |spin: usize| f64::from(state[spin]);
        let fields = self.fields.iter().enumerate().map(|(u, h)| h * z(u));
        let couplings = self.couplings.iter().map(|&(u, v, j)| j * z(u) * z(v));
        fields.chain(couplings).sum()
    }

    /// Whether there is no field, so that flipping every spin keeps the energy.
    pub(crate) fn is_even(&self) -> bool {
        self.fields.iter().all(|&field| field == 0.0)
    }

    /// Half of the most that one flip can change the energy.
    pub(crate) fn strength(&self) -> f64 {
        let of = |spin: usize| {
            let couplings = self.neighbours(spin).iter().map(|each| each.1.abs());
            self.fields[spin].abs() + couplings.sum::<f64>()
        };
        (0..self.spins()).map(of).fold(0.0, f64::max)
    }

    /// The connected parts, each numbered breadth first.
    pub(crate) fn components(&self) -> Vec<Component> {
        let mut place = vec![None; self.spins()];
        let mut components = Vec::new();
        for root in 0..self.spins() {
            if place[root].is_some() {
                continue;
            }
            place[root] = Some(0);
            let (mut members, mut couplings, mut done) = (vec![root], Vec::new(), 0);
            while let Some(&spin) = members.get(done) {
                for &(next, coupling) in self.neighbours(spin) {
                    let other = *place[next].get_or_insert_with(|| {
                        members.push(next);
                        members.len() - 1
                    });
                    couplings.extend((done < other).then_some((done, other, coupling)));
                }
                done += 1;
            }
            couplings.sort_by_key(|&(u, v, _)| (u, v));
            let fields = members.iter().map(|&spin| self.fields[spin]).collect();
            let model = Model::assemble(fields, couplings);
            components.push(Component { members, model });
        }
        components
    }
}

fn is_moderate(value: f64) -> bool {
    value.abs() <= Model::MAX_STRENGTH
}
