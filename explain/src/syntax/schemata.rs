//! One source that holds every edit, so that one build serves them all (*mutant schemata*).
//!
//! Each simple statement, condition and starting value is a *site*. It tells the probe that it is
//! reached, and then runs as it is, or as the chosen edit has it. Each form stands on a line of its own
//! after a marker, by which a compiler's error is traced to the edit or the site that has caused it.

use std::collections::BTreeSet;
use std::ops::Range;

use regex_lite::Regex;
use tree_sitter::Node;

use super::edits::{Edit, Splice};
use super::grammar::{
    ASSIGNMENT, BLOCK, BRANCH, CALL, DECLARATION, Dialect, FUNCTION, INITIALISER, INTEGER, JUMP,
    LOOP,
};
use super::tree::{Parsed, ancestors, children, condition, descendants, is, is_field, operands};
use super::variables::Variables;

/// As many as the probes have room for. Site 0 is what happens before any other.
const MAX_SITES: usize = 2048;
const C_DECLARATIONS: &str = "int banrye_at(int); int banrye_edit(void); long long banrye_stored(int, unsigned long, long long);";
const RUST_DECLARATIONS: &str =
    "unsafe extern \"C\" { safe fn banrye_at(site: i32) -> i32; safe fn banrye_edit() -> i32; }";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Statement,
    Condition,
    Value,
    /// A place between statements.
    Gap,
}

struct Site {
    range: Range<usize>,
    form: Form,
    /// Has the probe see what it stores in a narrow variable.
    watch: Vec<Splice>,
}

pub(crate) struct Schemata<'t> {
    parsed: &'t Parsed<'t>,
    edits: &'t [Edit],
    sites: Vec<Site>,
    /// Those that a compiler has refused, as their markers.
    refused: BTreeSet<String>,
}

impl<'t> Schemata<'t> {
    pub fn new(parsed: &'t Parsed<'t>, edits: &'t [Edit]) -> Self {
        let first = Site { range: 0..0, form: Form::Gap, watch: Vec::new() };
        let mut schemata = Self { parsed, edits, sites: vec![first], refused: BTreeSet::new() };
        let variables = Variables::of(parsed);
        let mut pending =
            Vec::from_iter((parsed.dialect != Dialect::Python).then(|| parsed.root()));
        while let Some(node) = pending.pop().filter(|_| schemata.sites.len() + 2 < MAX_SITES) {
            schemata.sites.extend(gap_at(node).map(|at| Site {
                range: at..at,
                form: Form::Gap,
                watch: Vec::new(),
            }));
            match form_of(node, parsed, &variables) {
                Some(form) => {
                    let watch =
                        watch(node, schemata.sites.len(), parsed, &variables).unwrap_or_default();
                    schemata.sites.push(Site { range: node.byte_range(), form, watch });
                }
                None => pending.extend(children(node).into_iter().rev()),
            }
        }
        schemata
    }

    /// The line of a site that a probe has told of.
    pub fn line_of(&self, site: usize) -> Option<usize> {
        match self.parsed.dialect {
            Dialect::Python => Some(site),
            _ => self
                .sites
                .get(site)
                .filter(|_| site > 0)
                .map(|it| self.parsed.line_at(it.range.start)),
        }
    }

    /// The sites that tell of these bytes being reached.
    pub fn sites_in(&self, range: Range<usize>) -> Vec<usize> {
        if self.parsed.dialect == Dialect::Python {
            return (self.parsed.line_at(range.start)..=self.parsed.line_at(range.end - 1))
                .collect();
        }
        let is_within = |&at: &usize| {
            range.contains(&self.sites[at].range.start) && !self.refused.contains(&format!("S{at}"))
        };
        (1..self.sites.len()).filter(is_within).collect()
    }

    /// The site that holds an edit, unless the build is without it.
    pub fn site_of(&self, edit: usize) -> Option<usize> {
        if self.parsed.dialect == Dialect::Python {
            return Some(self.edits[edit].line);
        }
        let range = &self.edits[edit].splices[0].0;
        let site = self
            .sites
            .iter()
            .position(|it| it.range.start <= range.start && range.end <= it.range.end)?;
        [format!("E{edit}"), format!("S{site}")]
            .iter()
            .all(|it| !self.refused.contains(it))
            .then_some(site)
    }

    /// Leaves out what the compiler's `errors` on `text` are about. Returns whether that was anything.
    pub fn heed(&mut self, text: &str, file: &str, errors: &str) -> bool {
        let pattern = |text: &str| Regex::new(text).expect("our own patterns are valid");
        let place = pattern(&format!(
            r"(?m)^{}:(\d+):(?:\d+:)? +(?:error|required from)",
            regex_lite::escape(file)
        ));
        let (marker, lines, before) =
            (pattern(r"^/\*([ES]\d+)\*/"), Vec::from_iter(text.lines()), self.refused.len());
        for line in place.captures_iter(errors).filter_map(|it| it[1].parse::<usize>().ok()) {
            let nearest = lines.iter().take(line).rev().find_map(|it| marker.captures(it));
            self.refused.extend(nearest.map(|it| it[1].to_owned()));
        }
        self.refused.len() > before
    }

