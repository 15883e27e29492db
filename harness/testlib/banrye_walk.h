// Enumeration: makes the one input that a list of choices leads to, and reports how many options
// each choice had. banrye counts through the lists like an odometer.

#pragma once

#include <functional>
#include <utility>

#include "banrye_author.h"

namespace banrye {

class Walker : public Author {
public:
    Walker(size_t most_tokens, std::vector<long long> chosen, std::function<void()> on_too_long)
        : max_tokens(most_tokens), choices(std::move(chosen)), too_long(std::move(on_too_long)) {}

    // Option 0 is the value nearest to zero; then come those above it, then those below.
    Wide integer(Site, Range range) override {
        const Wide index = choose(range.width()), start = range.simplest();
        return index <= range.hi - start ? start + index : range.hi - index;
    }

    std::string text(Site, const Pattern &pattern, bool is_line) override {
        return spell(pattern.alternatives, is_line);
    }

    int decide(Site, int count) override { return static_cast<int>(choose(count)); }

    void check_length(const std::string &input) override {
        size_t tokens = 0;
        for (size_t at = 0; at < input.size(); at++) {
            tokens += input[at] > ' ' && (at == 0 || input[at - 1] <= ' ');
        }
        if (input.size() > MAX_BYTES) falls_short();
        if (tokens > max_tokens || input.size() > MAX_BYTES) too_long();
    }

    void falls_short() override { is_exact = false; }

    std::string report() const {
        std::string line = is_exact ? "exact" : "inexact";
        for (long long count : options) line += " " + std::to_string(count);
        return line + "\n";
    }

private:
    static constexpr size_t MAX_BYTES = 4096;

    size_t max_tokens;
    std::vector<long long> choices, options;
    std::function<void()> too_long;
    bool is_exact = true;

    long long choose(Wide count) {
        options.push_back(static_cast<long long>(std::min<Wide>(count, INT_MAX)));
        return options.size() <= choices.size() ? choices[options.size() - 1] : 0;
    }

    std::string spell(const std::vector<Pattern::Sequence> &alternatives, bool is_line) {
        std::string word;
        for (const Pattern::Item &item : alternatives[choose(alternatives.size())]) {
            if (!item.group.empty()) {
                word += spell(item.group, is_line);
                continue;
            }
            const std::string letters = members(item, is_line);
            if (letters.size() != item.set.count()) falls_short();
            const long long length = item.min + choose(item.max - item.min + 1);
            for (long long at = 0; at < length && !letters.empty() && word.size() <= MAX_BYTES; at++) {
                word += letters[choose(letters.size())];
            }
        }
        return word;
    }
};

}  // namespace banrye
