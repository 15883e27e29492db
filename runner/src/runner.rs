//! Runs one program on many inputs, warm where that can be trusted.
//!
//! Warm execution only accelerates. A warm run is believed only when it ends quickly and normally;
//! anything else is run again cold, so every limit is judged on a fresh process. Normal runs are
//! *audited* against cold ones: the first few of each host, and then often enough to take a few
//! per cent of the time. On any difference the runner steps down to the next kind of host, and in
//! the end to none.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::paths::naming;
use crate::process::InputFile;
use crate::warm::{Served, WarmHost};
use crate::{Ending, Execution, Language, Limits, Mode, Pool, Program, Request, Workspace, cold};

/// On a larger input the start-up time no longer matters, and the limits begin to.
const MAX_WARM_INPUT: usize = 8 << 10;
/// A warm run may use this fraction of the time limit. Beyond it, a warmed-up JIT could flatter.
const WARM_SHARE: u32 = 5;
/// State that leaks from one case into the next cannot show before the second.
const FIRST_AUDITS: u32 = 3;
/// Between two audits, this many times the duration of the last one goes by.
const AUDIT_SPACING: u32 = 40;
/// After this many slow warm runs in a row, warmth is only costing time.
const MAX_SLOW_RUNS: u32 = 3;

/// A program with its workers. Any number of threads can use it at once.
pub struct Runner {
    // Dropped before the workspace that they run in.
    workers: Pool<Worker>,
    program: Program,
    /// Why each kind of host so far was given up. Its length is the index of the one in use.
    step_downs: Mutex<Vec<String>>,
    workspace: Arc<Workspace>,
}

struct Worker {
    scratch: PathBuf,
    input: InputFile,
    host: Option<WarmHost>,
    /// The kind of host that `host` and the counters are about.
    level: usize,
    audits: u32,
    next_audit: Instant,
    slow_runs: u32,
}

impl Runner {
    /// A runner that starts with the program's fastest host.
    pub fn new(program: Program, workspace: &Arc<Workspace>) -> Self {
        Self {
            workers: Pool::default(),
            program,
            step_downs: Mutex::default(),
            workspace: Arc::clone(workspace),
        }
    }

    /// The same, with every run cold.
    pub fn cold_only(mut self) -> Self {
        self.program.hosts.clear();
        self
    }

    /// The same, with these arguments in every run, warm ones included.
    pub fn with_arguments(mut self, arguments: &[&str]) -> Self {
        let hosts = self.program.hosts.iter_mut().map(|host| &mut host.words);
        for words in hosts.chain([&mut self.program.cold]) {
            words.extend(arguments.iter().map(OsString::from));
        }
        self
    }

