//! The C++ that an inferred validator may need before its `main`.

/// So that the real `testlib.h` builds the validator too.
const MARKS: &str = "
// These mark a bound that is only the samples'. Put the statement's number in the place of each.
#ifndef SAMPLE_MIN
#define SAMPLE_MIN(bound) bound
#define SAMPLE_MAX(bound) bound
#endif
";

const UNION_FIND: &str = "
// Joins the groups of two vertices, and says whether they were apart.
bool join(map<long long, long long>& leader, long long a, long long b) {
    while (leader.count(a)) a = leader[a];
    while (leader.count(b)) b = leader[b];
    if (a != b) leader[a] = b;
    return a != b;
}
";

const BALANCED: &str = "
bool balanced(const string& word) {
    int depth = 0;
    for (char letter : word) {
        depth += (letter == '(') - (letter == ')');
        if (depth < 0) return false;
    }
    return depth == 0;
}
";

const LEADS: &str = "
// Whether the arrows lead from one vertex to another.
bool leads(const multimap<long long, long long>& arrows, long long from, long long to) {
    set<long long> reached = {from};
    for (vector<long long> open = {from}; !open.empty();) {
        auto next = arrows.equal_range(open.back());
        open.pop_back();
        for (auto it = next.first; it != next.second; ++it) {
            if (reached.insert(it->second).second) open.push_back(it->second);
        }
    }
    return reached.count(to);
}
";

/// An end of a range that is only the samples'.
pub(super) fn marked(bound: impl std::fmt::Display, is_upper: bool) -> String {
    format!("SAMPLE_{}({bound})", if is_upper { "MAX" } else { "MIN" })
}

pub(super) fn used_by(code: &str) -> String {
    let all =
        [("SAMPLE_", MARKS), ("join(", UNION_FIND), ("balanced(", BALANCED), ("leads(", LEADS)];
    all.into_iter().filter(|it| code.contains(it.0)).map(|it| it.1).collect()
}
