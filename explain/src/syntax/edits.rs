//! The slips that people make, each undone at each place where it could have been made.

use std::ops::Range;

use tree_sitter::Node;

use super::grammar::{
    ARGUMENTS, ARITHMETIC, ASSIGNMENT, BINARY, BLOCK, BRANCH, CALL, COMPARISON, DECLARATION,
    Dialect, INITIALISER, INTEGER, JUMP, LOOP, STRING, SUBSCRIPT, TEXT,
};
use super::tree::{Parsed, ancestors, condition, descendants, is, is_field, operands, operator};
use super::variables::{Variable, Variables};

/// Each makes the probe's build slower. The least likely are dropped.
const MAX_EDITS: usize = 900;
const MAX_OTHER_VARIABLES: usize = 3;
/// Deeper code is generated, and the passes over it recurse.
const MAX_DEPTH: usize = 100;

/// The functions of C++ that are known not to take a variable by reference.
const TAKE_VALUES: [&str; 8] =
    ["min", "max", "printf", "push", "push_back", "make_pair", "substr", "at"];

/// These bytes of a source, and what takes their place.
pub type Splice = (Range<usize>, String);

/// A change to a source.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What sort of slip it undoes.
    pub kind: EditKind,
    /// In order, and apart.
    pub splices: Vec<Splice>,
    /// The line of the first, from 1.
    pub line: usize,
}

/// The likeliest to be the real slip first, where several mend a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditKind {
    /// A 64-bit type or product.
    Wider,
    /// An array with more room.
    Larger,
    /// Other letters in a string.
    Text,
    /// Another comparison.
    Comparison,
    /// Another starting value.
    Start,
    /// Another constant.
    Constant,
    /// Another variable.
    Variable,
    /// Another operator, function or jump.
    Operator,
    /// One more or less.
    OffByOne,
    /// A statement or a test left out.
    Removal,
}

/// A source after an edit.
pub(crate) fn applied(parsed: &Parsed<'_>, edit: &Edit) -> String {
    parsed.spliced(0..parsed.text.len(), edit.splices.iter().map(|(at, new)| (at.clone(), &**new)))
}

/// Those that change one expression or statement. `answer` is that of a failing input.
pub(crate) fn small_edits(parsed: &Parsed<'_>, answer: &str) -> Vec<Edit> {
    let mut depths = vec![(parsed.root(), 0)];
    while let Some((node, depth)) = depths.pop() {
        if depth > MAX_DEPTH {
            return Vec::new();
        }
        depths.extend(operands(node).into_iter().map(|it| (it, depth + 1)));
    }
    let mut editor = Editor { parsed, variables: Variables::of(parsed), answer, all: Vec::new() };
    let sets_up_streams = |it: &Node<'_>| {
        it.kind() == "expression_statement"
            && ["tie(", "sync_with_stdio"].iter().any(|call| parsed.code(*it).contains(call))
    };
    let habits = Vec::from_iter(parsed.nodes().filter(sets_up_streams).map(|it| it.byte_range()));
    for node in parsed.nodes().filter(|it| {
        !it.has_error() && !habits.iter().any(|habit| habit.contains(&it.start_byte()))
    }) {
        match node.is_named() {
            true => editor.node(node),
            false => editor.token(node),
        }
    }
    editor.all.sort_by_key(|it| it.kind);
    editor.all.truncate(MAX_EDITS);
    editor.all
}

struct Editor<'t> {
    parsed: &'t Parsed<'t>,
    variables: Variables<'t>,
    answer: &'t str,
    all: Vec<Edit>,
}

impl<'t> Editor<'t> {
    fn propose(
        &mut self,
        kind: EditKind,
        node: Node<'_>,
        texts: impl IntoIterator<Item = impl Into<String>>,
    ) {
        let (line, old) = (node.start_position().row + 1, self.parsed.code(node));
        let mut texts =
            Vec::from_iter(texts.into_iter().map(Into::into).filter(|it: &String| it != old));
        texts.dedup();
        self.all.extend(texts.into_iter().map(|it| Edit {
            kind,
            splices: vec![(node.byte_range(), it)],
            line,
        }));
    }

    fn is_python(&self) -> bool {
        self.parsed.dialect == Dialect::Python
    }

