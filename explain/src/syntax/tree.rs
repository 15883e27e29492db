//! A parsed source, and the ways to get about in it.

use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

use super::grammar::{BINARY, Dialect, Kinds};

/// A longer source is a table of answers or a library, and rewriting it would take the whole budget.
const MAX_BYTES: usize = 100_000;

pub(crate) struct Parsed<'s> {
    pub text: &'s str,
    pub dialect: Dialect,
    tree: Tree,
    line_starts: Vec<usize>,
}

impl<'s> Parsed<'s> {
    pub fn new(text: &'s str, dialect: Dialect) -> Option<Self> {
        let mut parser = Parser::new();
        parser.set_language(&dialect.grammar()).ok().filter(|()| text.len() <= MAX_BYTES)?;
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|it| it.0 + 1));
        Some(Self {
            text,
            dialect,
            tree: parser.parse(text, None)?,
            line_starts: line_starts.collect(),
        })
    }

    /// The line of a byte, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(super) fn code(&self, node: Node<'_>) -> &'s str {
        &self.text[node.byte_range()]
    }

    /// Every node, each before its children.
    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root())
    }

    /// The bytes of `range`, with these of its parts replaced. They are in order and apart.
    pub(super) fn spliced<'t>(
        &self,
        range: Range<usize>,
        splices: impl IntoIterator<Item = (Range<usize>, &'t str)>,
    ) -> String {
        let (mut text, mut copied) = (String::new(), range.start);
        for (part, new) in splices {
            text.extend([&self.text[copied..part.start], new]);
            copied = part.end;
        }
        text + &self.text[copied..range.end]
    }
}

pub(super) fn descendants(top: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut pending = vec![top];
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        pending.extend(children(node).into_iter().rev());
        Some(node)
    })
}

pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).filter(|it| !it.is_extra()).collect()
}

pub(super) fn operands(node: Node<'_>) -> Vec<Node<'_>> {
    children(node).into_iter().filter(Node::is_named).collect()
}

pub(super) fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

pub(super) fn is(node: Node<'_>, kinds: Kinds) -> bool {
    kinds.contains(&node.kind())
}

pub(super) fn is_field(node: Node<'_>, name: &str) -> bool {
    node.parent().and_then(|it| it.child_by_field_name(name)) == Some(node)
}

/// The operator of a binary expression.
pub(super) fn operator(node: Node<'_>) -> Option<&str> {
    children(node).into_iter().find(|it| is(node, BINARY) && !it.is_named()).map(|it| it.kind())
}

/// The expression that a branch or a loop tests, without the brackets of the statement.
pub(super) fn condition(statement: Node<'_>) -> Option<Node<'_>> {
    let clause = statement.child_by_field_name("condition")?;
    match clause.kind() {
        "condition_clause" => {
            clause.child_by_field_name("value").filter(|it| it.kind() != "declaration")
        }
        "parenthesized_expression" => operands(clause).pop(),
        "let_condition" | "let_chain" => None,
        _ => Some(clause),
    }
}
