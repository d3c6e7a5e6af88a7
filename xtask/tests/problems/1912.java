// A right attempt at 1912, the best run of a list.
// small: an-empty-run :: best = Integer.MIN_VALUE ==> best = 0
// large: sum-in-a-short :: run = Math.max(run, 0) + value ==> run = (short) (Math.max(run, 0) + value)

import java.util.Scanner;

class Main {
    static int best = Integer.MIN_VALUE, run;

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        for (int left = input.nextInt(); left > 0; left--) {
            int value = input.nextInt();
            run = Math.max(run, 0) + value;
            best = Math.max(best, run);
        }
        System.out.println(best);
        System.exit(0);
    }
}
