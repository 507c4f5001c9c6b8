package assignment2;

import java.util.Random;
import java.util.Scanner;

/** A right program with habits that students have: a Scanner for each read, and System.exit. */
public class Sticks {
    private static int ask(String question) {
        System.out.print(question);
        return new Scanner(System.in).nextInt();
    }

    private static int show(int round, int left, String player, int taken) {
        System.out.println("Round " + round + ": " + left + " at start " + player + " takes "
            + taken + ", so " + (left - taken) + " remain");
        if (left - taken <= 0) {
            System.err.println("The " + player + " wins!");
            System.exit(1);
        }
        return left - taken;
    }

    public static void main(String[] args) {
        int left = ask("How many sticks? ");
        for (int round = 0; left > 0; round += 2) {
            int taken = ask("Take 1 or 2: ");
            while (taken < 1 || taken > Math.min(2, left)) {
                taken = ask("");
            }
            left = show(round, left, "human", taken);
            left = show(round + 1, left, "computer", 1 + new Random().nextInt(Math.min(2, left)));
        }
    }
}
