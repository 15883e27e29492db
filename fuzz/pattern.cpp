// Exposes the pattern parser of our testlib.h to the `pattern` fuzz target.

#include "banrye_walk.h"

// The bytes are a pattern, a line break and a text. Parsing, matching and spelling must not crash,
// and one more alternative must not lose a match.
extern "C" bool banrye_check_pattern(const char *bytes, size_t length) {
    const std::string whole(bytes, length);
    const size_t split = std::min(whole.find('\n'), whole.size());
    struct TooLong {};
    try {
        const banrye::Pattern pattern(whole.substr(0, split));
        const std::string text = whole.substr(std::min(split + 1, whole.size()));
        banrye::Walker(1, 64, {}, [] { throw TooLong(); }).text(0, pattern, true);
        return !pattern.matches(text) ||
               banrye::Pattern("x|" + whole.substr(0, split)).matches(text);
    } catch (const banrye::BadPattern &) {
        return true;
    } catch (const TooLong &) {
        return true;
    }
}
