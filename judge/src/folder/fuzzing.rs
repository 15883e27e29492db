//! The parsers of metadata, of corpus records and of programs' replies, as one fuzz target.

use std::rc::Rc;

use banrye_core::engine::corpus::Record;

use super::metadata::Metadata;
use super::reach::Reach;
use super::reply::{Reply, Step, unframed};
use crate::structure::{Structure, edits};

/// Gives the bytes to each parser. None may panic, and what is printed too must parse back.
pub fn parse_everything(bytes: &[u8]) {
    let _ = (Metadata::parse(bytes), Step::parse(bytes), unframed(bytes));
    if let Some(reply) = banrye_runner::Reply::parse(bytes) {
        assert_eq!(banrye_runner::Reply::parse(reply.to_string().as_bytes()), Some(reply));
    }
    if let Ok(record) = Record::parse(bytes) {
        assert_eq!(Record::parse(record.text().as_bytes()), Ok(record));
    }
    // A reply, a zero byte, and the text that the reply is about.
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let reply = Reply::parse(parts.next().unwrap_or_default()).ok();
    let text = String::from_utf8_lossy(parts.next().unwrap_or_default());
    reply.iter().for_each(|it| Reach::default().note(&it.reading.bounds));
    let recorded = reply.and_then(|it| Structure::recorded(&text, &it.reading.atoms));
    let structure = Rc::new(recorded.unwrap_or_else(|| Structure::guessed(&text)));
    edits(&structure).iter().step_by(7).take(64).for_each(|edit| drop(edit()));
}
