//! An instance given on the command line: `GAME ARGS... --FIELD VALUE`, JSON text, or a file.

use std::{fmt::Write, path::Path};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use qcg_core::Meter;

use super::{
    COMMON, Field, Shape,
    json::{self, Object},
    text::parse_field,
};
use crate::{
    error::{Error, Result},
    games::{self, FAMILIES, Family},
    search::Search,
};

/// Flatten this into any command that takes one instance. Its flags come from the games' fields.
#[derive(Debug)]
pub(crate) struct InstanceArgs {
    source: String,
    positional: Vec<String>,
    flags: Vec<(&'static Field, String)>,
}

/// The games' fields, the first of each name only.
fn game_fields() -> Vec<&'static Field> {
    let mut distinct: Vec<&Field> = Vec::new();
    for field in FAMILIES.iter().flat_map(|family| family.fields) {
        if distinct.iter().all(|seen| seen.name != field.name) {
            distinct.push(field);
        }
    }
    distinct
}

fn flag_name(field: &Field) -> String {
    field.name.replace('_', "-")
}

fn flag(field: &Field) -> Arg {
    let arg = Arg::new(field.name).long(flag_name(field)).help(field.help);
    match field.shape {
        Shape::Flag => arg
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        Shape::One => arg.value_name("VALUE").allow_negative_numbers(true),
        Shape::List => arg.value_name("LIST").allow_hyphen_values(true),
        Shape::Pairs => arg.value_name("PAIRS"),
        Shape::Moves => arg.value_name("MOVES").allow_hyphen_values(true),
        Shape::Json => arg.value_name("JSON"),
    }
}

/// Every game with its fields and an example, for `--help`.
pub(crate) fn games_help() -> String {
    let mut help = String::from("Games:\n");
    for family in FAMILIES {
        let _ = writeln!(help, "  {}: {}", family.name, family.summary);
        for field in family.fields {
            let name = match field.positional {
                true => field.name.to_uppercase(),
                false => format!("--{}", flag_name(field)),
            };
            let _ = writeln!(help, "      {name:<12} {}", field.help);
        }
        let _ = writeln!(help, "      qcg solve {} {}", family.name, family.example);
    }
    help
}

impl Args for InstanceArgs {
    fn augment_args(command: Command) -> Command {
        let source = Arg::new("GAME")
            .required(true)
            .help("A game's name, an instance in JSON, a file that holds one, or - to read one");
        let positional = Arg::new("ARGS")
            .action(ArgAction::Append)
            .allow_negative_numbers(true)
            .help("The game's leading fields, such as Nim's heaps");
        command
            .args([source, positional])
            .args(COMMON.iter().map(|field| flag(field).help_heading("Rules")))
            .mut_arg("flavor", |arg| arg.alias("flavour"))
            // Their meaning depends on the game, so `games_help` lists them under each.
            .args(
                game_fields()
                    .into_iter()
                    .map(|field| flag(field).hide(true)),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for InstanceArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let text = |name| matches.get_one::<String>(name).cloned();
        let fields = game_fields().into_iter().chain(COMMON);
        Ok(InstanceArgs {
            source: text("GAME").unwrap_or_default(),
            positional: matches
                .get_many("ARGS")
                .unwrap_or_default()
                .cloned()
                .collect(),
            flags: fields
                .filter_map(|field| Some((field, text(field.name)?)))
                .collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl InstanceArgs {
    /// The instance's object, and the name of its file if it has one. Flags override JSON.
    pub(crate) fn read(&self, search: &Search, meter: &Meter) -> Result<(Object, Option<String>)> {
        let path = Path::new(&self.source);
        let (mut object, file) = match games::find(&self.source) {
            Ok(family) => (self.named(family)?, None),
            Err(_) if !self.positional.is_empty() && (path.exists() || self.is_json()) => {
                let extra = &self.positional[0];
                return Err(Error::Input(format!(
                    "unexpected {extra:?} after an instance"
                )));
            }
            Err(_) if self.is_json() => (json::object(self.source.as_bytes(), meter)?, None),
            Err(_) if self.source == "-" || self.source.contains(['.', '/']) || path.exists() => {
                let mut input = search.open(path)?;
                let object = json::object(&input.rest()?, meter);
                let name = input.name().to_owned();
                (object.map_err(|error| error.at(&name))?, Some(name))
            }
            Err(unknown) => return Err(unknown),
        };
        let name = object.get("game").and_then(|name| name.as_str());
        let family = name.and_then(|name| games::find(name).ok());
        let own_fields = family.map_or(&[][..], |family| family.fields);
        for (field, text) in &self.flags {
            let own = own_fields.iter().find(|own| own.name == field.name);
            set(&mut object, own.unwrap_or(field), text)?;
        }
        Ok((object, file))
    }

    fn is_json(&self) -> bool {
        self.source.trim_start().starts_with(['{', '['])
    }

    /// The game's name, its positional fields, and the fields that are implied.
    fn named(&self, family: &Family) -> Result<Object> {
        let mut object = Object::from_iter([("game".to_owned(), family.name.into())]);
        let mut rest = &self.positional[..];
        for field in family.fields {
            if field.positional && !rest.is_empty() {
                if self.flags.iter().any(|(flag, _)| flag.name == field.name) {
                    return Err(Error::Input(format!("{:?} is given twice", field.name)));
                }
                let count = if field.shape == Shape::List {
                    rest.len()
                } else {
                    1
                };
                let (own, others) = rest.split_at(count);
                set(&mut object, field, &own.join(" "))?;
                rest = others;
            } else if let Some(text) = field.implied {
                set(&mut object, field, text)?;
            }
        }
        match rest {
            [] => Ok(object),
            [extra, ..] => Err(Error::Input(format!(
                "unexpected {extra:?}; an example is `qcg solve {} {}`",
                family.name, family.example
            ))),
        }
    }
}

fn set(object: &mut Object, field: &Field, text: &str) -> Result<()> {
    let value = parse_field(field.shape, text);
    let value = value.map_err(|error| error.at(format_args!("{:?}", field.name)))?;
    object.insert(field.name.to_owned(), value);
    Ok(())
}
