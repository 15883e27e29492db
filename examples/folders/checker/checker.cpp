// Follows testlib's convention without needing testlib.h: the arguments are the input, the output
// and the expected output, and the status is 0 to accept and 1 to reject.
#include <fstream>
#include <vector>

int main(int, char *argv[]) {
    std::ifstream input(argv[1]), output(argv[2]);
    int n, i, j;
    input >> n;
    std::vector<int> values(n + 1);
    for (int at = 1; at <= n; at++) input >> values[at];
    return output >> i >> j && 1 <= i && i < j && j <= n && values[i] > values[j] ? 0 : 1;
}
