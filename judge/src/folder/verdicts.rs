//! How a checker or an interactor says yes or no, by testlib's convention and by ICPC's.

use banrye_runner::{Ending, Execution};

use super::helper::Helper;

pub(super) const ICPC_YES: i32 = 42;
pub(super) const ICPC_NO: i32 = 43;
/// ICPC's directory for feedback, and the file there that says why.
pub(super) const FEEDBACK: &str = "feedback/";
pub(super) const MESSAGE: &str = "feedback/judgemessage.txt";
/// testlib's statuses for a wrong answer, a presentation error, extra output and an early end.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];

/// Its objection if it has one, or as an error how it has failed. [`MESSAGE`] is the run's first file.
pub(super) fn of(
    helper: &Helper,
    mut run: Execution,
    is_icpc: bool,
) -> Result<Option<String>, String> {
    let (yes, noes) = if is_icpc { (ICPC_YES, &[ICPC_NO][..]) } else { (0, &REJECTIONS[..]) };
    // An interpreter exits with 1 after an exception too.
    let rejects = noes.iter().any(|&it| run.ending == Ending::Exited(it))
        && (is_icpc || !helper.runner.program().died_of_an_exception(&run.stderr));
    let message = run.files.drain(..).next().filter(|_| rejects).unwrap_or_default();
    let all = [message, std::mem::take(&mut run.stderr), std::mem::take(&mut run.stdout)];
    run.stderr = all.into_iter().find(|it| !it.trim_ascii().is_empty()).unwrap_or_default();
    match () {
        () if run.ending == Ending::Exited(yes) => Ok(None),
        () if rejects => Ok(Some(helper.complaint(&run))),
        () => Err(helper.complaint(&run)),
    }
}
