//! The variables of a program, and a guess at which expressions are numbers. A wrong guess costs only
//! an edit, or another try at compiling.

use std::ops::Range;

use tree_sitter::Node;

use super::grammar::{
    ARITHMETIC, BLOCK, CALL, DECLARATION, FUNCTION, INTEGER, LOOP, STRING, SUBSCRIPT,
};
use super::grammar::{Dialect, Kinds};
use super::tree::{Parsed, ancestors, descendants, is, operands, operator};

const NUMBERS: Kinds = &[
    "int", "long", "short", "char", "byte", "unsigned", "signed", "double", "float", "size_t",
    "int64_t", "uint64_t", "int32_t", "bool",
];
const NARROW: Kinds = &["int", "short", "char", "signed", "int32_t"];
/// Each of these takes one subscript more to get at a number.
const CONTAINERS: Kinds = &["vector", "deque", "array", "map", "unordered_map", "string"];
const NUMERIC_CALLS: Kinds = &["size", "length", "min", "max", "abs", "strlen", "charAt"];
const COMPOUND: Kinds =
    &["list", "tuple", "dictionary", "set", "lambda", "list_comprehension", "true", "false"];

pub(super) struct Variable<'t> {
    pub name: &'t str,
    pub scope: Range<usize>,
    pub declaration: Node<'t>,
    /// Its own part of the declaration.
    pub declarator: Node<'t>,
    /// How many subscripts lead to a number, if any do.
    pub depth: Option<usize>,
    /// Whether that number is signed, and narrower than 64 bits.
    pub is_narrow: bool,
    pub is_function: bool,
}

impl Variable<'_> {
    pub fn is_counter(&self) -> bool {
        is(self.declaration, LOOP) || self.declaration.parent().is_some_and(|it| is(it, LOOP))
    }
}

pub(super) struct Variables<'t> {
    parsed: &'t Parsed<'t>,
    pub all: Vec<Variable<'t>>,
    /// Names of the program's own for a number, or for a type of numbers.
    aliases: Vec<&'t str>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let all = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    all.filter(|it| {
        !["", "std", "const"].contains(it) && !it.starts_with(|c: char| c.is_ascii_digit())
    })
}

impl<'t> Variables<'t> {
    pub fn of(parsed: &'t Parsed<'t>) -> Self {
        let mut variables = Self { parsed, all: Vec::new(), aliases: Vec::new() };
        for node in parsed.nodes() {
            match node.kind() {
                "type_definition" => variables.alias(node, "declarator", "type"),
                "alias_declaration" => variables.alias(node, "name", "type"),
                "preproc_def" => variables.alias(node, "name", "value"),
                _ if parsed.dialect == Dialect::Python => variables.bind(node),
                _ if is(node, DECLARATION) || is(node, FUNCTION) || is(node, LOOP) => {
                    variables.declare(node)
                }
                _ => {}
            }
        }
        variables
    }

    fn alias(&mut self, node: Node<'t>, name: &str, meaning: &str) {
        let [name, meaning] =
            [name, meaning].map(|it| Some(self.parsed.code(node.child_by_field_name(it)?)));
        let is_number = meaning
            .is_some_and(|it| !it.contains('"') && words(it).all(|it| self.is_number_word(it)));
        self.aliases.extend(name.filter(|_| is_number));
    }

    fn is_number_word(&self, word: &str) -> bool {
        NUMBERS.contains(&word) || self.aliases.contains(&word)
    }

