//! Edits to the declarations of a C or C++ program. Each takes a build of its own, so it is made only
//! where a check has named a line.

use tree_sitter::Node;

use super::edits::{Edit, EditKind, Splice};
use super::grammar::{ARGUMENTS, INTEGER, STRING, SUBSCRIPT};
use super::tree::{Parsed, descendants, is, operands};
use super::variables::{Variable, Variables};

/// An array is mostly too short by an element or two, and else by a digit.
const MORE_ROOM: u64 = 5;

/// The variables that are named on a line, each once.
fn named_on<'v, 't>(
    parsed: &'t Parsed<'t>,
    variables: &'v Variables<'t>,
    line: usize,
) -> Vec<(&'v Variable<'t>, Node<'t>)> {
    let mut found = Vec::<(&Variable<'_>, _)>::new();
    for node in
        parsed.nodes().filter(|it| it.kind() == "identifier" && it.start_position().row + 1 == line)
    {
        let variable = variables.find(parsed.code(node), node.end_byte());
        let is_new =
            |it: &&Variable<'_>| found.iter().all(|known| known.0.declarator != it.declarator);
        found.extend(variable.filter(is_new).map(|it| (it, node)));
    }
    found
}

fn edit(parsed: &Parsed<'_>, kind: EditKind, mut splices: Vec<Splice>) -> Option<Edit> {
    let line = parsed.line_at(splices.first()?.0.start);
    splices.sort_by_key(|it| it.0.start);
    splices.dedup();
    Some(Edit { kind, splices, line })
}

/// 64 bits for the variables on a line, but for counters, and in the formats that read and print them.
pub(crate) fn widened(parsed: &Parsed<'_>, line: usize) -> Option<Edit> {
    let variables = Variables::of(parsed);
    let named = named_on(parsed, &variables, line).into_iter().map(|it| it.0);
    let narrow = Vec::from_iter(
        named
            .filter(|it| it.is_narrow && !it.is_counter() && it.name != "main")
            .map(|it| it.declaration),
    );
    let mut splices = Vec::new();
    for kind in narrow.iter().filter_map(|it| it.child_by_field_name("type")) {
        let word = descendants(kind)
            .find(|it| it.is_named() && ["int", "short"].contains(&parsed.code(*it)));
        splices.extend(word.map(|it| (it.byte_range(), "long long".into())));
    }
    for arguments in parsed.nodes().filter(|it| is(*it, ARGUMENTS)).map(operands) {
        let Some((format, values)) = arguments.split_first().filter(|it| is(*it.0, STRING)) else {
            continue;
        };
        let is_widened = |value: &Node<'_>| {
            let value =
                if value.kind() == "pointer_expression" { operands(*value)[0] } else { *value };
            variables.base(value).is_some_and(|it| narrow.contains(&it.declaration))
        };
        let text = parsed.code(*format);
        for ((at, _), _) in text.match_indices('%').zip(values).filter(|it| is_widened(it.1)) {
            let start = format.start_byte() + at;
            let old = ["%d", "%hd"].into_iter().find(|it| text[at..].starts_with(it));
            splices.extend(old.map(|it| (start..start + it.len(), "%lld".into())));
        }
    }
    edit(parsed, EditKind::Wider, splices)
}

/// For each array of a fixed size that a line indexes, its name and two edits that give it more room.
pub(crate) fn enlarged<'t>(parsed: &'t Parsed<'t>, line: usize) -> Vec<(&'t str, [Edit; 2])> {
    let variables = Variables::of(parsed);
    let larger = |(variable, _): (&Variable<'t>, _)| {
        let arrays =
            || descendants(variable.declarator).filter(|it| it.kind() == "array_declarator");
        let sizes = Vec::from_iter(arrays().filter_map(|it| it.child_by_field_name("size")));
        let grown = |factor: u64| {
            let size = |node: &Node<'_>| {
                let code = parsed.code(*node);
                let new = match code.parse::<u64>().ok().filter(|_| is(*node, INTEGER)) {
                    Some(size) => size.saturating_mul(factor).saturating_add(MORE_ROOM).to_string(),
                    None if factor == 1 => format!("{code} + {MORE_ROOM}"),
                    None => format!("{factor} * ({code})"),
                };
                (node.byte_range(), new)
            };
            edit(parsed, EditKind::Larger, sizes.iter().map(size).collect())
        };
        Some((variable.name, [grown(1)?, grown(if sizes.len() == 1 { 10 } else { 2 })?]))
    };
    let is_used = |it: &(&Variable<'_>, Node<'_>)| {
        it.1.parent().is_some_and(|it| is(it, SUBSCRIPT) || is(it, ARGUMENTS))
    };
    named_on(parsed, &variables, line).into_iter().filter(is_used).filter_map(larger).collect()
}

/// Zero as the starting value of the variable that has this name on a line.
pub(crate) fn initialised(parsed: &Parsed<'_>, name: &str, line: usize) -> Option<Edit> {
    let variables = Variables::of(parsed);
    let (variable, _) =
        named_on(parsed, &variables, line).into_iter().find(|it| it.0.name == name)?;
    let start = match variable.declarator.kind() {
        "identifier" => " = 0",
        "array_declarator" => " = {0}",
        _ => return None,
    };
    let end = variable.declarator.end_byte();
    edit(parsed, EditKind::Start, vec![(end..end, start.into())])
}

#[cfg(test)]
mod tests {
    use super::super::edits::applied;
    use super::super::grammar::Dialect;
    use super::*;

    const TEXT: &str = "int a[10], n;\nint main() { int s; for (int i = 0; i < n; i++)\ns += a[i];\nprintf(\"%c %d\", 65, s); }";

    #[test]
    fn declarations_are_found_from_a_line_that_uses_them() {
        let parsed = Parsed::new(TEXT, Dialect::C).unwrap();
        let wider = TEXT
            .replace("int a", "long long a")
            .replace("int s", "long long s")
            .replace("%d", "%lld");
        assert_eq!(applied(&parsed, &widened(&parsed, 3).unwrap()), wider);
        let (name, edits) = enlarged(&parsed, 3).remove(0);
        let sizes = ["15", "105"].map(|it| TEXT.replace("10", it));
        assert_eq!((name, edits.map(|it| applied(&parsed, &it))), ("a", sizes));
        assert_eq!(
            applied(&parsed, &initialised(&parsed, "s", 3).unwrap()),
            TEXT.replace("int s", "int s = 0")
        );
    }
}