    pub fn leave_out_all_edits(&mut self) {
        self.refused.extend((0..self.edits.len()).map(|it| format!("E{it}")));
    }

    /// What to build.
    pub fn text(&self) -> String {
        if self.parsed.dialect == Dialect::Python {
            let splices = self
                .edits
                .iter()
                .flat_map(|it| &it.splices)
                .map(|(at, new)| (at.start, at.end, new));
            return serde_json::json!([self.parsed.text, Vec::from_iter(splices)]).to_string();
        }
        let mut by_site = vec![Vec::new(); self.sites.len()];
        (0..self.edits.len())
            .for_each(|edit| self.site_of(edit).into_iter().for_each(|it| by_site[it].push(edit)));
        let kept = (1..self.sites.len()).filter(|it| !self.refused.contains(&format!("S{it}")));
        let mut splices = self.framing();
        splices.extend(
            kept.map(|it| (self.sites[it].range.clone(), self.rewritten(it, &by_site[it]))),
        );
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        self.parsed.spliced(
            0..self.parsed.text.len(),
            splices.iter().map(|(at, new)| (at.clone(), &**new)),
        )
    }

    /// What the sites need to be declared, and what prints the readout where nothing else does.
    fn framing(&self) -> Vec<Splice> {
        let (root, insert) = (self.parsed.root(), |at: usize, text: String| (at..at, text));
        // After the headers, so that they can be precompiled, and before any macro.
        let start = operands(root)
            .into_iter()
            .find(|it| it.kind() != "preproc_include")
            .map_or(0, |it| it.start_byte());
        match self.parsed.dialect {
            Dialect::C => vec![insert(start, format!("{C_DECLARATIONS}\n"))],
            Dialect::Cpp => vec![insert(start, format!("extern \"C\" {{ {C_DECLARATIONS} }}\n"))],
            Dialect::Rust => vec![insert(root.end_byte(), format!("\n{RUST_DECLARATIONS}\n"))],
            _ => {
                let is_main = |it: &Node<'_>| {
                    is(*it, FUNCTION)
                        && it
                            .child_by_field_name("name")
                            .is_some_and(|it| self.parsed.code(it) == "main")
                };
                let bodies = self
                    .parsed
                    .nodes()
                    .filter(is_main)
                    .filter_map(|it| it.child_by_field_name("body"));
                let around = |body: Node<'_>| {
                    [
                        insert(body.start_byte(), "{ try ".into()),
                        insert(body.end_byte(), " finally { BanryeProbe.print(); } }".into()),
                    ]
                };
                bodies.flat_map(around).collect()
            }
        }
    }

    fn rewritten(&self, number: usize, edits: &[usize]) -> String {
        let (site, dialect) = (&self.sites[number], self.parsed.dialect);
        let prefix = match dialect {
            Dialect::Java => "BanryeProbe.",
            Dialect::Rust => "crate::banrye_",
            _ => "banrye_",
        };
        let with = |splices: &[Splice]| {
            self.parsed
                .spliced(site.range.clone(), splices.iter().map(|(at, new)| (at.clone(), &**new)))
        };
        let (own, visit) = (format!("\n/*S{number}*/"), format!("{prefix}at({number})"));
        let forms = edits.iter().map(|&it| {
            (
                format!("\n/*E{it}*/"),
                format!("{prefix}edit() == {}", it + 1),
                with(&self.edits[it].splices),
            )
        });
        let (plain, last) = (with(&site.watch), with(&[]));
        if site.form == Form::Gap {
            format!("{own}{visit};")
        } else if site.form == Form::Statement || dialect == Dialect::Rust {
            let forms: String = forms
                .map(|(marker, test, code)| format!("{marker}if ({test}) {{ {code} }} else"))
                .collect();
            let block = format!("{own}{{ {visit};{forms}{own}{{ {plain} }} }}");
            if site.form == Form::Statement { block } else { format!("({block})") }
        } else {
            // The forms of a condition may differ in type, as a stream and a comparison do.
            let truth = if site.form == Form::Condition && dialect.is_c() { "!!" } else { "" };
            let forms: String = forms
                .map(|(marker, test, code)| format!("{marker}{test} ? {truth}({code}) :"))
                .collect();
            format!("{own}({visit} < 0 ? {truth}({last}) :{forms}{own}{truth}({plain}))")
        }
    }
}

/// Before a declaration, which may take time and memory, and inside a loop that may have no other site.
fn gap_at(node: Node<'_>) -> Option<usize> {
    let parent = node.parent()?;
    if is(node, BLOCK)
        && (is(parent, LOOP) || parent.kind() == "function_item")
        && operands(node).len() < 2
    {
        return Some(node.start_byte() + 1);
    }
    (is(node, DECLARATION) && is(parent, BLOCK) && !node.has_error()).then(|| node.start_byte())
}

