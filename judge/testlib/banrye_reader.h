// The strict reads that every part of the validator interface comes down to. When there is an
// author, each read first has it append what is wanted, and then reads that like any other text.

#pragma once

#include <cmath>

#include "banrye_session.h"

namespace banrye {

constexpr int END_OF_INPUT = 255;

inline bool is_blank(int code) {
    return code == ' ' || code == '\t' || code == '\r' || code == '\n';
}

class Reader final : public Reads {
public:
    Wide integer(Site site, Range range, const std::string &name) override {
        if (range.hi < range.lo) session.reject(called(name) + " has an empty range");
        separate();
        if (is_authoring()) append(decimal(session.author->integer(site, range)));
        const size_t start = session.at;
        Wide value = parse_integer(take_token(name), name);
        if (value != range.clamp(value)) {
            if (!session.is_repairing) {
                session.reject(called(name) + " is " + decimal(value) + ", outside "
                               + decimal(range.lo) + " to " + decimal(range.hi));
            }
            value = range.clamp(value);
            session.replace(start, decimal(value));
        }
        session.note(site, 'i', start, range);
        session.bounds.note(site, 'i', range, value, name);
        return value;
    }

    double real(Site site, double lo, double hi, const Range *decimals,
                const std::string &name) override {
        separate();
        if (is_authoring()) append(invent_real(site, lo, hi, decimals ? *decimals : Range{0, 300}));
        const size_t start = session.at;
        const std::string token = take_token(name);
        const double value = parse_real(token, decimals, name);
        if (value < lo || value > hi) session.reject(called(name) + " is out of range: " + token);
        session.note(site, 't', start, {0, 0});
        return value;
    }

    // An empty `pattern` allows anything.
    std::string word(Site site, const std::string &pattern, bool is_line,
                     const std::string &name) override {
        const Pattern &wanted = compiled(pattern.empty() ? "[^]+" : pattern);
        if (!is_line) separate();
        if (is_authoring()) {
            append(session.author->text(site, wanted, is_line) + (is_line ? "\n" : ""));
        }
        const size_t start = session.at;
        if (is_line) {
            session.at = std::min(session.text.find_first_of("\r\n", start), session.text.size());
        }
        const std::string found =
            is_line ? session.text.substr(start, session.at - start) : take_token(name);
        if (!pattern.empty() && !wanted.matches(found)) {
            session.reject(called(name) + " does not match " + pattern);
        }
        session.note(site, 't', start, {0, 0});
        if (wanted.shortest < wanted.longest) {
            session.bounds.note(site, 't', {wanted.shortest, wanted.longest}, found.size(), name);
        }
        if (is_line) expect_line_end();
        return found;
    }

    void expect(char wanted) override {
        if (is_authoring()) append(std::string(1, wanted));
        if (session.is_repairing && wanted == '\n') drop_until(session.text.find('\n', session.at));
        if (session.at == session.text.size() || session.text[session.at++] != wanted) {
            session.reject(std::string("expected ")
                           + (wanted == '\n'  ? "a line end"
                              : wanted == ' ' ? "a space"
                                              : std::string(1, wanted)));
        }
    }

    void expect_line_end() override {
        if (is_strict || is_authoring() || session.at < session.text.size()) expect('\n');
    }

    void expect_end() override {
        if (session.is_repairing) drop_until(session.text.size());
        if (session.at < session.text.size() || session.must_go_on) {
            session.reject("expected the end of the input");
        }
        session.has_ended = session.has_read_eof = true;
    }

    bool is_at_end(Site site) override {
        if (is_authoring() && !session.must_go_on) {
            session.has_ended = session.author->decide(site, 2) == 0;
            session.must_go_on = !session.has_ended;
        }
        return session.at == session.text.size() && !session.must_go_on;
    }

    // The next character. One that has to be invented is white space, which is what peeking is for.
    int peek(Site site) override {
        if (is_authoring()) {
            session.author->falls_short();
            append(session.author->decide(site, 2) == 0 ? "\n" : " ");
        }
        return session.at < session.text.size()
                   ? static_cast<unsigned char>(session.text[session.at])
                   : END_OF_INPUT;
    }