    fn token(&mut self, token: Node<'t>) {
        let Some(parent) = token.parent() else { return };
        let sides = operands(parent);
        let are_numbers = !sides.is_empty() && sides.iter().all(|it| self.variables.is_number(*it));
        let has_order =
            sides.iter().any(|it| self.variables.is_number(*it) || it.kind().starts_with("field_"));
        if is(parent, BINARY) && COMPARISON.contains(&token.kind()) {
            let others: &[_] = match token.kind() {
                "==" if has_order => &["!=", "<=", ">="],
                "!=" if has_order => &["==", "<", ">"],
                "==" | "!=" => &["==", "!="],
                _ if !has_order => &[],
                "<" => &["<=", ">"],
                "<=" => &["<", ">=", "=="],
                ">" => &[">=", "<"],
                _ => &[">", "<=", "=="],
            };
            return self.propose(EditKind::Comparison, token, others.iter().copied());
        }
        let is_operation = is(parent, BINARY) || is(parent, ASSIGNMENT);
        let others: &[_] = match token.kind() {
            "&&" | "||" if is_operation => &["&&", "||"],
            "and" | "or" => &["and", "or"],
            "break" | "continue" if ancestors(token).any(|it| is(it, LOOP)) => {
                &["break", "continue"]
            }
            ".." | "..=" if is_field(parent, "value") => &["..", "..="],
            _ if !is_operation || !are_numbers => &[],
            "+" | "-" => &["+", "-"],
            "*" => &["+"],
            "/" | "//" if self.is_python() => &["/", "//"],
            "+=" | "-=" => &["+=", "-=", "="],
            "=" if ancestors(token).any(|it| is(it, LOOP)) && sides.len() == 2 => &["+="],
            _ => &[],
        };
        self.propose(EditKind::Operator, token, others.iter().copied());
    }

    fn node(&mut self, node: Node<'t>) {
        let Some(parent) = node.parent() else { return };
        let code = self.parsed.code(node);
        match node.kind() {
            "true" | "false" | "boolean_literal" if !is_field(node, "condition") => {
                let both = if self.is_python() { ["True", "False"] } else { ["true", "false"] };
                self.propose(EditKind::Constant, node, both);
            }
            _ if ["min", "max"].contains(&code)
                && self.variables.find(code, node.start_byte()).is_none() =>
            {
                self.propose(EditKind::Operator, node, ["min", "max"]);
            }
            "identifier" => self.other_variables(node, parent),
            _ if is(node, INTEGER) => self.integer(node, parent),
            _ if is(node, TEXT) => self.text(node),
            _ if is(node, BRANCH) => {
                let both = match self.parsed.dialect {
                    Dialect::Python => ["False", "True"],
                    Dialect::C => ["0", "1"],
                    _ => ["false", "true"],
                };
                condition(node)
                    .into_iter()
                    .for_each(|it| self.propose(EditKind::Removal, it, both));
            }
            _ if is(node, BINARY) => self.operation(node),
            _ => {}
        }
        let is_statement = node.kind() == "expression_statement"
            || is(node, JUMP)
            || (is(parent, BLOCK) && (is(node, CALL) || is(node, ASSIGNMENT)) && self.is_python());
        if is_statement && !descendants(node).any(|it| is(it, BLOCK)) {
            self.propose(EditKind::Removal, node, [if self.is_python() { "pass" } else { "" }]);
        }
        if self.is_result(node, parent) && self.variables.is_number(node) && !is(node, INTEGER) {
            self.off_by_one(node);
        }
    }

    /// Whether it is a whole bound, index, or value that is stored, returned or printed.
    fn is_result(&self, node: Node<'t>, parent: Node<'t>) -> bool {
        let is_last = operands(parent).last() == Some(&node) && operands(parent).len() > 1;
        let callee = || Some(self.parsed.code(*operands(parent.parent()?).first()?));
        let is_expression = !["slice", "list_splat", "keyword_argument", "argument_list"]
            .contains(&node.kind())
            && !node.kind().ends_with("_list");
        is_expression
            && match parent.kind() {
                "subscript_argument_list" | "return_statement" | "slice" | "range_expression" => {
                    true
                }
                _ if is(parent, ARGUMENTS) => {
                    let own = |name: &str| {
                        self.variables.all.iter().find(|it| it.is_function && it.name == name)
                    };
                    let takes_values = |name: &str| match self.parsed.dialect {
                        Dialect::Python => {
                            ["range", "print"].contains(&name)
                                || self.parsed.text.contains(&format!("def {name}("))
                        }
                        Dialect::Cpp => own(name)
                            .map_or(TAKE_VALUES.iter().any(|it| name.ends_with(it)), |it| {
                                !self.parsed.code(it.declarator).contains('&')
                            }),
                        _ => true,
                    };
                    callee().is_some_and(takes_values)
                }
                _ if is(parent, INITIALISER) => is_field(node, "value"),
                _ if is(parent, BINARY) => {
                    is_last
                        && operator(parent).is_some_and(|it| it == "<<" || COMPARISON.contains(&it))
                }
                _ => is_last && (is(parent, SUBSCRIPT) || is(parent, ASSIGNMENT)),
            }
    }

