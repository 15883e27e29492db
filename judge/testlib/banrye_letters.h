// From a pattern to the characters that an author may write for it.

#pragma once

#include <cctype>
#include <string_view>

#include "banrye_random.h"

namespace banrye {

using Literals = std::vector<std::string>;

// The items of one way through a pattern.
inline void flatten(const std::vector<Pattern::Sequence> &alternatives, Random &random,
                    std::vector<const Pattern::Item *> &items) {
    for (const Pattern::Item &item : alternatives[random.below(alternatives.size())]) {
        if (item.group.empty()) {
            items.push_back(&item);
        } else {
            flatten(item.group, random, items);
        }
    }
}

// A set that allows nearly anything is narrowed by the validator's own code, so guess how.
inline std::string alphabet(Random &policy, const Pattern::Item &item, bool is_line,
                            const Literals &literals) {
    std::string allowed = members(item, is_line);
    if (allowed.size() < 80) return allowed;
    std::string named;
    for (const std::string &word : literals) named += word.size() == 1 ? word : "";
    const std::string_view guesses[] = {named, named,     named,        "abc",          "abcxyz ",
                                        "ABC", "ABCXYZ ", "0123456789", "0123456789  ", "01",
                                        "aAbB01"};
    std::string kept;
    for (char letter : guesses[policy.below(11)]) {
        if (allowed.find(letter) != allowed.npos) kept += letter;
    }
    return kept.empty() ? "a" : kept;
}

// Numbers between one of the validator's own marks, as in 1.25 or 09:30:00. Empty if it names none.
inline std::string joined_numbers(Random policy, Random &random, const Literals &literals) {
    std::string marks, word;
    for (const std::string &it : literals) marks += it.size() == 1 && std::ispunct(it[0]) ? it : "";
    if (marks.empty()) return word;
    const char mark = marks[policy.below(marks.size())];
    const size_t fields = policy.one_in(2) ? 2 : 2 + policy.below(3), width = policy.below(3);
    for (size_t field = 0; field < fields; field++) {
        if (field > 0) word += mark;
        size_t digits = width ? width : 1 + random.below(1 + random.below(12));
        for (; digits > 0; digits--) word += char('0' + random.below(10));
    }
    return word;
}

// Statements seldom allow a space at the end of a line or beside another, even where a validator
// does.
inline void tidy_spaces(std::string &word, const std::string &pool, Random &random) {
    if (pool.find_first_not_of(' ') == pool.npos) return;
    for (size_t at = 0; at < word.size(); at++) {
        while (word[at] == ' ' && (at == 0 || at + 1 == word.size() || word[at - 1] == ' ')) {
            word[at] = pool[random.below(pool.size())];
        }
    }
}

}  // namespace banrye
