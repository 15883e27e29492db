// One run of a validator: the request on standard input, the text being read, and the reply.
//
// Requests, each a line followed by a body:
//   check                       body: an input
//   record                      the same, and the reply lists what was read
//   repair                      the same, but numbers are clamped and surplus text is dropped
//   draw SEED SCALE MAGNITUDE   then any of `count SITE` and `policy SITE SEED`; body: the
//                               validator's literals, one a line
//   redraw SEED SCALE MAGNITUDE the same, and the reply lists what was read; body: the literals, an
//                               empty line, and lines of `SITE VALUE` to follow
//   grow SEED SIZE THEME LOW    then any of `count SITE`; body: the literals. See banrye_climb.h
//   walk TOKENS BYTES CHOICE... the reply starts with a line from Walker::report
// A request may start with a number of steps; see banrye_stretch.h.
// A reply follows a zero byte and a line with its length, since the validator may print too. It is:
//   ok COUNT, then COUNT lines, then the input. A line is SITE KIND START END LO HI for `record`,
//      and for `draw` it is `policy SITE SEED`: one that had to be picked again, and then worked
//      Except for `walk`, lines of `bound SITE KIND LO HI LEAST GREATEST NAME` come first
//   no REASON
//   unsupported WHAT

#pragma once

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>

#include "banrye_bounds.h"
#include "banrye_climb.h"
#include "banrye_retry.h"
#include "banrye_walk.h"

namespace banrye {

class Session {
public:
    // Never destroyed, since the reply is written while the process exits.
    static Session &get() {
        static Session *session = new Session;
        return *session;
    }

    // The input, and how much of it has been read. An author appends to it as reads demand.
    std::string text;
    size_t at = 0;
    Author *author = nullptr;
    bool is_repairing = false;
    // Whether the validator has been told that the input is over, or that it is not.
    bool has_ended = false, must_go_on = false;
    bool has_read_eof = false;
    int stretch = 0;
    Bounds bounds;

    void start() {
        std::string request;
        char buffer[1 << 14];
        for (ssize_t got; (got = read(0, buffer, sizeof buffer)) > 0;) request.append(buffer, got);

        const size_t line_end = std::min(request.find('\n'), request.size());
        std::istringstream words(request.substr(0, line_end));
        std::string body = request.substr(std::min(line_end + 1, request.size()));
        if (std::isdigit(words.peek())) words >> stretch;
        words >> mode;
        is_recording = mode == "record" || mode == "redraw";
        if (mode == "draw" || mode == "redraw") {
            start_drawing(words, body);
        } else if (mode == "grow") {
            start_growing(words, body);
        } else if (mode == "walk") {
            start_walking(words);
        } else {
            text = std::move(body);
            is_repairing = mode == "repair";
        }
        std::atexit([] { get().finish(); });
    }

    void note(Site site, char kind, size_t start, Range range) {
        if (!is_recording) return;
        atom_count++;
        atoms += std::to_string(site) + ' ' + kind + ' ' + std::to_string(start) + ' '
                 + std::to_string(at) + ' ';
        atoms += decimal(range.lo) + ' ' + decimal(range.hi) + '\n';
    }

    // Repairs are made in place, from `start` up to the cursor.
    void replace(size_t start, const std::string &with) {
        repaired.append(text, copied, start - copied).append(with);
        copied = at;
    }

    [[noreturn]] void reject(const std::string &reason) {
        if (author && !walker) _exit(REJECTED);
        const size_t line =
            1 + std::count(text.begin(), text.begin() + (at > 0 ? at - 1 : 0), '\n');
        leave("no line " + std::to_string(line) + ": " + reason + "\n");
    }

    [[noreturn]] void unsupported(const std::string &what) { leave("unsupported " + what + "\n"); }

private:
    static constexpr const char *GIVEN_UP =
        "no Nothing that was drawn meets its conditions. Add a sample or a generator.\n";

    std::string mode, atoms, repaired;
    size_t atom_count = 0, copied = 0;
    bool is_recording = false;
    Literals literals;
    Walker *walker = nullptr;
    Climber *climber = nullptr;

    void start_drawing(std::istream &words, const std::string &body) {
        Plan plan;
        words >> plan.seed >> plan.scale >> plan.magnitude;
        Site site = 0;
        for (std::string lesson; words >> lesson >> site;) {
            if (lesson == "count") plan.counts.insert(site);
            if (lesson == "policy") words >> plan.rerolled[site];
        }
        std::istringstream lines(body);
        read_literals(lines);
        Choices choices;
        size_t count = 0;
        for (std::string value; lines >> site && lines.ignore() && std::getline(lines, value);
             count++) {
            choices[site].push_back(value);
        }
        Retrier *retrier = new Retrier(plan, count);
        if (!retrier->begin_attempt()) leave(GIVEN_UP);
        for (const auto &policy : retrier->plan.rerolled) {
            if (is_recording) break;
            atom_count++;
            atoms += "policy " + std::to_string(policy.first) + ' ' + std::to_string(policy.second)
                     + '\n';
        }
        author = new Drawer(retrier->plan, literals, std::move(choices), *retrier->trail,
                            [] { _exit(REJECTED); });
    }

    void start_growing(std::istream &words, const std::string &body) {
        Order order{};
        words >> order.seed >> order.size >> order.theme >> order.low;
        Site site = 0;
        for (std::string lesson; words >> lesson >> site;) order.counts.push_back(site);
        std::istringstream lines(body);
        read_literals(lines);
        climber = Climber::begin_attempt(order);
        if (!climber) leave(GIVEN_UP);
        author = new Grower(climber->task(), literals, [] { _exit(REJECTED); });
    }

    void read_literals(std::istream &lines) {
        for (std::string line; std::getline(lines, line) && !line.empty();)
            literals.push_back(line);
    }

    void start_walking(std::istream &words) {
        size_t tokens = 0, bytes = 0;
        std::vector<long long> choices;
        words >> tokens >> bytes;
        for (long long choice; words >> choice;) choices.push_back(choice);
        author = walker = new Walker(tokens, bytes, choices, [this] { reject("too long"); });
    }

    void finish() {
        if (!has_read_eof) reject("the validator ended without readEof");
        if (climber && !climber->is_satisfied()) _exit(REJECTED);
        if (is_repairing) {
            replace(at, "");
            text = repaired;
        }
        const bool echoes = mode != "check" && mode != "record";
        // Exiting goes on, so that a validator can still reject by what main returns.
        std::string lines;
        if (!walker) atom_count += bounds.write(lines);
        send("ok " + std::to_string(atom_count) + "\n" + lines + atoms + (echoes ? text : ""));
    }

    void send(const std::string &reply) const {
        std::string whole = (walker ? walker->report() : "") + reply;
        whole.insert(0, '\0' + std::to_string(whole.size()) + '\n');
        for (size_t sent = 0; sent < whole.size();) {
            const ssize_t wrote = write(1, whole.data() + sent, whole.size() - sent);
            if (wrote <= 0) _exit(1);
            sent += wrote;
        }
    }

    [[noreturn]] void leave(const std::string &reply) const {
        send(reply);
        _exit(0);
    }
};

}  // namespace banrye
