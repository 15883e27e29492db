//! One problem in `list --json`.

use banrye_harness::builtin::Builtin;
use banrye_harness::builtin::implementation::Implementation;
use banrye_model::Domain;
use serde_json::{Value, json};

pub fn catalogue<B: Builtin>() -> Value {
    let implementation = |entry: &Implementation<B>| {
        let sound = Domain::ALL.into_iter().filter(|&domain| entry.is_sound_in(domain));
        json!({
            "name": entry.name,
            "summary": entry.summary,
            "sound_in": sound.map(Domain::name).collect::<Vec<_>>(),
            "fix": entry.fault.map(|fault| fault.fix),
        })
    };
    let behaviours =
        B::BEHAVIOURS.iter().map(|it| json!({ "name": it.name, "meaning": it.meaning }));
    json!({
        "name": B::ABOUT.name,
        "number": B::ABOUT.number,
        "title": B::ABOUT.title,
        "time_limit_seconds": super::seconds(B::ABOUT.time_limit),
        "memory_limit_mib": B::ABOUT.memory_limit_mib,
        "implementations": B::IMPLEMENTATIONS.iter().map(implementation).collect::<Vec<_>>(),
        "behaviours": behaviours.collect::<Vec<_>>(),
    })
}
