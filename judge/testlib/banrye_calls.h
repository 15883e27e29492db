// What a validator calls. It is all that a validator's own build compiles of us: the rest is in
// banrye.cpp, which is compiled once, with optimization.

#pragma once

#include <string>

namespace banrye {

// Wide enough for the difference of any two 64-bit bounds.
__extension__ typedef __int128 Wide;

// A call site in the validator.
using Site = long long;

struct Range {
    Wide lo, hi;

    Wide clamp(Wide value) const {
        return value > hi && hi >= lo ? hi : value < lo || hi < lo ? lo : value;
    }
    Wide simplest() const { return clamp(0); }
    Wide width() const { return hi - lo + 1; }
};

// The reads are described in banrye_reader.h.
class Reads {
public:
    virtual Wide integer(Site site, Range range, const std::string &name) = 0;
    virtual double real(Site site, double lo, double hi, const Range *decimals,
                        const std::string &name) = 0;
    virtual std::string word(Site site, const std::string &pattern, bool is_line,
                             const std::string &name) = 0;
    virtual void expect(char wanted) = 0;
    virtual void expect_line_end() = 0;
    virtual void expect_end() = 0;
    virtual bool is_at_end(Site site) = 0;
    virtual int peek(Site site) = 0;
    virtual int character(Site site) = 0;
    virtual void skip(const char *blanks) = 0;
    virtual Wide parse_integer(const std::string &token, const std::string &name) = 0;
    virtual double parse_real(const std::string &token, const Range *decimals,
                              const std::string &name) = 0;

    bool is_strict = true;

protected:
    ~Reads() = default;
};

Reads &reader();
bool matches(const std::string &pattern, const std::string &text);
// A bound that an inferred validator has from the samples, as far out as the request wants it.
long long sample_bound(long long bound, bool is_upper);
void start();
void unread();
void begin_test_case();
// The validator need not read to the end.
void allow_any_end();
[[noreturn]] void reject(const std::string &reason);

}  // namespace banrye
