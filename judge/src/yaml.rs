//! YAML files of settings.

use banrye_core::engine::files;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

/// A file's keys and values. An empty file has none.
pub(crate) fn fields(bytes: &[u8]) -> Result<Yaml, String> {
    let text = files::text(bytes);
    check_shape(&text)?;
    match YamlLoader::load_from_str(&text).map_err(|error| error.to_string())?.into_iter().next() {
        None | Some(Yaml::Null) => Ok(Yaml::Null),
        Some(fields @ Yaml::Hash(_)) => Ok(fields),
        Some(_) => Err("expected lines of the form `key: value`".into()),
    }
}

/// A list of values, or the words of one.
pub(crate) fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().filter_map(scalar).collect(),
        _ => scalar(value).iter().flat_map(|it| it.split_whitespace()).map(String::from).collect(),
    }
}

/// The keys and values of a map.
pub(crate) fn entries(value: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    value.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((scalar(key)?, value)))
}

/// A value as text, quoted or not. `None` if it is absent.
pub(crate) fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::BadValue | Yaml::Null => None,
        Yaml::String(text) | Yaml::Real(text) => Some(text.trim().into()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => Some("(not a single value)".into()),
    }
}

/// Aliases can multiply a small file's size without bound, and deep nesting overflows the stack.
fn check_shape(text: &str) -> Result<(), String> {
    const MAX_DEPTH: i32 = 16;
    let (mut parser, mut depth) = (Parser::new_from_str(text), 0);
    loop {
        let (event, place) = parser.next_token().map_err(|error| error.to_string())?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::Alias(_) => {
                return Err(format!("line {}: aliases are not supported", place.line()));
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(format!("line {}: it is nested too deeply", place.line()));
        }
    }
}