    fn off_by_one(&mut self, node: Node<'t>) {
        let code = self.parsed.code(node);
        let is_sum = matches!(operator(node), Some("+" | "-"));
        let is_loose = node.kind().contains("conditional")
            || node.kind().contains("ternary")
            || is(node, ASSIGNMENT)
            || operator(node).is_some_and(|it| !ARITHMETIC.contains(&it));
        // A constant at the end of a sum has edits of its own.
        let ends_in_a_constant = is_sum && operands(node).last().is_some_and(|it| is(*it, INTEGER));
        if !is_loose && !ends_in_a_constant {
            self.propose(EditKind::OffByOne, node, [format!("{code} + 1"), format!("{code} - 1")]);
        }
    }

    fn operation(&mut self, node: Node<'t>) {
        let [left, right] = operands(node)[..] else { return };
        let [code, left_code, right_code] = [node, left, right].map(|it| self.parsed.code(it));
        let is_number = self.variables.is_number(node);
        match (operator(node).unwrap_or_default(), self.parsed.dialect) {
            ("&&" | "||" | "and" | "or", _) => {
                self.propose(EditKind::Removal, node, [left_code, right_code])
            }
            ("+" | "-", _) if right_code == "1" => {
                self.propose(EditKind::Constant, node, [left_code])
            }
            ("*", Dialect::C | Dialect::Cpp) if is_number && operator(left) != Some("*") => {
                self.propose(EditKind::Wider, node, [format!("1LL * {code}")]);
            }
            ("*", Dialect::Java) if is_number && operator(left) != Some("*") => {
                self.propose(EditKind::Wider, node, [format!("1L * {code}")]);
            }
            ("<<", Dialect::C | Dialect::Cpp) if left_code == "1" => {
                self.propose(EditKind::Wider, left, ["1LL"])
            }
            ("==", Dialect::Java) if is(right, STRING) => {
                self.propose(
                    EditKind::Comparison,
                    node,
                    [format!("{left_code}.equals({right_code})")],
                );
            }
            _ => {}
        }
    }

    fn integer(&mut self, node: Node<'t>, parent: Node<'t>) {
        let Ok(value) = self.parsed.code(node).parse::<i64>() else { return };
        let is_step =
            value == 1 && matches!(operator(parent), Some("+" | "-")) && is_field(node, "right");
        let near = [value.saturating_add(1), value.saturating_sub(1)].into_iter();
        // A minus sign after another would be a decrement.
        let is_tight = self.parsed.text[..node.start_byte()].ends_with('-');
        let near = near
            .filter(|&it| !((is_step && it == 0) || (is_tight && it < 0)))
            .map(|it| it.to_string());
        let whole = if parent.kind().starts_with("unary") { parent } else { node };
        let is_start = whole.parent().is_some_and(|it| is(it, INITIALISER) || is(it, ASSIGNMENT))
            && ancestors(whole).take(3).all(|it| !is(it, LOOP));
        self.propose(if is_start { EditKind::Start } else { EditKind::Constant }, node, near);
        if is_start {
            let extremes = if self.is_python() {
                ["10**18", "-10**18"]
            } else {
                ["2000000000", "-2000000000"]
            };
            self.propose(EditKind::Start, whole, extremes);
        } else if value >= 10 && self.is_python() {
            self.propose(EditKind::Constant, node, [value.saturating_mul(10).to_string()]);
        }
    }

    fn text(&mut self, node: Node<'t>) {
        let code = self.parsed.code(node);
        if code.contains(['%', '{', '\\', '\n']) || !code.contains(char::is_alphabetic) {
            return;
        }
        let (lower, upper) = (code.to_lowercase(), code.to_uppercase());
        let title = String::from_iter(upper.chars().take(1).chain(lower.chars().skip(1)));
        let is_plain = |it: &&str| it.len() < 80 && !it.contains(['"', '\'', '\\', '%', '{', '}']);
        let lines =
            self.answer.lines().map(str::trim).filter(|it| it.contains(char::is_alphabetic));
        let wanted = lines.filter(is_plain).take(1).map(String::from);
        let texts =
            std::collections::BTreeSet::from_iter([lower, upper, title].into_iter().chain(wanted));
        self.propose(EditKind::Text, node, texts);
    }

