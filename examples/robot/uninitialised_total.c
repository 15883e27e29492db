#include <stdio.h>

enum { DIRTY, WALL, CLEAN };
static const int DOWN[] = {-1, 0, 1, 0}, RIGHT[] = {0, 1, 0, -1};
static int rows, cols, room[50][50];

static int cell(int row, int col) {
    return row < 0 || row >= rows || col < 0 || col >= cols ? WALL : room[row][col];
}

int main(void) {
    int row, col, heading, total;
    if (scanf("%d %d %d %d %d", &rows, &cols, &row, &col, &heading) != 5) return 1;
    for (int at = 0; at < rows * cols; at++)
        if (scanf("%d", &room[at / cols][at % cols]) != 1) return 1;

    for (;;) {
        if (room[row][col] == DIRTY) room[row][col] = CLEAN, total++;
        int turns = 0, step = 1;
        do {
            heading = (heading + 3) % 4;
        } while (cell(row + DOWN[heading], col + RIGHT[heading]) != DIRTY && ++turns < 4);
        if (turns == 4) step = -1;
        row += step * DOWN[heading];
        col += step * RIGHT[heading];
        if (cell(row, col) == WALL) break;
    }
    printf("%d\n", total);
    return 0;
}
