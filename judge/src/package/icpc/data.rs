//! `data/`: the tests, each with the arguments that it inherits from its groups.

use std::path::{Path, PathBuf};

use banrye_core::engine::files::name_of;
use yaml_rust2::Yaml;

use super::parts::{Package, parts_of};
use crate::folder::{Arguments, ContentsError, Origin, Test};
use crate::package::loading::{invalid, unsupported};
use crate::yaml::{entries, scalar, words};

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// A link to a directory above would otherwise never end.
const MAX_DEPTH: usize = 8;

struct Reader<'a> {
    package: &'a Package<'a>,
    validators: &'a [PathBuf],
    /// The output validator's arguments for every test, before those of a group.
    flags: &'a [String],
    tests: Vec<Test>,
}

pub(super) fn tests(
    package: &Package<'_>,
    validators: &[PathBuf],
    flags: &[String],
) -> Result<Vec<Test>, ContentsError> {
    let (mut reader, data) =
        (Reader { package, validators, flags, tests: Vec::new() }, package.root.join("data"));
    let top = reader.inherited(
        &GROUP_FILES.map(|it| data.join(it)),
        Arguments { checker: flags.into(), ..Arguments::default() },
    )?;
    ["sample", "secret"]
        .into_iter()
        .try_for_each(|name| reader.group(&data.join(name), name, &top))?;
    Ok(reader.tests)
}

impl Reader<'_> {
    fn group(
        &mut self,
        directory: &Path,
        name: &str,
        outer: &Arguments,
    ) -> Result<(), ContentsError> {
        if name.matches('/').count() > MAX_DEPTH {
            return Err(invalid(directory, "its groups are nested too deeply"));
        }
        let own = self.inherited(&GROUP_FILES.map(|it| directory.join(it)), outer.clone())?;
        for path in parts_of(directory) {
            let (name, extension) =
                (format!("{name}/{}", name_of(&path)), path.extension().unwrap_or_default());
            if path.is_dir() && extension == "files" {
                return Err(unsupported(&path, "tests that bring files are"));
            } else if path.is_dir() {
                self.group(&path, &name, &own)?;
            } else if let Some(name) = name.strip_suffix(".in") {
                let arguments = self.inherited(&[path.with_extension("yaml")], own.clone())?;
                let answer = Some(path.with_extension("ans")).filter(|it| it.is_file());
                self.tests.push(Test {
                    name: name.into(),
                    origin: Origin::File(path),
                    answer,
                    arguments,
                });
            }
        }
        Ok(())
    }

    /// `arguments`, with what these files change.
    fn inherited(
        &self,
        files: &[PathBuf],
        mut arguments: Arguments,
    ) -> Result<Arguments, ContentsError> {
        for file in files {
            let settings = self.package.settings(file)?;
            if !words(&settings["args"]).is_empty() {
                return Err(unsupported(file, "tests that give a submission arguments are"));
            }
            let setting = |side: &str| {
                let keys =
                    ["args", "flags"].map(|it| &settings[&*format!("{side}_validator_{it}")]);
                keys.into_iter().find(|it| !it.is_badvalue())
            };
            if let Some(value) = setting("output") {
                let own = words(if value.is_hash() { &value["flags"] } else { value });
                arguments.checker = [self.flags, &own].concat();
            }
            if let Some(value) = setting("input") {
                let all = self.validators.iter().map(|it| (it.clone(), for_validator(value, it)));
                arguments.validators = all.filter(|it| !it.1.is_empty()).collect();
            }
        }
        Ok(arguments)
    }
}

/// A setting is for all, or for the one in its `name`, or by each one's name.
fn for_validator(setting: &Yaml, validator: &Path) -> Vec<String> {
    let is_named = |name: &str| {
        validator.ends_with(name) || validator.file_stem().is_some_and(|it| it == name)
    };
    match scalar(&setting["name"]) {
        _ if !setting.is_hash() => words(setting),
        Some(name) if is_named(&name) => words(&setting["flags"]),
        _ => entries(setting).filter(|it| is_named(&it.0)).flat_map(|it| words(it.1)).collect(),
    }
}