    /// Those that are mistaken for each other: declared together, counters both, or named alike.
    fn other_variables(&mut self, node: Node<'t>, parent: Node<'t>) {
        let (name, at) = (self.parsed.code(node), node.start_byte());
        let is_written =
            is(parent, DECLARATION) || is_field(node, "declarator") || is_field(node, "attribute");
        let Some(own) =
            self.variables.find(name, at).filter(|it| it.depth.is_some() && !it.is_function)
        else {
            return;
        };
        if is_written || (is(parent, ASSIGNMENT) && is_field(node, "left") && self.is_python()) {
            return;
        }
        let distance = |it: &Variable<'_>| match () {
            () if it.declaration == own.declaration => Some(0),
            () if it.is_counter() && own.is_counter() => Some(1),
            () if it.name.len() == name.len() || it.name.chars().next() == name.chars().next() => {
                Some(2)
            }
            () => None,
        };
        let is_visible = |it: &&Variable<'_>| {
            self.variables.find(it.name, at).is_some_and(|found| std::ptr::eq(found, *it))
        };
        let is_alike = |it: &&Variable<'_>| {
            let kind = |it: &Variable<'_>| {
                it.declaration.child_by_field_name("type").map(|it| self.parsed.code(it))
            };
            it.name != name && it.depth == own.depth && !it.is_function && kind(it) == kind(own)
        };
        let others = self.variables.all.iter().filter(is_alike).filter(is_visible);
        let mut others = Vec::from_iter(others.filter_map(|it| {
            Some((distance(it)?, it.scope.start.abs_diff(own.scope.start), it.name))
        }));
        others.sort_unstable();
        self.propose(
            EditKind::Variable,
            node,
            others.into_iter().take(MAX_OTHER_VARIABLES).map(|it| it.2),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, dialect: Dialect) -> Vec<String> {
        let parsed = Parsed::new(text, dialect).unwrap();
        small_edits(&parsed, "Yes\n").iter().map(|it| applied(&parsed, it)).collect()
    }

    #[track_caller]
    fn mends(text: &str, dialect: Dialect, slips: &[(&str, &str)]) {
        for (right, wrong) in slips {
            assert!(text.contains(right), "{right}");
            assert!(
                edited(&text.replace(right, wrong), dialect).iter().any(|it| it == text),
                "{wrong}"
            );
        }
    }

    #[test]
    fn the_usual_slips_are_undone_in_python() {
        let text = "n, m = 3, 4\nbest = 1\nfor i in range(n + 1):\n    if i <= m: best = min(best, i // 2)\nprint('Yes')\n";
        let slips = [
            ("<=", "<"),
            ("n + 1", "n"),
            ("<= m", "<= n"),
            ("= 1", "= 0"),
            ("min", "max"),
            ("//", "/"),
            ("Yes", "YES"),
        ];
        mends(text, Dialect::Python, &slips);
    }

    #[test]
    fn the_usual_slips_are_undone_in_typed_languages() {
        let body =
            "{ int n, m; long t = 0; for (int i = 0; i < n - 1; i++) t += 1LL * i * m; return t; }";
        let slips =
            [("1LL * ", ""), ("n - 1", "n"), ("i * m", "i * n"), ("+=", "="), ("i <", "i <=")];
        mends(&format!("int f() {body}"), Dialect::Cpp, &slips);
        mends(
            &format!("class A {{ long f() {} }}", body.replace("1LL * ", "")),
            Dialect::Java,
            &slips[1..],
        );
        mends(
            "fn f(n: u32) { for i in 0..n + 1 { if i > 2 { g(i); } } }",
            Dialect::Rust,
            &[("n + 1", "n"), ("i >", "i >=")],
        );
    }

    #[test]
    fn no_arithmetic_is_tried_on_what_is_no_number() {
        let all = edited(
            "struct P {}; P a, b; std::string s; P f() { s = s + s; if (a < b) return a; }",
            Dialect::Cpp,
        );
        assert!(
            !all.is_empty() && all.iter().all(|it| !it.contains(['1', '-']) && !it.contains("<=")),
            "{all:#?}"
        );
    }
}
