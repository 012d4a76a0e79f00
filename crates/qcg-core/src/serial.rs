//! `serde` for the types that have a text form or an invariant. The others derive it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Budget, Flavor, LiftError, LiftRules, Outcome, QuantumMove, Refusal, Superposition,
    lift::as_set,
};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Flavor, Outcome);

#[derive(Serialize, Deserialize)]
#[serde(rename = "LiftRules", default, deny_unknown_fields)]
struct Settings {
    flavor: Flavor,
    width: usize,
    max_realizations: Option<usize>,
    budget: Budget,
}

impl Settings {
    fn of(rules: &LiftRules) -> Self {
        Settings {
            flavor: rules.flavor(),
            width: rules.width(),
            max_realizations: rules.max_realizations(),
            budget: rules.budget(),
        }
    }

    fn check(self) -> Result<LiftRules, LiftError> {
        let rules = LiftRules::new(self.flavor).with_budget(self.budget);
        let rules = rules.with_width(self.width)?;
        (self.max_realizations).map_or(Ok(rules), |most| rules.with_max_realizations(most))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings::of(&LiftRules::default())
    }
}

impl Serialize for LiftRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Settings::of(self).serialize(serializer)
    }
}

/// A missing field has its default. An unknown field, or a width or bound of 0, is an error.
impl<'de> Deserialize<'de> for LiftRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let settings = Settings::deserialize(deserializer)?;
        settings.check().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Superposition", deny_unknown_fields)]
struct Parts<List> {
    realizations: List,
    #[serde(default)]
    spent: [u32; 2],
}

impl<P: Serialize> Serialize for Superposition<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let parts = Parts {
            realizations: self.realizations(),
            spent: self.spent,
        };
        parts.serialize(serializer)
    }
}

/// The realizations may come in any order, and equal ones merge. There must be at least one.
impl<'de, P: Deserialize<'de> + Ord> Deserialize<'de> for Superposition<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Parts::<Vec<P>>::deserialize(deserializer)?;
        if parts.realizations.is_empty() {
            return Err(D::Error::custom(LiftError::NoRealizations));
        }
        Ok(Superposition {
            realizations: as_set(parts.realizations),
            spent: parts.spent,
        })
    }
}

impl<M: Serialize> Serialize for QuantumMove<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.labels().serialize(serializer)
    }
}

/// A list of one or more different labels, in any order.
impl<'de, M: Deserialize<'de> + Ord> Deserialize<'de> for QuantumMove<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let chosen = QuantumMove::new(Vec::deserialize(deserializer)?);
        match chosen.labels() {
            [] => Err(D::Error::custom(Refusal::Empty)),
            labels if labels.is_sorted_by(|a, b| a < b) => Ok(chosen),
            _ => Err(D::Error::custom(Refusal::RepeatedLabel)),
        }
    }
}
