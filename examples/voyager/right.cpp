#include <iostream>
#include <string>
#include <vector>

int main() {
    int rows, cols, probe_row, probe_col;
    std::cin >> rows >> cols;
    std::vector<std::string> grid(rows);
    for (auto &line : grid) std::cin >> line;
    std::cin >> probe_row >> probe_col;

    const int down[] = {-1, 0, 1, 0}, right[] = {0, 1, 0, -1};
    const int endless = 4 * rows * cols + 1;
    int best = 0, longest = 0;
    for (int first = 0; first < 4; first++) {
        int row = probe_row - 1, col = probe_col - 1, heading = first, seconds = 0;
        while (++seconds < endless) {
            row += down[heading];
            col += right[heading];
            if (row < 0 || row >= rows || col < 0 || col >= cols || grid[row][col] == 'C') break;
            if (grid[row][col] == '/') heading ^= 1;
            if (grid[row][col] == '\\') heading = 3 - heading;
        }
        if (seconds > longest) best = first, longest = seconds;
    }
    std::cout << "URDL"[best] << '\n';
    std::cout << (longest == endless ? "Voyager" : std::to_string(longest)) << '\n';
}
