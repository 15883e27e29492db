//! A folder's `metadata.yaml`.

use std::collections::BTreeMap;
use std::time::Duration;

use banrye_runner::Limits;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY_MIB: u64 = 256;
/// Judges link statically and count less of the C library than resident memory does here.
const MEMORY_SLACK_MIB: u64 = 16;

#[derive(Debug, Default)]
pub(super) struct Metadata {
    time: Option<Duration>,
    memory_mib: Option<u64>,
    pub has_many_answers: bool,
    pub has_no_input: bool,
    /// By file name.
    pub language_tags: BTreeMap<String, String>,
}

impl Metadata {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = banrye_model::encoding::decode(bytes).map_err(|error| error.to_string())?;
        check_shape(&text)?;
        let documents = YamlLoader::load_from_str(&text).map_err(|error| error.to_string())?;
        let fields = match documents.first() {
            None | Some(Yaml::Null) => return Ok(Self::default()),
            Some(fields @ Yaml::Hash(_)) => fields,
            Some(_) => return Err("expected lines of the form `key: value`".into()),
        };
        // The archive writes 0 where the statement gives no limit.
        let limit = |key: &str| match &fields[key] {
            Yaml::BadValue | Yaml::Null | Yaml::Integer(0) => Ok(None),
            Yaml::Integer(number @ 1..=10_000_000) => Ok(Some(*number as u64)),
            _ => Err(format!("{key} must be a whole number from 0 to 10000000")),
        };
        let switch = |key: &str| match &fields[key] {
            Yaml::BadValue | Yaml::Null => Ok(false),
            value => value.as_bool().ok_or(format!("{key} must be true or false")),
        };
        let tags = fields["codes"].as_hash().into_iter().flatten();
        Ok(Self {
            time: limit("timeLimitMs")?.map(Duration::from_millis),
            memory_mib: limit("memoryLimitMb")?,
            has_many_answers: switch("isSpecialJudge")?,
            has_no_input: switch("outputOnly")?,
            language_tags: tags
                .filter_map(|(name, tag)| Some((name.as_str()?.into(), tag.as_str()?.into())))
                .collect(),
        })
    }

    pub fn limits(&self) -> Limits {
        let memory_mib = self.memory_mib.unwrap_or(DEFAULT_MEMORY_MIB) + MEMORY_SLACK_MIB;
        Limits::new(self.time.unwrap_or(DEFAULT_TIME), memory_mib)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_memory_limit_has_the_slack_of_a_stated_one() {
        for text in ["", "timeLimitMs: 1", "memoryLimitMb: 0", "memoryLimitMb: 256"] {
            assert_eq!(Metadata::parse(text.as_bytes()).unwrap().limits().memory, 272 << 20);
        }
    }
}
