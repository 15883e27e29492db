#include <numeric>

#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 100000, "n");
    inf.readEoln();
    std::vector<int> leader(n + 1);
    std::iota(leader.begin(), leader.end(), 0);
    auto find = [&](int vertex) {
        while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
        return vertex;
    };
    for (int edge = 1; edge < n; edge++) {
        int u = inf.readInt(1, n, "u");
        inf.readSpace();
        int v = inf.readInt(1, n, "v");
        inf.readEoln();
        ensuref(find(u) != find(v), "edge %d closes a cycle", edge);
        leader[find(u)] = find(v);
    }
    inf.readEof();
}