fn form_of<'t>(node: Node<'t>, parsed: &Parsed<'_>, variables: &Variables<'t>) -> Option<Form> {
    let (parent, dialect) = (node.parent()?, parsed.dialect);
    let is_test = |it: Node<'t>| (is(it, BRANCH) || is(it, LOOP)) && condition(it) == Some(node);
    let form = match node.kind() {
        "expression_statement" | "return_statement" if parent.kind() != "translation_unit" => {
            Form::Statement
        }
        _ if is(node, JUMP) => Form::Statement,
        // Java's compiler must see that such a loop does not end.
        "true" => return None,
        _ if ancestors(node).take(2).any(is_test) => Form::Condition,
        _ if is(parent, INITIALISER) && is_field(node, "value") => {
            let declaration = ancestors(node).find(|it| is(*it, DECLARATION))?;
            let start = &parsed.text[declaration.start_byte()..parent.start_byte()];
            let is_fixed = start.contains("const")
                || start.contains("final")
                || (dialect.is_c() && start.contains("static"));
            let is_global = ancestors(node).all(|it| !is(it, BLOCK));
            let is_number = match dialect {
                Dialect::Rust => is(node, INTEGER) || node.kind() == "binary_expression",
                _ => {
                    variables.all.iter().any(|it| it.declarator == parent && it.depth == Some(0))
                        && !node.kind().ends_with("_list")
                }
            };
            (is_number && !is_fixed && !(is_global && dialect == Dialect::C))
                .then_some(Form::Value)?
        }
        "range_expression" if is(parent, LOOP) => Form::Value,
        _ if dialect == Dialect::Rust
            && parent.kind() == "block"
            && node.next_named_sibling().is_none() =>
        {
            (node.kind().ends_with("_expression") || node.kind() == "macro_invocation")
                .then_some(Form::Value)?
        }
        _ => return None,
    };
    (!node.has_error() && !descendants(node).any(|it| is(it, BLOCK))).then_some(form)
}

/// The splices that show the probe a number before a site of C or C++ stores or returns it.
fn watch<'t>(
    node: Node<'t>,
    site: usize,
    parsed: &Parsed<'_>,
    variables: &Variables<'t>,
) -> Option<Vec<Splice>> {
    let stored =
        |target: &str, value: String| format!("banrye_stored({site}, sizeof({target}), {value})");
    let inner = operands(node).pop().filter(|_| parsed.dialect.is_c());
    let (value, text) = match node.kind() {
        "return_statement" => {
            let function =
                ancestors(node).find(|it| is(*it, FUNCTION) || it.kind() == "lambda_expression")?;
            variables
                .all
                .iter()
                .find(|it| it.declaration == function && it.is_narrow && it.depth == Some(0))?;
            let kind = parsed.code(function.child_by_field_name("type")?);
            (inner?, stored(kind, format!("({})", parsed.code(inner?))))
        }
        "expression_statement" => {
            let assignment = inner.filter(|it| is(*it, ASSIGNMENT))?;
            let [target, operator, value] = children(assignment)[..] else { return None };
            let has_effect =
                descendants(target).any(|it| is(it, CALL) || it.kind() == "update_expression");
            variables
                .base(target)
                .filter(|it| it.is_narrow && variables.is_number(target) && !has_effect)?;
            let [target, operator, value] = [target, operator, value].map(|it| parsed.code(it));
            let left = if operator == "=" { "" } else { target };
            (
                assignment,
                format!(
                    "{target} = {}",
                    stored(target, format!("{left} {}({value})", &operator[..operator.len() - 1]))
                ),
            )
        }
        _ => {
            let variable = variables
                .all
                .iter()
                .find(|it| Some(it.declarator) == node.parent() && it.is_narrow)?;
            (
                parsed.dialect.is_c().then_some(node)?,
                stored(variable.name, format!("({})", parsed.code(node))),
            )
        }
    };
    Some(vec![(value.byte_range(), text)])
}

#[cfg(test)]
mod tests {
    use super::super::edits::small_edits;
    use super::*;

    #[test]
    fn an_error_is_traced_to_its_edit_which_is_then_left_out() {
        let parsed = Parsed::new(
            "#include <map>\nint f(int n) {\n  if (n < 2) return 7;\n}\n",
            Dialect::Cpp,
        )
        .unwrap();
        let edits = small_edits(&parsed, "");
        let mut schemata = Schemata::new(&parsed, &edits);
        let text = schemata.text();
        assert!(
            text.starts_with("#include <map>\nextern") && schemata.line_of(1) == Some(3),
            "{text}"
        );
        let line = 1 + text.lines().position(|it| it.contains("n <= 2")).unwrap();
        let error = format!("a.cpp:{line}:9: error: no match\nother.cpp:1:1: error: x");
        assert!(schemata.heed(&text, "a.cpp", &error) && !schemata.heed(&text, "a.cpp", &error));
        assert_eq!(schemata.text().lines().count() + 1, text.lines().count());
        assert!(!schemata.text().contains("n <= 2") && schemata.text().contains("n > 2"));
    }
}
