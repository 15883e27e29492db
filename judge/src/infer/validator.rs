//! Writes a layout and its rules as C++ that a person can correct.

use std::collections::BTreeSet;

use super::condition::Condition;
use super::helpers::{self, marked};
use super::layout::{COUNTERS, Count, Field, Item};
use super::reading::integer;
use super::rules::{Graph, Length, PARITIES, Rules, Values, Whole};

const OPENING: &str = "#include \"testlib.h\"\nusing namespace std;\n";

pub(super) fn source(layout: &[Item], rules: &Rules<'_>) -> String {
    let mut writer = Writer { rules, text: String::new(), depth: 1, loops: 0 };
    layout.iter().for_each(|item| writer.item(item, None));
    let helpers = helpers::used_by(&writer.text);
    let start = "int main(int argc, char* argv[]) {\n    registerValidation(argc, argv);";
    format!("{OPENING}{helpers}\n{start}\n{}    inf.readEof();\n}}\n", writer.text)
}

/// A testlib pattern for words, or without `is_code` the same for a person.
pub(super) fn pattern(values: &Values, count: &dyn Fn(Count) -> String, is_code: bool) -> String {
    let escaped = |c: char| {
        if is_code && c.is_ascii() && !c.is_ascii_alphanumeric() {
            format!("\\{c}")
        } else {
            c.into()
        }
    };
    let class = |letters: &BTreeSet<char>| {
        let letters = Vec::from_iter(letters.iter().copied());
        let runs = letters.chunk_by(|a, b| {
            a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32
        });
        let run = |run: &[char]| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().copied().map(escaped).collect(),
        };
        if let [only] = letters[..] {
            escaped(only)
        } else {
            format!("[{}]", runs.map(run).collect::<String>())
        }
    };
    match values {
        Values::OneOf(words) => {
            Vec::from_iter(words.iter().map(|it| it.chars().map(escaped).collect::<String>()))
                .join("|")
        }
        Values::Template(places) => places.iter().map(class).collect(),
        Values::Word {
            letters,
            length: Length::Between(least, most),
            initials: Some(first),
            ..
        } => {
            format!("{}{}{{{},{}}}", class(first), class(letters), least - 1, most - 1)
        }
        Values::Word { letters, length: Length::Of(of), .. } => {
            format!("{}{{{}}}", class(letters), count(*of))
        }
        Values::Word { letters, length: Length::Between(1, 1), .. } => class(letters),
        Values::Word { letters, length: Length::Between(least, most), .. } if least == most => {
            format!("{}{{{most}}}", class(letters))
        }
        Values::Word { letters, length: Length::Between(least, most), .. } => {
            format!("{}{{{least},{most}}}", class(letters))
        }
        Values::Whole(_) | Values::Real(..) => String::new(),
    }
}

/// As a C++ string. Whatever a sample holds stays text.
fn literal(text: &str) -> String {
    let byte = |it: u8| match it {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(it)),
        b' '..=b'~' => char::from(it).into(),
        _ => format!("\\{it:03o}"),
    };
    format!("\"{}\"", text.bytes().map(byte).collect::<String>())
}

/// As a C++ character.
pub(super) fn character(letter: char) -> String {
    if "'\\".contains(letter) { u32::from(letter).to_string() } else { format!("'{letter}'") }
}

struct Writer<'r> {
    rules: &'r Rules<'r>,
    text: String,
    depth: usize,
    loops: usize,
}

