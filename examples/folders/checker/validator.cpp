#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 1000, "n");
    inf.readEoln();
    std::vector<int> values = inf.readInts(n, 1, n, "p");
    inf.readEoln();
    ensuref(int(std::set<int>(values.begin(), values.end()).size()) == n, "not a permutation");
    ensuref(!std::is_sorted(values.begin(), values.end()), "it is in order");
    inf.readEof();
}
