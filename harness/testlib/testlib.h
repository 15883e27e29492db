// banrye's stand-in for testlib's validator interface, written from its documented behaviour.
//
// A validator compiled against it can check an input, record its structure, repair it, draw one or
// enumerate them: see banrye_session.h. It has nothing for generators or checkers.

#pragma once

// Validators rely on testlib.h to bring these in.
#include <algorithm>
#include <cassert>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "banrye_reader.h"

const char LF = '\n', CR = '\r', TAB = '\t', SPACE = ' ';
const int EOFC = banrye::END_OF_INPUT;

enum TResult { _ok, _wa, _pe, _fail };

namespace banrye {

inline Reader &reader() {
    static Reader *only = new Reader;
    return *only;
}

// Counted from a function of the same executable, a call site is the same in every process.
inline Site site_of(void *address) {
    return reinterpret_cast<intptr_t>(address) - reinterpret_cast<intptr_t>(&reader);
}

inline std::string printed(const char *format, va_list arguments) {
    std::vector<char> buffer(1 << 12);
    va_list again;
    va_copy(again, arguments);
    const int length = std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
    if (length >= int(buffer.size())) {
        buffer.resize(length + 1);
        std::vsnprintf(buffer.data(), buffer.size(), format, again);
    }
    va_end(again);
    return buffer.data();
}

[[noreturn]] inline void reject(const std::string &reason) {
    Session::get().reject(reason.substr(0, reason.find('\n')));
}

}  // namespace banrye

// A read must stay a call of its own, or its return address would not say where it was made.
#define BANRYE_READ __attribute__((noinline))
#define BANRYE_SITE banrye::site_of(__builtin_return_address(0))
#define BANRYE_PRINTED(into, format)                                                               \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const std::string into = banrye::printed(format, arguments);                                   \
    va_end(arguments)

inline std::string format(const char *pattern, ...) {
    BANRYE_PRINTED(text, pattern);
    return text;
}

inline std::string format(const std::string &text) { return text; }

inline void ensuref(bool holds, const char *reason, ...) {
    if (holds) return;
    BANRYE_PRINTED(text, reason);
    banrye::reject(text);
}

[[noreturn]] inline void quitf(TResult, const char *reason, ...) {
    BANRYE_PRINTED(text, reason);
    banrye::reject(text);
}

[[noreturn]] inline void quit(TResult, const std::string &reason) { banrye::reject(reason); }

