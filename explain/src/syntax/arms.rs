//! The parts of a program that a run may pass by.

use std::ops::Range;

use super::grammar::{BRANCH, LOOP};
use super::tree::{Parsed, is, is_field};

const ARMS: [&str; 6] = [
    "else_clause",
    "elif_clause",
    "case_statement",
    "switch_block_statement_group",
    "match_arm",
    "case_clause",
];

/// One way that a branch, a loop or a switch may go.
pub(crate) struct Arm {
    pub range: Range<usize>,
    /// The statement that it is part of.
    pub statement: Range<usize>,
}

pub(crate) fn arms(parsed: &Parsed<'_>) -> Vec<Arm> {
    let arm = |node: tree_sitter::Node<'_>| {
        let parent = node.parent()?;
        let is_part = (is(parent, BRANCH) || is(parent, LOOP))
            && ["consequence", "alternative", "body"].iter().any(|it| is_field(node, it));
        (is_part || is(node, &ARMS))
            .then(|| Arm { range: node.byte_range(), statement: parent.byte_range() })
    };
    parsed
        .nodes()
        .filter(|it| it.is_named() && !it.byte_range().is_empty())
        .filter_map(arm)
        .collect()
}
