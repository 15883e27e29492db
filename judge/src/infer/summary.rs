//! A format in a few lines, for a person to hold against the statement.

use super::layout::{Field, Item};
use super::rules::{PARITIES, Rules, Values};
use super::validator::pattern;

const MAX_PATTERN: usize = 40;

pub(super) fn lines(layout: &[Item], rules: &Rules<'_>) -> Vec<String> {
    let mut rows = Vec::new();
    layout.iter().for_each(|item| add(item, 0, rules, &mut rows));
    let width = rows.iter().map(|it| it.0.chars().count()).max().unwrap_or(0);
    // A backslash would carry the comment that holds the line over to the next.
    let row = |(shape, values): (String, String)| {
        format!("{shape:width$}   {values}")
            .trim_end()
            .replace(|c: char| c.is_control() || c == '\\', "∖")
    };
    rows.into_iter().map(row).collect()
}

fn add(item: &Item, depth: usize, rules: &Rules<'_>, rows: &mut Vec<(String, String)>) {
    let names = |fields: &[Field]| Vec::from_iter(fields.iter().map(|&it| rules.names[it].clone()));
    let mut row = |shape: Vec<String>, fields: &[Field]| {
        let shape = if shape.is_empty() { "(an empty line)".into() } else { shape.join(" ") };
        let graph = fields.first().and_then(|it| rules.graphs.get(it)).and_then(|it| match it {
            _ if it.is_tree => Some("a tree"),
            _ if it.is_connected => Some("connected"),
            _ => it.is_simple.then_some("no pair twice"),
        });
        let graph = graph.or(fields
            .first()
            .filter(|it| rules.distinct_pairs.contains(it))
            .map(|_| "no pair twice"));
        let values =
            fields.iter().map(|&it| format!("{}: {}", rules.names[it], described(it, rules)));
        rows.push((
            "  ".repeat(depth) + &shape,
            Vec::from_iter(values.chain(graph.map(String::from))).join("; "),
        ));
    };
    let (heading, body) = match item {
        Item::Line { singles, list } => {
            let list = list.map(|(field, count)| {
                format!("{} × {}", count.written(&rules.names), rules.names[field])
            });
            return row(names(singles).into_iter().chain(list).collect(), &item.fields());
        }
        Item::Text(field) => return row(names(&[*field]), &[*field]),
        Item::Choice(kinds) => {
            for (at, (key, fields)) in kinds.iter().enumerate() {
                row(
                    [vec![format!("{}`{key}`", if at > 0 { "or " } else { "" })], names(fields)]
                        .concat(),
                    fields,
                );
            }
            return;
        }
        Item::Repeat(count, body) => (format!("{} times:", count.written(&rules.names)), body),
        Item::Until(Some(last), body) => (format!("until `{last}`:"), body),
        Item::Until(None, body) => ("until the end:".into(), body),
    };
    row(vec![heading], &[]);
    body.iter().for_each(|item| add(item, depth + 1, rules, rows));
}

fn described(field: Field, rules: &Rules<'_>) -> String {
    let conditions = rules.conditions.get(&field).into_iter().flatten();
    let sayings = conditions.filter(|it| !it.says.is_empty());
    sayings.fold(values(field, rules), |all, it| format!("{all}, {}", it.says))
}

fn values(field: Field, rules: &Rules<'_>) -> String {
    match &rules.values[field] {
        Values::Whole(it) => {
            let [least, greatest] = rules.ends(field, it, false);
            let range = if least == greatest { least } else { format!("{least} to {greatest}") };
            let flags = [
                (it.is_distinct, "distinct"),
                (it.is_sorted, "sorted"),
                (it.is_symmetric, "symmetric"),
                (it.is_prime, "prime"),
                (it.parity.is_some(), PARITIES[it.parity.unwrap_or(0)]),
            ];
            let flags = flags.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
            let other = it.differs_from.map(|it| format!("not {}", rules.names[it]));
            let diagonal = it.diagonal.map(|it| format!("{it} on the diagonal"));
            Vec::from_iter(
                [range]
                    .into_iter()
                    .chain(flags)
                    .chain(other)
                    .chain(diagonal)
                    .chain(it.first.map(|it| format!("the first is {it}"))),
            )
            .join(", ")
        }
        Values::Real(least, greatest, _) => format!("{least:?} to {greatest:?}"),
        other => {
            let text = pattern(other, &|count| count.written(&rules.names), false);
            if text.chars().count() > MAX_PATTERN { "as in the samples".into() } else { text }
        }
    }
}
