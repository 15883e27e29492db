//! Java, whatever the package and the class are called.

use std::fs;
use std::path::Path;

use super::BuildError;
use super::job::{Job, UTF8_LOCALE};
use crate::Program;
use crate::paths::files_under;
use crate::program::Host;

const HOST: [(&str, &str); 2] = [
    ("BanryeHost.java", include_str!("../../hosts/BanryeHost.java")),
    ("BanryeLoader.java", include_str!("../../hosts/BanryeLoader.java")),
];

/// The serial collector keeps the CPU time that of one thread, and without performance data the JVM
/// leaves no file in `/tmp`.
const JVM_FLAGS: [&str; 4] =
    ["-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=1"];

pub(super) fn build(job: &Job<'_>) -> Result<Program, BuildError> {
    let (javac, java) = (job.compiler(&["javac"])?, job.interpreter(&["java"])?);
    let (directory, lease) = job.cached(&javac, &[], &HOST, |directory| {
        let common = javac.and([
            "-J-XX:-UsePerfData",
            "-J-XX:TieredStopAtLevel=1",
            "-encoding",
            "UTF-8",
            "-nowarn",
        ]);
        // By default `+` on strings is linked at run time, for milliseconds in each class loader.
        let own = common.and(["-XDstringConcat=inline", "-d", "classes"]).and(&job.options.flags);
        job.run(&own.and([&job.source.copy_name]), directory)?;
        job.run_optional(&common.and(["-d", "host"]).and(HOST.map(|(name, _)| name)), directory)
            .map(drop)
    })?;
    let (classes, host) = (directory.join("classes"), directory.join("host"));
    let main =
        main_class(job, &classes).ok_or_else(|| job.rejection("no class has a `main` method"))?;
    let java = java.and(JVM_FLAGS).and(["-cp"]);
    let words = java.and([&host]).and(["BanryeHost"]).and([&classes]).and([&main]).0;
    Ok(Program {
        hosts: Vec::from_iter(host.exists().then_some(Host { name: "one JVM", words })),
        environment: vec![UTF8_LOCALE],
        _lease: lease,
        ..job.program(java.and([&classes]).and([&main]))
    })
}

/// Of the classes with a `main` method: `Main`, or else the public one, or else the first.
fn main_class(job: &Job<'_>, classes: &Path) -> Option<String> {
    let has_main = |path: &&std::path::PathBuf| {
        let bytes = fs::read(path).unwrap_or_default();
        // The constant pool's entry for the name: its tag, its length and the text.
        bytes.windows(7).any(|entry| entry == b"\x01\0\x04main")
    };
    let public = job.source.copy_name.replace(".java", ".class");
    let files = files_under(classes);
    let best = files
        .iter()
        .filter(has_main)
        .min_by_key(|it| (!it.ends_with("Main.class"), !it.ends_with(&public)))?;
    Some(best.strip_prefix(classes).ok()?.with_extension("").to_str()?.replace('/', "."))
}
