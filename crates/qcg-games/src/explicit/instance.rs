//! The game `explicit` in an instance: its fields, its notation and its picture.

use std::{collections::HashSet, fmt::Display};

use qcg_core::Player;

use super::{Explicit, ExplicitError, Name};
use crate::{
    instance::{
        Family, Field, FromJson, Instance, InstanceError, Labels, Result, Setup, Shape, Value,
        json, text,
    },
    io::normal,
    picture::{Edge, Mark, Part, Picture, Spot},
};

pub(crate) fn family() -> Family {
    const SUMMARY: &str =
        "your own game, as an acyclic graph of positions; a label is the name on an arc";
    Family::new("explicit", SUMMARY, build)
        .with_fields([
            Field::new("start", Shape::One, "The first position")
                .positional()
                .lowerable()
                .varying(),
            Field::new(
                "arcs",
                Shape::Pairs,
                "Both players' moves, as FROM-TO:LABEL,...",
            ),
            Field::new("left", Shape::Pairs, "Moves that only Left has"),
            Field::new("right", Shape::Pairs, "Moves that only Right has"),
            Field::new(
                "positions",
                Shape::List,
                "Every position; if given, any other name is an error",
            ),
        ])
        .with_example("two --arcs two-one:a,two-none:b,one-none:a")
}

/// Room for an arc, for each player, and for the names that it brings.
const BYTES_PER_ARC: usize = 256;

/// An unknown name is compared with this many, and an error lists no more.
const SUGGESTIONS: usize = 50;

/// A game with more positions and arcs than this, together, is shown by the name of its position.
const MOST_DRAWN: usize = 60;

fn build(instance: &Instance<'_>) -> Result<Setup> {
    let fields = instance.fields();
    let listed: Option<Vec<Name>> = fields.optional("positions")?;
    let mut builder = Explicit::builder();
    for name in listed.iter().flatten() {
        builder.position(name.clone());
    }
    let known: HashSet<&Name> = listed.iter().flatten().collect();
    let position = |value| match (Name::from_json(value)?, &listed) {
        (name, Some(listed)) if !known.contains(&name) => Err(unknown_position(&name, listed)),
        (name, _) => Ok(name),
    };
    let mut numbers = HashSet::new();
    for (field, owner) in [
        ("arcs", None),
        ("left", Some(Player::Left)),
        ("right", Some(Player::Right)),
    ] {
        fields.read_optional(field, |arcs| {
            let count = arcs.as_array().map_or(0, Vec::len);
            instance.meter().reserve(count * BYTES_PER_ARC)?;
            json::list(arcs, |arc| {
                instance.meter().tick(1)?;
                let [from, to, written] = json::tuple(arc, "an arc [from, to, label]")?;
                let (from, to, label) = (position(from)?, position(to)?, Name::from_json(written)?);
                if written.is_number() {
                    numbers.insert(label.clone());
                }
                match owner {
                    None => builder.arc(from, to, label),
                    Some(player) => builder.arc_for(player, from, to, label),
                };
                Ok(())
            })
        })?;
    }
    let rules = builder.build().map_err(InstanceError::game)?;
    let starts = instance.starts(|fields| {
        fields.read("start", |start| {
            let name = Name::from_json(start)?;
            let found = rules.position(name.as_str());
            found.map_err(|_| unknown_position(&name, rules.positions()))
        })
    })?;
    // A label that the instance wrote as a number is written as one.
    let write = move |label: &Name| match label.as_str().parse::<i64>() {
        Ok(number) if numbers.contains(label) => number.into(),
        _ => label.as_str().into(),
    };
    let drawn = (rules.names.len() + rules.arcs.len() <= MOST_DRAWN).then(|| rules.clone());
    let labels = Labels::new(|value| Name::from_json(value), write).shown(show);
    let mut builder = Setup::builder_with(rules, starts, labels)
        .position_text(Display::fmt)
        .words(|label| format!("follow the arc {}", show(label)));
    if let Some(rules) = drawn {
        builder = (builder.picture(picture)).parts(move |from, label| parts(&rules, from, label));
    }
    Ok(builder.build())
}

/// The whole graph, with a token on `position`.
fn picture(rules: &Explicit, position: &Name) -> Picture {
    let spot = |name| match name == position {
        true => Spot::new(Mark::Gold, "here"),
        false => Spot::FREE,
    };
    let edges = rules.arcs.iter().map(|arc| {
        let (edge, label) = (Edge::new(arc.from, arc.to), show(&arc.label));
        match rules.partizan {
            true => (edge.marked(arc.player.into())).labelled(format!("{label} ({})", arc.player)),
            false => edge.labelled(label),
        }
    });
    Picture::digraph(rules.names.iter().map(spot), edges)
        .with_names(|place| rules.names[place].to_string())
        .played_on_edges()
        .with_note(format_args!("at {position}"))
}

/// The arc, unless each player has one with this label.
fn parts(rules: &Explicit, from: &Name, label: &Name) -> Vec<Part> {
    let arcs = rules.arcs.iter().enumerate();
    let arcs = arcs.filter(|(_, arc)| rules.names[arc.from] == *from && arc.label == *label);
    Some(Vec::from_iter(arcs.map(|(place, _)| Part::Edge(place))))
        .filter(|parts| parts.len() == 1)
        .unwrap_or_default()
}

fn unknown_position(name: &Name, known: &[Name]) -> InstanceError {
    match known.len() {
        1..=SUGGESTIONS => {
            InstanceError::unknown_name("position", name.as_str(), known.iter().map(Name::as_str))
        }
        _ => InstanceError::game(ExplicitError::NoSuchPosition(name.clone())),
    }
}

/// A whole number is the same name as its digits. So is a truth value, which is how the command
/// line reads the words `true` and `false`.
impl FromJson<'_> for Name {
    fn from_json(value: &Value) -> Result<Self> {
        match value {
            Value::String(text) => Ok(normal(text.into()).as_ref().into()),
            Value::Bool(_) => Ok(value.to_string().into()),
            _ => i64::from_json(value)
                .map(|number| number.to_string().into())
                .map_err(|_| InstanceError::expected("a name: a string or a whole number", value)),
        }
    }
}

/// In quotes, with the separators of moves escaped, unless the bare name reads back.
fn show(label: &Name) -> String {
    let bare = label.as_str();
    let read_back = text::parse_move(bare).and_then(|chosen| Vec::<Name>::from_json(&chosen));
    let is_odd = |each: char| each.is_control() || ";<>⟨⟩{".contains(each);
    if read_back.is_ok_and(|labels| labels == [label.clone()]) && !bare.contains(is_odd) {
        return bare.to_owned();
    }
    let quoted = Value::from(bare).to_string();
    quoted.replace('|', "\\u007c").replace(';', "\\u003b")
}