    int character(Site site) override {
        if (is_authoring()) append(session.author->text(site, compiled("[^]"), false).substr(0, 1));
        const int found = peek(site);
        if (found == END_OF_INPUT) return found;
        session.at++;
        if (!is_blank(found)) session.note(site, 't', session.at - 1, {0, 0});
        return found;
    }

    // An author writes no white space here, though the validator would take it.
    void skip(const char *blanks) override {
        if (session.author) session.author->falls_short();
        session.at =
            std::min(session.text.find_first_not_of(blanks, session.at), session.text.size());
    }

    const Pattern &compiled(const std::string &pattern) {
        try {
            const auto known = patterns.find(pattern);
            return (known != patterns.end() ? known
                                            : patterns.emplace(pattern, Pattern(pattern)).first)
                ->second;
        } catch (const BadPattern &bad) {
            session.unsupported("the pattern " + pattern + ", which has " + bad.what());
        }
    }

    Wide parse_integer(const std::string &token, const std::string &name) override {
        const size_t first = !token.empty() && token[0] == '-';
        bool is_plain =
            token.size() > first && token.size() <= 21 && (token[first] != '0' || token == "0");
        Wide value = 0;
        for (size_t at = first; is_plain && at < token.size(); at++) {
            is_plain = token[at] >= '0' && token[at] <= '9';
            value = 10 * value + (token[at] - '0');
        }
        if (!is_plain) session.reject(called(name) + " is not an integer: " + token.substr(0, 30));
        return first ? -value : value;
    }

    // With `decimals` it must be plain, with that many places. Without, it may be `+1.`, or `2e3`.
    double parse_real(const std::string &token, const Range *decimals,
                      const std::string &name) override {
        char *end = nullptr;
        const double value = std::strtod(token.c_str(), &end);
        bool is_number = !token.empty() && *end == '\0'
                         && token.find_first_not_of("0123456789.eE+-") == token.npos;
        if (is_number && decimals) {
            const size_t point = std::min(token.find('.'), token.size() - 1);
            const Wide places = token.size() - point - 1;
            is_number = compiled("-?(0|[1-9][0-9]*)(|.[0-9]+)").matches(token)
                        && !(token[0] == '-' && value == 0) && places == decimals->clamp(places);
        }
        if (!is_number) session.reject(called(name) + " is not a decimal as required: " + token);
        return value;
    }

    Session &session = Session::get();

private:
    std::map<std::string, Pattern> patterns;

    static std::string called(const std::string &name) { return name.empty() ? "a value" : name; }

    bool is_authoring() const {
        return session.author && session.at == session.text.size() && !session.has_ended;
    }

    // Unless reading is strict, any white space may come before a token. An author writes a space.
    void separate() {
        if (is_strict) return;
        if (is_authoring() && session.at > 0 && !is_blank(session.text.back())) append(" ");
        skip(" \t\r\n");
    }

    void append(const std::string &more) {
        session.text += more;
        session.must_go_on = false;
        session.author->check_length(session.text);
    }

    void drop_until(size_t end) {
        const size_t start = session.at;
        session.at = std::min(end, session.text.size());
        session.replace(start, "");
    }

    std::string take_token(const std::string &name) {
        const size_t start = session.at;
        while (session.at < session.text.size() && !is_blank(session.text[session.at])) {
            session.at++;
        }
        if (session.at == start) session.reject("expected " + called(name));
        return session.text.substr(start, session.at - start);
    }

    // A whole number of hundredths, or of the unit that the count of decimals allows.
    std::string invent_real(Site site, double lo, double hi, Range decimals) {
        session.author->falls_short();
        const int places = static_cast<int>(decimals.clamp(2));
        const double unit = std::pow(10.0, std::min(places, 6)), far = 1e15;
        const Range range{Wide(std::ceil(std::max(lo * unit, -far))),
                          Wide(std::floor(std::min(hi * unit, far)))};
        char digits[400];
        std::snprintf(digits, sizeof digits, "%.*f", std::min(places, 300),
                      double(session.author->integer(site, range)) / unit);
        return digits;
    }
};

}  // namespace banrye
