//! Python and JavaScript, whose build is a syntax check.

use super::BuildError;
use super::job::{Job, Words};
use crate::Program;
use crate::program::Host;

const PYTHON_HOST: (&str, &str) = ("banrye_host.py", include_str!("../../hosts/banrye_host.py"));

/// Checks the syntax, and says where the interpreter really is: a version manager's shim can take
/// longer to start than the program takes to run.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open('main.py', 'rb').read(), 'main.py', 'exec'); print(sys.executable)";

pub(super) fn python(job: &Job<'_>) -> Result<Program, BuildError> {
    let named = job.interpreter(&["python3", "python"])?;
    let directory = job.directory(&[PYTHON_HOST])?;
    let real = job.run(&named.and(["-c", PYTHON_CHECK]), &directory)?.stdout;
    let is_plain = named.0.len() == 1 && std::path::Path::new(real.trim_end()).is_file();
    let python = if is_plain { Words::default().and([real.trim_end()]) } else { named }
        .and(&job.options.flags);
    let (host, main) = (directory.join(PYTHON_HOST.0), directory.join("main.py"));
    let host = |name, mode| Host { name, words: python.and([&host]).and([mode]).and([&main]).0 };
    Ok(Program {
        hosts: vec![host("one interpreter", "reuse"), host("a forking interpreter", "fork")],
        // A fixed hash seed makes the order of a set the same in every run.
        environment: vec![
            ("PYTHONHASHSEED", "0"),
            ("PYTHONUTF8", "1"),
            ("PYTHONUNBUFFERED", ""),
            ("PYTHONDONTWRITEBYTECODE", "1"),
        ],
        ..job.program(python.and([&main]))
    })
}

/// Node.js has no warm host. A program can end through any callback of its event loop, and share
/// state through any built-in module, so none could be trusted as a fresh process can.
pub(super) fn javascript(job: &Job<'_>) -> Result<Program, BuildError> {
    let node = job.interpreter(&["node", "nodejs"])?;
    let directory = job.directory(&[])?;
    let main = directory.join(&job.source.copy_name);
    job.run(&node.and(["--check"]).and([&main]), &directory)?;
    Ok(job.program(node.and(["--stack-size=262144"]).and(&job.options.flags).and([main])))
}