    fn declare(&mut self, declaration: Node<'t>) {
        let Some(kind) = declaration.child_by_field_name("type").map(|it| self.parsed.code(it))
        else {
            return;
        };
        let (containers, rest): (Vec<_>, Vec<_>) =
            words(kind).partition(|it| CONTAINERS.contains(it));
        let holds_numbers =
            rest.iter().all(|it| self.is_number_word(it)) && !kind.contains("string>");
        let mut declarators = Vec::from_iter(
            declaration.children_by_field_name("declarator", &mut declaration.walk()),
        );
        declarators.extend(declaration.child_by_field_name("name"));
        let is_scope = |it: &Node<'_>| is(*it, BLOCK) || is(*it, LOOP) || is(*it, FUNCTION);
        let own = is(declaration, LOOP).then_some(declaration);
        let scope =
            own.or_else(|| ancestors(declaration).find(is_scope)).unwrap_or(self.parsed.root());
        for declarator in declarators {
            let Some(name) = descendants(declarator).find(|it| it.kind().ends_with("identifier"))
            else {
                continue;
            };
            let end = declarator
                .child_by_field_name("value")
                .map_or(declarator.end_byte(), |it| it.start_byte());
            let shape = &self.parsed.text[declarator.start_byte()..end];
            let is_function = is(declaration, FUNCTION);
            let shape = shape.split('(').next().unwrap_or_default();
            let dimensions = shape.matches(['[', '*']).count() + kind.matches('[').count();
            self.all.push(Variable {
                name: self.parsed.code(name),
                scope: declarator.end_byte().min(name.end_byte())..scope.end_byte(),
                declaration,
                declarator,
                depth: holds_numbers.then_some(containers.len() + dimensions),
                is_narrow: !rest.is_empty() && rest.iter().all(|it| NARROW.contains(it)),
                is_function,
            });
        }
    }

    /// In Python whatever is assigned may be a number.
    fn bind(&mut self, declaration: Node<'t>) {
        let targets = match declaration.kind() {
            "assignment" | "for_statement" | "for_in_clause" => {
                declaration.child_by_field_name("left")
            }
            "parameters" => Some(declaration),
            _ => None,
        };
        let scope =
            ancestors(declaration).find(|it| is(*it, FUNCTION)).unwrap_or(self.parsed.root());
        let targets = targets.filter(|it| !is(*it, SUBSCRIPT)).into_iter().flat_map(descendants);
        for declarator in targets.filter(|it| it.kind() == "identifier") {
            let (name, scope) =
                (self.parsed.code(declarator), declarator.end_byte()..scope.end_byte());
            let (depth, is_narrow, is_function) = (Some(0), false, false);
            self.all.push(Variable {
                name,
                scope,
                declaration,
                declarator,
                depth,
                is_narrow,
                is_function,
            });
        }
    }

    /// The one that a name stands for at this byte.
    pub fn find(&self, name: &str, at: usize) -> Option<&Variable<'t>> {
        self.all.iter().rfind(|it| it.name == name && it.scope.contains(&at))
    }

    /// The variable of which an expression is the whole or an element.
    pub fn base(&self, mut node: Node<'t>) -> Option<&Variable<'t>> {
        while is(node, SUBSCRIPT) {
            node = *operands(node).first()?;
        }
        self.find(self.parsed.code(node), node.start_byte())
    }

    pub fn is_number(&self, node: Node<'t>) -> bool {
        match self.parsed.dialect.declares_types() {
            true => self.depth(node) == Some(0),
            false => !is(node, STRING) && !is(node, COMPOUND),
        }
    }

    fn depth(&self, node: Node<'t>) -> Option<usize> {
        let (code, parts) = (self.parsed.code(node), operands(node));
        let last_name =
            |code: &str| words(code).last().is_some_and(|it| NUMERIC_CALLS.contains(&it));
        match node.kind() {
            "char_literal" | "character_literal" => Some(0),
            "identifier" => match self.find(code, node.start_byte()) {
                Some(variable) => variable.depth.filter(|_| !variable.is_function),
                None => self.aliases.contains(&code).then_some(0),
            },
            "parenthesized_expression" | "update_expression" | "cast_expression" => {
                self.depth(*parts.last()?)
            }
            "unary_expression" if code.starts_with('-') => self.depth(*parts.last()?),
            "field_access" => last_name(code).then_some(0),
            _ if is(node, INTEGER) => Some(0),
            _ if is(node, SUBSCRIPT) => self.depth(*parts.first()?)?.checked_sub(1),
            _ if is(node, CALL) => {
                let callee = &code[..parts.last()?.start_byte() - node.start_byte()];
                let own = self.all.iter().find(|it| it.is_function && it.name == callee);
                own.map_or(last_name(callee).then_some(0), |it| it.depth)
            }
            _ if ARITHMETIC.contains(&operator(node)?) => {
                let is_product = operator(node) != Some("+") && operator(node) != Some("-");
                let are_numbers = parts.iter().map(|it| self.depth(*it) == Some(0));
                are_numbers.reduce(|a, b| (a && b) || (is_product && (a || b)))?.then_some(0)
            }
            _ => None,
        }
    }
}
