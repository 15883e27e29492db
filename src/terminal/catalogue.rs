//! One problem in `list`.

use banrye_harness::builtin::implementation::Implementation;
use banrye_harness::builtin::{About, Builtin};
use banrye_model::Domain;

use super::{Page, faint, strong};

impl Page {
    pub fn catalogue<B: Builtin>(&mut self) {
        let About { name, number, title, time_limit, memory_limit_mib } = B::ABOUT;
        self.gap();
        self.line(format!(
            "{}  BOJ {number}, {title}; {time_limit:?}, {memory_limit_mib} MB",
            strong(name)
        ));
        let sound = B::IMPLEMENTATIONS.iter().filter(|entry| entry.fault.is_none());
        let mut rows: Vec<_> =
            sound.map(|entry| [entry.name, "sound", entry.summary].map(String::from)).collect();
        for (entry, fault) in Implementation::<B>::faulty() {
            let status =
                if fault.domain == Domain::Strict { "faulty" } else { "faulty if relaxed" };
            rows.push([entry.name, status, entry.summary].map(String::from));
            rows.push([String::new(), String::new(), faint(format!("Fix: {}", fault.fix))]);
        }
        self.table(&rows);
    }
}
