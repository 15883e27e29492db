//! What the PROBLEM on a command line stands for.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use banrye_judge::archive::{Archive, ProblemId};
use banrye_judge::folder::Contents;
use banrye_judge::package;
use banrye_problems::BuiltinId;
use banrye_runner::obstacle_to_confinement;

use super::archive::{consents, folder_of};
use crate::cli::{ArchiveFlags, builtin_names};
use crate::terminal::{self, Progress};

pub enum Named {
    Builtin(BuiltinId),
    Folder(Located),
}

/// A problem folder on this machine.
#[derive(Clone, PartialEq)]
pub struct Located {
    pub path: PathBuf,
    owner: Owner,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    User,
    /// Someone else, whose programs run confined if the system can do that.
    Archive {
        can_confine: bool,
    },
}

/// By its name, or by its number in any form.
pub fn builtin_named(name: &str) -> Option<BuiltinId> {
    BuiltinId::find(name).or_else(|| BuiltinId::find(ProblemId::parse(name)?.number()?))
}

impl Named {
    /// A built-in name comes first, then a path that exists, and then a problem of the archive.
    pub fn resolve(problem: &Path, flags: &ArchiveFlags) -> Result<Self> {
        let name = problem.to_str().unwrap_or_default();
        let path = match (builtin_named(name), ProblemId::parse(name)) {
            (Some(id), _) if BuiltinId::find(name).is_some() || !problem.is_dir() => {
                return Ok(Self::Builtin(id));
            }
            _ if problem.is_dir() && Archive::has_downloaded(problem) => problem.into(),
            _ if problem.is_dir() || package::is_zip(problem) => {
                return Ok(Self::Folder(Located { path: problem.into(), owner: Owner::User }));
            }
            (_, Some(id)) => folder_of(&id, flags)?,
            _ => bail!(
                "`{}` is neither a folder nor one of {}, nor a problem's number or address",
                problem.display(),
                builtin_names()
            ),
        };
        let obstacle = obstacle_to_confinement();
        if let Some(why) = &obstacle {
            terminal::warn(format!(
                "this system cannot confine the archive's programs ({why}), so they would run with your rights"
            ));
            ensure!(
                consents(flags, &Progress::start(), "Run them?"),
                "pass --yes to run them all the same"
            );
        }
        Ok(Self::Folder(Located {
            path,
            owner: Owner::Archive { can_confine: obstacle.is_none() },
        }))
    }
}

impl Located {
    /// Whether it is a directory of the user's own, which may be added to.
    pub fn is_writable(&self) -> bool {
        self.owner == Owner::User && self.path.is_dir()
    }

    pub fn contents(&self) -> Result<Contents> {
        Ok(match self.owner {
            Owner::User => package::read(&self.path)?,
            Owner::Archive { can_confine } => Contents::read_foreign(&self.path, can_confine)?,
        })
    }
}
