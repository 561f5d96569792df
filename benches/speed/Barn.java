import java.util.Scanner;

/** A right barn solver of the usual kind, as the slow runtime of the speed benchmark. */
final class Barn {
    private static char[][] field;

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        field = new char[input.nextInt()][input.nextInt()];
        int k = input.nextInt();
        for (int row = 0; row < field.length; row++) {
            field[row] = input.next().toCharArray();
        }
        System.out.println(paths(field.length - 1, 0, k));
    }

    private static int paths(int row, int col, int left) {
        if (row < 0 || col < 0 || row == field.length || col == field[0].length || field[row][col] != '.') {
            return 0;
        }
        boolean isHome = row == 0 && col == field[0].length - 1;
        if (isHome || left == 1) {
            return isHome && left == 1 ? 1 : 0;
        }
        field[row][col] = 'x';
        int total = 0;
        for (int step = -1; step <= 1; step += 2) {
            total += paths(row + step, col, left - 1) + paths(row, col + step, left - 1);
        }
        field[row][col] = '.';
        return total;
    }
}