    /// The program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The kind of warm host in use, if any.
    pub fn host(&self) -> Option<&'static str> {
        self.program.hosts.get(self.step_downs.lock().len()).map(|host| host.name)
    }

    /// A sentence for each time that it has stepped down.
    pub fn step_downs(&self) -> Vec<String> {
        self.step_downs.lock().clone()
    }

    /// Gives up the kind of host in use, because of something that the caller saw.
    pub fn distrust(&self, reason: &str) {
        let level = self.step_downs.lock().len();
        self.step_down(level, reason);
    }

    /// Runs the program once.
    pub fn run(&self, request: Request<'_>) -> io::Result<Execution> {
        if self.workspace.interrupted() {
            let (stdout, stderr, time) = (Vec::new(), Vec::new(), Duration::ZERO);
            return Ok(Execution {
                ending: Ending::Cancelled,
                stdout,
                stderr,
                time,
                read_input: false,
                warm: false,
            });
        }
        let mut worker = self.workers.take().map_or_else(|| self.hire(), Ok)?;
        for (name, contents) in request.files {
            let path = worker.scratch.join(name);
            // ext4 flushes a file that was truncated and written again, which takes milliseconds.
            let _ = fs::remove_file(&path);
            fs::write(&path, contents).map_err(|error| naming(&path, error))?;
        }
        let can_be_warm = request.mode != Mode::Cold && request.arguments.is_empty();
        let mut execution = match can_be_warm && request.input.len() <= MAX_WARM_INPUT {
            true => self.warm(&mut worker, request),
            false => self.cold(&mut worker, request),
        }?;
        self.workers.put(worker);
        let is_java = self.program.language == Some(Language::Java);
        if is_java && !execution.succeeded() && ran_out_of_heap(&execution.stderr) {
            execution.ending = Ending::MemoryLimit;
        }
        Ok(execution)
    }

    fn hire(&self) -> io::Result<Worker> {
        let scratch = self.workspace.directory()?;
        let input = InputFile::create(&scratch)?;
        Ok(Worker {
            scratch,
            input,
            host: None,
            level: 0,
            audits: 0,
            next_audit: Instant::now(),
            slow_runs: 0,
        })
    }

    fn cold(&self, worker: &mut Worker, request: Request<'_>) -> io::Result<Execution> {
        let mut command = self.program.command(&self.program.cold, &worker.scratch, request.limits);
        command.args(request.arguments);
        worker.input.set(request.input)?;
        let limits = self.program.watched(request.limits);
        cold::run(command, &mut worker.input, limits, &self.workspace, request.cancelled)
    }

    fn warm(&self, worker: &mut Worker, request: Request<'_>) -> io::Result<Execution> {
        let Some(warm) = self.serve(worker, request)? else { return self.cold(worker, request) };
        worker.slow_runs = if warm.ending == Ending::TimeLimit { worker.slow_runs + 1 } else { 0 };
        let audit_is_due = worker.audits < FIRST_AUDITS || Instant::now() >= worker.next_audit;
        let is_believed =
            if warm.succeeded() { !audit_is_due } else { request.mode == Mode::Hasty };
        if is_believed || warm.ending == Ending::Cancelled {
            return Ok(warm);
        }

        let began = Instant::now();
        let cold = self.cold(worker, request)?;
        worker.audits += 1;
        worker.next_audit =
            Instant::now() + AUDIT_SPACING * began.elapsed().max(Duration::from_millis(1));
        let has_ended =
            |run: &Execution| matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_));
        let differs =
            warm.ending != cold.ending || (cold.succeeded() && warm.stdout != cold.stdout);
        if has_ended(&warm) && has_ended(&cold) && differs {
            self.step_down(worker.level, "a fresh process gave another result");
        } else if worker.slow_runs >= MAX_SLOW_RUNS && has_ended(&cold) {
            self.step_down(worker.level, "its runs take too long to gain from it");
        }
        Ok(cold)
    }

    /// Runs it in the best host that is still trusted, if there is one.
    fn serve(&self, worker: &mut Worker, request: Request<'_>) -> io::Result<Option<Execution>> {
        let share = if request.mode == Mode::Hasty { 1 } else { WARM_SHARE };
        let limits =
            Limits { time: request.limits.time / share, ..self.program.watched(request.limits) };
        let cancelled = || self.workspace.interrupted() || (request.cancelled)();
        loop {
            let level = self.step_downs.lock().len();
            if level != worker.level {
                (worker.host, worker.level, worker.audits, worker.slow_runs) = (None, level, 0, 0);
            }
            let Some(kind) = self.program.hosts.get(level) else { return Ok(None) };
            if worker.host.is_none() {
                let command = self.program.command(&kind.words, &worker.scratch, request.limits);
                worker.host = WarmHost::start(command, &mut worker.input, &self.workspace)?;
            }
            let served = match &mut worker.host {
                None if cancelled() => return Ok(None),
                None => Served::Unfit("its host did not start cleanly".into()),
                Some(host) => {
                    worker.input.set(request.input).and_then(|()| host.serve(limits, &cancelled))?
                }
            };
            match served {
                Served::Ran(execution) => return Ok(Some(execution)),
                Served::RanLast(execution) => {
                    worker.host = None;
                    return Ok(Some(execution));
                }
                Served::Unfit(reason) => self.step_down(level, &reason),
            }
        }
    }

    /// Gives up the host at `level`, unless another worker has done so already.
    fn step_down(&self, level: usize, reason: &str) {
        let mut steps = self.step_downs.lock();
        if let Some(host) = self.program.hosts.get(level).filter(|_| steps.len() == level) {
            let next = self
                .program
                .hosts
                .get(level + 1)
                .map_or("a fresh process for each input", |it| it.name);
            steps.push(format!("stepped down from {} to {next}: {reason}", host.name));
        }
    }
}

fn ran_out_of_heap(stderr: &[u8]) -> bool {
    String::from_utf8_lossy(stderr).contains("java.lang.OutOfMemoryError: Java heap space")
}
