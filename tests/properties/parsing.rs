//! Generated inputs survive printing, and damage to their text never causes a panic.

use banrye_model::{Domain, TextInput};
use banrye_problems::Builtin;
use proptest::prelude::*;

use crate::{for_each_problem, for_inputs};

for_each_problem!(printing_and_parsing_round_trip, damaged_text_never_panics);

fn printing_and_parsing_round_trip<B: Builtin>() {
    for_inputs::<B>(Domain::Relaxed, usize::MAX, |input| {
        prop_assert_eq!(&B::Input::parse(&input.to_string()).unwrap(), input);
        Ok(())
    });
}

fn damaged_text_never_panics<B: Builtin>() {
    for_inputs::<B>(Domain::Relaxed, 30, |input| {
        let text = input.to_string().into_bytes();
        for at in 0..text.len().min(80) {
            for byte in *b"0 9\n\xe2x" {
                let mut damaged = text.clone();
                damaged[at] = byte;
                let texts = [&damaged[..at], &damaged].map(String::from_utf8_lossy);
                for parsed in texts.iter().flat_map(|text| B::Input::parse(text)) {
                    prop_assert!(parsed.is_well_formed());
                }
            }
        }
        Ok(())
    });
}
