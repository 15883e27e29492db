//! One relation, as words for a person and as the C++ that holds an input to it.

#[derive(Default)]
pub(super) struct Condition {
    /// For a person.
    pub says: String,
    /// What the value is at least and at most.
    pub floor: Option<String>,
    pub ceiling: Option<String>,
    /// Where the first holds, the value is the second.
    pub fixed: Option<(String, String)>,
    /// What must hold once the value is read.
    pub test: Option<String>,
    /// A declaration before its loop, a statement after each value, and what must hold after the loop.
    pub memory: Option<String>,
    pub update: Option<String>,
    pub final_test: Option<String>,
    /// Whether that loop is the one over a table's rows, rather than the innermost.
    pub spans_rows: bool,
}

impl Condition {
    pub fn test(says: impl Into<String>, test: String) -> Self {
        Self { says: says.into(), test: Some(test), ..Self::default() }
    }

    pub fn at_most(term: String, shown: &str) -> Self {
        Self { says: format!("at most {shown}"), ceiling: Some(term), ..Self::default() }
    }

    pub fn at_least(term: String, shown: &str) -> Self {
        Self { says: format!("at least {shown}"), floor: Some(term), ..Self::default() }
    }
}
