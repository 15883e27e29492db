// The part of the stand-in that is the same for every validator.

#include "banrye_reader.h"
#include "banrye_stretch.h"

namespace banrye {

static Reader &the_reader() {
    static Reader *only = new Reader;
    return *only;
}

Reads &reader() { return the_reader(); }

bool matches(const std::string &pattern, const std::string &text) {
    return the_reader().compiled(pattern).matches(text);
}

long long sample_bound(long long bound, bool is_upper) {
    return stretched(bound, is_upper, Session::get().stretch);
}

void start() { Session::get().start(); }

void unread() { Session::get().at--; }

void begin_test_case() {
    if (Author *author = Session::get().author) author->forget();
}

void allow_any_end() { Session::get().has_read_eof = true; }

void reject(const std::string &reason) {
    Session::get().reject(reason.substr(0, reason.find('\n')));
}

}  // namespace banrye
