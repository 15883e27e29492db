import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

public class TurnsRight {
    static final int[] DOWN = {-1, 0, 1, 0}, RIGHT = {0, 1, 0, -1};
    static final StreamTokenizer INPUT =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int next() throws IOException {
        INPUT.nextToken();
        return (int) INPUT.nval;
    }

    public static void main(String[] arguments) throws IOException {
        int rows = next(), cols = next(), row = next(), col = next(), heading = next(), total = 0;
        int[][] room = new int[rows][cols];
        for (int at = 0; at < rows * cols; at++) room[at / cols][at % cols] = next();

        while (room[row][col] != 1) {
            if (room[row][col] == 0) total++;
            room[row][col] = 2;
            int step = -1;
            for (int turns = 0; turns < 4 && step < 0; turns++) {
                heading = (heading + 1) % 4;
                if (room[row + DOWN[heading]][col + RIGHT[heading]] == 0) step = 1;
            }
            row += step * DOWN[heading];
            col += step * RIGHT[heading];
        }
        System.out.println(total);
    }
}
