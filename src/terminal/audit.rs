//! The report of `verify FOLDER`.

use std::path::Path;

use banrye_harness::folder::audit::{Audit, DRAWS};

use super::{Page, bad, count, good, printable, strong, wary};

impl Page {
    pub fn audit(&mut self, path: &Path, audit: &Result<Audit, String>) {
        self.gap();
        let name = strong(printable(&path.display().to_string()));
        let audit = match audit {
            Ok(audit) => audit,
            Err(reason) => {
                self.line(format!("{} {name}", bad("UNUSABLE:")));
                return self.excerpt(reason);
            }
        };
        self.line(format!(
            "{} {name}",
            if audit.has_finding() { bad("FAILED:") } else { good("ok:") }
        ));
        let valid = match audit.distinct_draws {
            Some(_) => format!("{} of {} valid", audit.fixed - audit.invalid.len(), audit.fixed),
            None => format!("{}, with no validator to check them", audit.fixed),
        };
        let mut rows = vec![["fixed inputs".into(), valid]];
        rows.extend(audit.invalid.iter().map(|reason| [bad("invalid"), printable(reason)]));
        rows.extend(audit.distinct_draws.map(|distinct| {
            [
                "validator".into(),
                format!("{} from {DRAWS} draws", count(distinct, "distinct valid input")),
            ]
        }));
        let inputs = count(audit.agreed, "input");
        rows.push(match (&audit.doubt, audit.correct) {
            (Some(doubt), _) => [bad("correct"), printable(&doubt.reason)],
            (None, 1) => {
                ["correct".into(), format!("1 solution ran {inputs}, and gave any stored answers")]
            }
            (None, several) => [
                "correct".into(),
                format!("{several} solutions and any stored answers agree on {inputs}"),
            ],
        });
        for (name, found) in &audit.rejected {
            rows.push(match found {
                Ok(found) => {
                    let (kind, size) = (found.kind.phrase(), count(found.size, "token"));
                    [
                        "rejected".into(),
                        format!(
                            "{} is refuted: {kind} on {size}, from {}",
                            printable(name),
                            found.found_size
                        ),
                    ]
                }
                Err(reason) => [bad("rejected"), printable(&format!("{name} {reason}"))],
            });
        }
        rows.extend(audit.warnings.iter().map(|warning| [wary("warning"), printable(warning)]));
        self.table(&rows);
        if let Some(doubt) = audit.doubt.as_ref().filter(|it| !it.evidence.is_empty()) {
            self.gap();
            self.excerpt(&doubt.evidence);
        }
    }
}
