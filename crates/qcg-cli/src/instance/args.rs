//! An instance given on the command line: `GAME ARGS... --FIELD VALUE`, JSON text, or a file.

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use qcg_core::Meter;

use super::{
    COMMON, Field, Fields, Instance, Shape,
    files::FileArgs,
    json::{self, Object},
    names::Names,
    source::Instances,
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
    files: FileArgs,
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

pub(crate) fn flag_name(field: &Field) -> String {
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
        Shape::Lists => arg.value_name("LISTS").allow_hyphen_values(true),
        Shape::Pairs => arg.value_name("PAIRS"),
        Shape::Moves => arg.value_name("MOVES").allow_hyphen_values(true),
        Shape::Json => arg.value_name("JSON"),
    }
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
        let command = command
            .args([source, positional])
            .args(COMMON.iter().map(|field| flag(field).help_heading("Rules")))
            .mut_arg("flavor", |arg| arg.alias("flavour"))
            // Their meaning depends on the game, so `qcg games` lists them under each.
            .args(
                game_fields()
                    .into_iter()
                    .map(|field| flag(field).hide(true)),
            );
        FileArgs::augment_args(command).next_help_heading(None::<&str>)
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
            files: FileArgs::from_arg_matches(matches)?,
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
        let loaded = self.open(search, meter)?.only(meter)?;
        Ok((loaded.object, loaded.place))
    }

    /// The instance, or with `--graph` one for each graph of a stream.
    pub(crate) fn open(&self, search: &Search, meter: &Meter) -> Result<Instances> {
        let path = Path::new(&self.source);
        if self.source == "-" && self.files.path() == Some(path) {
            return Err(Error::input(
                "standard input cannot hold both the instance and a file",
            ));
        }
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
        let mut flags = Object::new();
        for (field, text) in &self.flags {
            let own = own_fields.iter().find(|own| own.name == field.name);
            set(&mut flags, own.unwrap_or(field), text)?;
        }
        let in_file = |error: Error| error.at_any(file.as_ref());
        if !flags.is_empty()
            && let Some(names) = Names::new(Fields::new(&object), meter).map_err(in_file)?
        {
            names.resolve(&mut flags, true)?;
        }
        object.extend(flags);
        let mut source = None;
        if self.files.path().is_some() {
            // A fault that every graph of a stream would share is reported once.
            let instance = Instance::new(&object, meter).map_err(in_file)?;
            instance.lift().and(instance.is_misere()).map_err(in_file)?;
            source = self.files.open(instance.family(), &object, search, meter)?;
        }
        Ok(Instances {
            given: object,
            given_in: file,
            named: games::find(&self.source).ok(),
            source,
        })
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.source == "-" || self.files.path() == Some(Path::new("-"))
    }

    fn is_json(&self) -> bool {
        self.source.trim_start().starts_with(['{', '['])
    }

    /// The game's name and its positional fields.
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

/// Adds the fields that a command line may leave out.
pub(super) fn imply(object: &mut Object, family: &Family) -> Result<()> {
    for field in family.fields {
        if let Some(text) = field.implied.filter(|_| !object.contains_key(field.name)) {
            set(object, field, text)?;
        }
    }
    Ok(())
}

fn set(object: &mut Object, field: &Field, text: &str) -> Result<()> {
    let value = parse_field(field.shape, text);
    let value = value.map_err(|error| error.at(format_args!("{:?}", field.name)))?;
    object.insert(field.name.to_owned(), value);
    Ok(())
}