impl<'r> Writer<'r> {
    fn conditions(&self, field: Field) -> &'r [Condition] {
        self.rules.conditions.get(&field).map_or(&[], Vec::as_slice)
    }

    fn ensure(&mut self, field: Field, test: &str, condition: &Condition) {
        let message = format!("{} must be: {}", self.rules.names[field], condition.says);
        self.line(format!("ensuref({test}, {});", literal(&message.replace('%', "%%"))));
    }

    fn line(&mut self, code: impl AsRef<str>) {
        let code = code.as_ref();
        self.depth -= usize::from(code.starts_with('}'));
        self.text += &format!("{}{code}\n", "    ".repeat(self.depth));
        self.depth += usize::from(code.ends_with('{'));
    }

    /// The counter of the loop that is this many further out than the innermost.
    fn counter(&self, outwards: usize) -> &'static str {
        COUNTERS[self.loops - 1 - outwards]
    }

    /// `last` is the sentinel that this line may be instead.
    fn item(&mut self, item: &Item, last: Option<&str>) {
        match item {
            Item::Line { singles, list } => {
                for (at, &field) in singles.iter().enumerate() {
                    if at > 0 {
                        self.line("inf.readSpace();");
                    }
                    self.value(field, "readToken", last.filter(|_| at == 0));
                }
                list.iter()
                    .for_each(|&(field, count)| self.list(field, count, !singles.is_empty()));
                if let Some(graph) = singles.first().and_then(|it| self.rules.graphs.get(it)) {
                    self.edge(singles, *graph);
                }
                if singles.first().is_some_and(|it| self.rules.distinct_pairs.contains(it)) {
                    let [a, b] = [0, 1].map(|at| &self.rules.names[singles[at]]);
                    self.line(format!(
                        "ensuref(pairs_{a}.insert({{{a}, {b}}}).second, \"a pair comes twice\");"
                    ));
                }
            }
            Item::Text(field) => return self.value(*field, "readLine", None),
            Item::Choice(kinds) => {
                let keys = Values::OneOf(kinds.iter().map(|it| it.0.clone()).collect());
                self.line(format!(
                    "string kind = inf.readToken({}, \"kind\");",
                    literal(&pattern(&keys, &|_| String::new(), true))
                ));
                for (key, fields) in kinds.iter().filter(|it| !it.1.is_empty()) {
                    self.line(format!("if (kind == {}) {{", literal(key)));
                    for &field in fields {
                        self.line("inf.readSpace();");
                        self.value(field, "readToken", None);
                    }
                    self.line("}");
                }
            }
            Item::Repeat(count, body) => {
                return self.repeat(
                    body,
                    &|it| format!("{it} < {}", count.written(&self.rules.names)),
                    None,
                );
            }
            Item::Until(last, body) => {
                let [least, most] = self.lengths(self.rules.notes.runs(body));
                let goes_on = |it: &str| {
                    if last.is_some() {
                        String::new()
                    } else {
                        format!("{it} < {least} || ({it} < {most} && !inf.eof())")
                    }
                };
                return self.repeat(body, &goes_on, last.as_deref());
            }
        }
        self.line("inf.readEoln();");
    }

    /// The least and the most runs of a loop that has no count. One length alone may be the statement's.
    fn lengths(&self, (least, most): (usize, usize)) -> [String; 2] {
        match self.rules.open.is_some() && least < most {
            true => [marked(least, false), marked(most, true)],
            false => [least, most].map(|it| it.to_string()),
        }
    }

    fn open_loop(&mut self, fields: &[Field], condition: &dyn Fn(&str) -> String) {
        fields.iter().for_each(|&it| self.memory(it));
        self.loops += 1;
        let counter = self.counter(0);
        self.line(format!("for (int {counter} = 0; {}; {counter}++) {{", condition(counter)));
    }

    fn close_loop(&mut self) {
        self.loops -= 1;
        self.line("}");
    }

    fn repeat(&mut self, body: &[Item], condition: &dyn Fn(&str) -> String, last: Option<&str>) {
        let (rules, is_listed) = (
            self.rules,
            |item: &Item, field: &Field| matches!(item, Item::Line { list: Some(it), .. } if it.0 == *field),
        );
        let fields = Vec::from_iter(
            body.iter()
                .flat_map(|item| item.fields().into_iter().filter(move |it| !is_listed(item, it))),
        );
        for field in body.iter().flat_map(Item::fields) {
            if matches!(rules.values[field], Values::Whole(Whole { is_symmetric: true, .. })) {
                self.line(format!("map<pair<int, int>, long long> table_{};", rules.names[field]));
            }
        }
        let rows = Vec::from_iter(body.iter().flat_map(Item::fields).flat_map(|field| {
            self.conditions(field).iter().filter(|it| it.spans_rows).map(move |it| (field, it))
        }));
        rows.iter().flat_map(|it| &it.1.memory).for_each(|it| self.line(it));
        self.open_loop(&fields, condition);
        body.iter().enumerate().for_each(|(at, item)| self.item(item, last.filter(|_| at == 0)));
        self.close_loop();
        for (field, condition) in rows {
            condition.final_test.iter().for_each(|it| self.ensure(field, it, condition));
        }
        for field in fields {
            let name = &rules.names[field];
            if let Values::Word { counted, .. } = &rules.values[field] {
                for (letter, times) in counted {
                    let letter = character(*letter);
                    self.line(format!("ensuref(count(all_{name}.begin(), all_{name}.end(), {letter}) == {times}, \"a mark is there more or less often\");"));
                }
            }
            if let Some(graph) =
                rules.graphs.get(&field).filter(|it| it.is_connected && !it.is_tree)
            {
                self.line(format!("ensuref((long long)leader_{name}.size() == {} - 1, \"the graph is not connected\");", rules.names[graph.vertices]));
            }
        }
    }

    fn list(&mut self, field: Field, count: Count, has_head: bool) {
        let [least, most] = self.lengths(self.rules.notes.length_of_list(field));
        let names = &self.rules.names;
        self.open_loop(&[field], &|it| match count {
            Count::Free => format!("{it} < {least} || ({it} < {most} && inf.curChar() == ' ')"),
            _ => format!("{it} < {}", count.written(names)),
        });
        let test = if has_head { String::new() } else { format!("if ({} > 0) ", self.counter(0)) };
        self.line(format!("{test}inf.readSpace();"));
        self.value(field, "readToken", None);
        self.close_loop();
    }

    /// Declares what a loop must remember of a field's values.
    fn memory(&mut self, field: Field) {
        let (rules, name) = (self.rules, &self.rules.names[field]);
        match &rules.values[field] {
            Values::Whole(it) if it.is_sorted => {
                self.line(format!("long long least_{name} = {};", rules.own_ends(field, it)[0]))
            }
            Values::Whole(it) if it.is_distinct => {
                self.line(format!("set<long long> seen_{name};"))
            }
            Values::Word { is_distinct: true, .. } => {
                self.line(format!("set<string> seen_{name};"))
            }
            Values::Word { counted, .. } if !counted.is_empty() => {
                self.line(format!("string all_{name};"))
            }
            _ => {}
        }
        let own = self.conditions(field).iter().filter(|it| !it.spans_rows);
        own.flat_map(|it| &it.memory).for_each(|it| self.line(it));
        if rules.distinct_pairs.contains(&field) {
            self.line(format!("set<pair<long long, long long>> pairs_{name};"));
        }
        if let Some(graph) = rules.graphs.get(&field) {
            if graph.is_connected {
                self.line(format!("map<long long, long long> leader_{name};"));
            }
            if graph.is_simple && !graph.is_tree {
                self.line(format!("set<pair<long long, long long>> edges_{name};"));
            }
        }
    }

    fn edge(&mut self, singles: &[Field], graph: Graph) {
        let (from, to) = (&self.rules.names[singles[0]], &self.rules.names[singles[1]]);
        if graph.is_tree {
            return self.line(format!(
                "ensuref(join(leader_{from}, {from}, {to}), \"the edges make a cycle\");"
            ));
        }
        if graph.is_simple {
            self.line(format!("ensuref(edges_{from}.insert(minmax({from}, {to})).second, \"an edge comes twice\");"));
        }
        if graph.is_connected {
            self.line(format!("join(leader_{from}, {from}, {to});"));
        }
    }

    fn value(&mut self, field: Field, read: &str, last: Option<&str>) {
        let (rules, name) = (self.rules, &self.rules.names[field]);
        let (mark, rest) = last.map(|it| it.split_once(' ').unwrap_or((it, ""))).unzip();
        let is_last = match &rules.values[field] {
            Values::Whole(rule) => self.whole(field, rule, mark.and_then(integer)),
            Values::Real(least, greatest, [few, many]) => {
                let mark = mark.and_then(|it| it.parse::<f64>().ok());
                let (least, few) = mark.map_or((*least, *few), |it| (least.min(it), 0));
                self.line(format!("double {name} = inf.readStrictDouble({least:?}, {greatest:?}, {few}, {many}, \"{name}\");"));
                mark.map(|it| format!("{name} == {it:?}"))
            }
            words => {
                // A zero byte stands for the length until the pattern is a literal.
                let mut own = pattern(words, &|_| "\0".into(), true);
                let length = match words {
                    Values::Word { length: Length::Of(count), .. } => {
                        format!("to_string({})", count.written(&rules.names))
                    }
                    Values::Word { length: Length::Between(least, most), initials, .. }
                        if rules.is_open(field) =>
                    {
                        own = format!("{}{{\0}}", own.rsplit_once('{').unwrap_or_default().0);
                        let less = if initials.is_some() { " - 1" } else { "" };
                        let [least, most] = [marked(least, false), marked(most, true)];
                        format!("to_string({least}{less}) + \",\" + to_string({most}{less})")
                    }
                    _ => String::new(),
                };
                let other = mark.map(|it| {
                    pattern(&Values::OneOf(vec![it.into()]), &|_| String::new(), true) + "|"
                });
                let mut code = literal(&(other.unwrap_or_default() + &own));
                if !length.is_empty() {
                    code = code.replace("\\000", &format!("\" + {length} + \""));
                }
                self.line(format!("string {name} = inf.{read}({code}, \"{name}\");"));
                match words {
                    Values::Word { is_distinct: true, .. } => self.line(format!(
                        "ensuref(seen_{name}.insert({name}).second, \"{name} comes twice\");"
                    )),
                    Values::Word { counted, .. } if !counted.is_empty() => {
                        self.line(format!("all_{name} += {name};"))
                    }
                    _ => {}
                }
                mark.map(|it| format!("{name} == {}", literal(it)))
            }
        };
        if let Some(is_last) = is_last {
            self.line(format!("if ({is_last}) {{"));
            for token in rest.unwrap_or_default().split_whitespace() {
                self.line("inf.readSpace();");
                self.line(format!(
                    "inf.readToken({});",
                    literal(&pattern(&Values::OneOf(vec![token.into()]), &|_| String::new(), true))
                ));
            }
            self.line("inf.readEoln();");
            self.line(format!("ensuref({} > 0, \"there is no case\");", self.counter(0)));
            self.line("break;");
            self.line("}");
        }
        if let (Values::Whole(rule), Some(_)) = (&rules.values[field], mark) {
            let [least, _] = rules.own_ends(field, rule);
            self.line(format!("ensuref({name} >= {least}, \"{name} is too small\");"));
        }
        if let Values::Whole(Whole { parity: Some(rest), .. }) = rules.values[field] {
            let test = if rest == 0 { "==" } else { "!=" };
            self.line(format!(
                "ensuref({name} % 2 {test} 0, \"{name} is not {}\");",
                PARITIES[rest]
            ));
        }
        for condition in self.conditions(field) {
            condition.test.iter().for_each(|it| self.ensure(field, it, condition));
            condition.update.iter().for_each(|it| self.line(it));
        }
    }

    /// Returns the test for the sentinel, if there is one.
    fn whole(&mut self, field: Field, rule: &Whole, mark: Option<i64>) -> Option<String> {
        let name = &self.rules.names[field];
        let [mut least, mut greatest] = self.rules.ends(field, rule, true);
        if let Some(mark) = mark {
            least = mark.min(rule.range.0).to_string();
        } else if rule.is_sorted {
            least = format!("least_{name}");
        }
        let conditions = if mark.is_some() { &[] } else { self.conditions(field) };
        for Condition { floor, ceiling, .. } in conditions {
            least = floor.iter().fold(least, |own, it| format!("max<long long>({own}, {it})"));
            greatest =
                ceiling.iter().fold(greatest, |own, it| format!("min<long long>({own}, {it})"));
        }
        for (test, value) in conditions.iter().flat_map(|it| &it.fixed) {
            [least, greatest] = [least, greatest].map(|it| match &**test {
                "true" => value.clone(),
                _ => format!("{test} ? {value} : {it}"),
            });
        }
        if rule.is_symmetric {
            let (row, column) = (self.counter(1), self.counter(0));
            [least, greatest] = [least, greatest]
                .map(|it| format!("{column} < {row} ? table_{name}[{{{column}, {row}}}] : {it}"));
        }
        if let Some(value) = rule.first {
            [least, greatest] =
                [least, greatest].map(|it| format!("{} == 0 ? {value} : {it}", self.counter(0)));
        }
        if let Some(value) = rule.diagonal {
            [least, greatest] = [least, greatest]
                .map(|it| format!("{} == {} ? {value} : {it}", self.counter(1), self.counter(0)));
        }
        let is_wide =
            rule.range.0 < i32::MIN.into() || (rule.range.1 > i32::MAX.into() && !rule.is_index);
        let read = if is_wide { "readLong" } else { "readInt" };
        self.line(format!("long long {name} = inf.{read}({least}, {greatest}, \"{name}\");"));
        if rule.is_prime && mark.is_none() {
            self.line(format!("for (int d_ = 2; d_ * d_ <= {name}; d_++) ensuref({name} % d_ != 0, \"{name} is no prime\");"));
        }
        if let Some(other) = rule.differs_from.map(|it| &self.rules.names[it]) {
            self.line(format!("ensuref({name} != {other}, \"{name} equals {other}\");"));
        }
        if rule.is_symmetric {
            self.line(format!(
                "table_{name}[{{{}, {}}}] = {name};",
                self.counter(1),
                self.counter(0)
            ));
        } else if rule.is_sorted && mark.is_none() {
            self.line(format!(
                "least_{name} = {name}{};",
                if rule.is_distinct { " + 1" } else { "" }
            ));
        } else if rule.is_distinct && !rule.is_sorted {
            self.line(format!(
                "ensuref(seen_{name}.insert({name}).second, \"{name} comes twice\");"
            ));
        }
        mark.map(|it| format!("{name} == {it}"))
    }
}
