//! Raw bytes to every parser: none may panic, and whatever parses must survive a round trip.

use banrye_model::TextInput;
use banrye_runner::Reply;

use crate::builtin::Inputs;
use crate::corpus::Record;
use crate::problems::BuiltinId;
use crate::with_builtin;

/// Gives the bytes to every parser.
pub fn parse(bytes: &[u8]) {
    for id in BuiltinId::ALL {
        with_builtin!(id, B => round_trip::<<B as Inputs>::Input>(bytes));
    }
    if let Some(reply) = Reply::parse(bytes) {
        assert_eq!(Reply::parse(reply.to_string().as_bytes()), Some(reply));
    }
    crate::folder::parse_everything(bytes);
    if let Ok(record) = Record::parse(bytes) {
        assert_eq!(Record::parse(record.text().as_bytes()), Ok(record));
    }
}

fn round_trip<I: TextInput>(bytes: &[u8]) {
    match I::from_bytes(bytes) {
        Ok(input) => {
            assert!(input.is_well_formed(), "this parses, but is outside the limits:\n{input}");
            assert_eq!(
                I::parse(&input.to_string()).as_ref(),
                Ok(&input),
                "no round trip:\n{input}"
            );
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}