#define ensure(condition)                                                                          \
    ensuref(static_cast<bool>(condition), "%s", "the condition " #condition " fails")

class pattern {
public:
    pattern(std::string text) : source(std::move(text)) {}
    bool matches(const std::string &text) const {
        return banrye::reader().compiled(source).matches(text);
    }
    std::string src() const { return source; }

private:
    std::string source;
};

struct InStream {
    using Name = const std::string &;

#define BANRYE_INTEGERS(Type, one, many)                                                           \
    BANRYE_READ Type one(Type lo, Type hi, Name name = "") {                                       \
        return static_cast<Type>(banrye::reader().integer(BANRYE_SITE, {lo, hi}, name));           \
    }                                                                                              \
    BANRYE_READ Type one() {                                                                       \
        return static_cast<Type>(banrye::reader().integer(BANRYE_SITE, whole<Type>(), ""));        \
    }                                                                                              \
    BANRYE_READ std::vector<Type> many(int count, Type lo, Type hi, Name name = "", int = 1) {     \
        return integers<Type>(BANRYE_SITE, count, {lo, hi}, name);                                 \
    }                                                                                              \
    BANRYE_READ std::vector<Type> many(int count, int = 1) {                                       \
        return integers<Type>(BANRYE_SITE, count, whole<Type>(), "");                              \
    }
    BANRYE_INTEGERS(int, readInt, readInts)
    BANRYE_INTEGERS(int, readInteger, readIntegers)
    BANRYE_INTEGERS(long long, readLong, readLongs)
    BANRYE_INTEGERS(unsigned long long, readUnsignedLong, readUnsignedLongs)

#define BANRYE_REALS(one, many, strict)                                                            \
    BANRYE_READ double one(double lo = -1e18, double hi = 1e18, Name name = "") {                  \
        return banrye::reader().real(BANRYE_SITE, lo, hi, {0, 300}, name);                         \
    }                                                                                              \
    BANRYE_READ double strict(double lo, double hi, int fewest, int most, Name name = "") {        \
        return banrye::reader().real(BANRYE_SITE, lo, hi, {fewest, most}, name);                   \
    }                                                                                              \
    BANRYE_READ std::vector<double> many(int count, double lo, double hi, Name name = "",          \
                                         int = 1) {                                                \
        const banrye::Site site = BANRYE_SITE;                                                     \
        return list<double>(count, true, [&] {                                                     \
            return banrye::reader().real(site, lo, hi, {0, 300}, name);                            \
        });                                                                                        \
    }
    BANRYE_REALS(readDouble, readDoubles, readStrictDouble)
    BANRYE_REALS(readReal, readReals, readStrictReal)

#define BANRYE_TEXTS(one, many, is_line)                                                           \
    BANRYE_READ std::string one(Name allowed = "", Name name = "") {                               \
        return banrye::reader().word(BANRYE_SITE, allowed, is_line, name);                         \
    }                                                                                              \
    template <typename Compiled, typename = decltype(&Compiled::src)>                              \
    BANRYE_READ std::string one(const Compiled &allowed, Name name = "") {                         \
        return banrye::reader().word(BANRYE_SITE, allowed.src(), is_line, name);                   \
    }                                                                                              \
    BANRYE_READ std::vector<std::string> many(int count, Name allowed = "", Name name = "",        \
                                              int = 1) {                                           \
        const banrye::Site site = BANRYE_SITE;                                                     \
        return list<std::string>(                                                                  \
            count, !is_line, [&] { return banrye::reader().word(site, allowed, is_line, name); }); \
    }
    BANRYE_TEXTS(readToken, readTokens, false)
    BANRYE_TEXTS(readWord, readWords, false)
    BANRYE_TEXTS(readLine, readLines, true)
    BANRYE_TEXTS(readString, readStrings, true)

    char readChar(char wanted) {
        banrye::reader().expect(wanted);
        return wanted;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() { banrye::reader().expect_end(); }

    BANRYE_READ char readChar() { return char(banrye::reader().character(BANRYE_SITE)); }
    BANRYE_READ char nextChar() { return char(banrye::reader().character(BANRYE_SITE)); }
    BANRYE_READ void skipChar() { banrye::reader().character(BANRYE_SITE); }
    BANRYE_READ char curChar() { return char(banrye::reader().peek(BANRYE_SITE)); }
    void unreadChar(char code) { banrye::Session::get().at -= code != char(EOFC); }
    void skipBlanks() { banrye::reader().skip(" \t\r\n"); }

    BANRYE_READ bool eof() { return banrye::reader().is_at_end(BANRYE_SITE); }
    BANRYE_READ bool seekEof() {
        skipBlanks();
        return banrye::reader().is_at_end(BANRYE_SITE);
    }
    // As in testlib, these two consume the line end that they find.
    BANRYE_READ bool eoln() { return banrye::reader().peek(BANRYE_SITE) == '\n' && readChar('\n'); }
    bool seekEoln() {
        banrye::reader().skip(" \t");
        return eoln();
    }

    template <typename... Values>
    void ensuref(bool holds, const char *reason, Values... values) {
        ::ensuref(holds, reason, values...);
    }
    template <typename... Values>
    [[noreturn]] void quitf(TResult result, const char *reason, Values... values) {
        ::quitf(result, reason, values...);
    }
    void setTestCase(int) {
        if (banrye::Author *author = banrye::Session::get().author) author->forget();
    }

private:
    template <typename Type>
    static banrye::Range whole() {
        return {std::numeric_limits<Type>::min(), std::numeric_limits<Type>::max()};
    }

    template <typename Type, typename Read>
    std::vector<Type> list(int count, bool spaced, Read read) {
        if (count < 0) banrye::reject("a list has a negative length");
        std::vector<Type> values;
        for (int index = 0; index < count; index++) {
            if (spaced && index > 0) readSpace();
            values.push_back(read());
        }
        return values;
    }

    template <typename Type>
    std::vector<Type> integers(banrye::Site site, int count, banrye::Range range, Name name) {
        return list<Type>(count, true,
                          [&] { return Type(banrye::reader().integer(site, range, name)); });
    }
};

static InStream inf;

// Test sets, groups and features concern Polygon only.
static struct {
    std::string testset() const { return ""; }
    std::string group() const { return ""; }
} validator __attribute__((unused));

inline void addFeature(const std::string &) {}
inline void feature(const std::string &) {}

inline void registerValidation() { banrye::Session::get().start(); }
inline void registerValidation(int, char **) { registerValidation(); }
inline void setTestCase(int number) { inf.setTestCase(number); }
inline void unsetTestCase() {}

template <typename Value>
std::string toString(const Value &value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

template <typename Value>
std::string vtos(const Value &value) {
    return toString(value);
}

inline std::string compress(const std::string &text) { return text.substr(0, 64); }

inline std::string trim(const std::string &text) {
    const size_t start = text.find_first_not_of(" \t\r\n");
    return start == text.npos ? ""
                              : text.substr(start, text.find_last_not_of(" \t\r\n") + 1 - start);
}

// Keeps empty parts, where `tokenize` drops them.
inline std::vector<std::string> split(const std::string &text, const std::string &separators) {
    std::vector<std::string> parts(1);
    for (char code : text) {
        separators.find(code) == separators.npos ? void(parts.back() += code) : parts.push_back("");
    }
    return parts;
}

inline std::vector<std::string> split(const std::string &text, char separator) {
    return split(text, std::string(1, separator));
}

template <typename Separators>
std::vector<std::string> tokenize(const std::string &text, Separators separators) {
    std::vector<std::string> parts = split(text, separators);
    parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
    return parts;
}

inline long long stringToLongLong(InStream &, const std::string &text) {
    const banrye::Wide value = banrye::reader().parse_integer(text, "");
    if (value < LLONG_MIN || value > LLONG_MAX) banrye::reject(text + " does not fit in 64 bits");
    return static_cast<long long>(value);
}
