#include "testlib.h"

int main(int argc, char *argv[]) {
    registerValidation(argc, argv);
    int rows = inf.readInt(1, 300, "rows");
    inf.readSpace();
    int cols = inf.readInt(1, 300, "cols");
    inf.readEoln();
    for (int row = 0; row < rows; row++) {
        std::string line = inf.readLine("[.#]+", "row");
        ensuref(int(line.size()) == cols, "row %d has the wrong width", row + 1);
    }
    inf.readEof();
}
