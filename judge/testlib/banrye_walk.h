// Enumeration: makes the one input that a list of choices leads to, and reports how many options
// each choice had. banrye counts through the lists like an odometer.

#pragma once

#include <functional>
#include <utility>

#include "banrye_author.h"

namespace banrye {

class Walker : public Author {
public:
    // It need not reach inputs with more tokens than `most_tokens`, or as many in more bytes.
    Walker(size_t most_tokens, size_t most_bytes, std::vector<long long> chosen,
           std::function<void()> on_too_long)
        : max_tokens(most_tokens), max_bytes(most_bytes), choices(std::move(chosen)),
          too_long(std::move(on_too_long)) {}

    // Option 0 is the value nearest to zero; then come those above it, then those below.
    Wide integer(Site, Range range) override {
        if (tokens == max_tokens) too_long();
        Wide widest = 1;
        for (long long digit = 0; digit < std::min(room(), 20LL); digit++) widest *= 10;
        range = {std::max(range.lo, 1 - widest), std::min(range.hi, widest - 1)};
        if (range.hi < range.lo) too_long();
        const Wide index = choose(range.width()), start = range.simplest();
        return index <= range.hi - start ? start + index : range.hi - index;
    }

    std::string text(Site, const Pattern &pattern, bool is_line) override {
        return spell(pattern.alternatives, is_line);
    }

    int decide(Site, int count) override { return static_cast<int>(choose(count)); }

    void check_length(const std::string &input) override {
        tokens = 0;
        bytes = input.size();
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

    size_t max_tokens, max_bytes, tokens = 0, bytes = 0;
    std::vector<long long> choices, options;
    std::function<void()> too_long;
    bool is_exact = true;

    // How long the next token may be. Only the last one is bounded.
    long long room() const {
        return tokens + 1 < max_tokens
                   ? INT_MAX
                   : static_cast<long long>(max_bytes - std::min(bytes, max_bytes));
    }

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
            if (letters.size() != item.set.count() || item.set[' ']) falls_short();
            if (room() < item.min) too_long();
            const long long length = item.min + choose(std::min(item.max, room()) - item.min + 1);
            for (long long at = 0; at < length && !letters.empty() && word.size() <= MAX_BYTES;
                 at++) {
                word += letters[choose(letters.size())];
            }
        }
        return word;
    }
};

}  // namespace banrye
