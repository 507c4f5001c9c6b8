import java.io.IOException;
import java.io.PrintWriter;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

/**
 * A Nim player for you to improve. Edit chooseTake for one heap, or chooseMove for several.
 * Then let the server test it:
 *
 * <pre>
 * java NimBot.java HOST PORT                 sit the exam on one heap
 * java NimBot.java HOST PORT exam nim        sit the exam on several heaps
 * java NimBot.java HOST PORT play classic    play the computer
 * java NimBot.java HOST PORT host            wait for a classmate
 * java NimBot.java HOST PORT join            play a classmate who is waiting
 * java NimBot.java HOST PORT name ada arena  play in the class arena, as ada
 * </pre>
 *
 * To have a mark saved, put login and your code right after the port.
 */
public class NimBot {

    /**
     * Your strategy for one heap. The last stick wins.
     * Return 1 or 2, but never more than there are.
     */
    static int chooseTake(int sticks) {
        int most = Math.min(2, sticks);
        return 1 + new Random().nextInt(most);
    }

    /**
     * Your strategy for several heaps, like {3, 0, 5}. The last stick wins.
     * Return the index of a heap, from 0, and how many to take from it: at least 1.
     */
    static int[] chooseMove(int[] heaps) {
        Random random = new Random();
        int heap = random.nextInt(heaps.length);
        while (heaps[heap] == 0) {
            heap = random.nextInt(heaps.length);
        }
        return new int[] {heap, 1 + random.nextInt(heaps[heap])};
    }

    // The rest talks to the server. You may read it, but you need not change it.

    /** Connects to the server. The exit status is 0 unless something failed. */
    public static void main(String[] args) {
        if (args.length < 2 || !args[1].matches("[0-9]{1,5}")
                || Integer.parseInt(args[1]) > 65535) {
            fail("Run it like this: java NimBot.java HOST PORT");
        }
        try (Socket socket = new Socket(args[0], Integer.parseInt(args[1]))) {
            Scanner in = new Scanner(socket.getInputStream());
            PrintWriter out = new PrintWriter(socket.getOutputStream(), true);
            greet(in, out);
            talk(in, out, commands(args));
        } catch (IOException problem) {
            fail("Cannot reach " + args[0] + " on port " + args[1] + ": " + problem.getMessage());
        }
    }

    /** What to send, from the words after the port: perhaps a login and a name, then a command. */
    static ArrayList<String> commands(String[] args) {
        ArrayList<String> commands = new ArrayList<>();
        int next = 2;
        while (next + 1 < args.length && args[next].matches("login|name")) {
            commands.add(args[next] + " " + args[next + 1]);
            next += 2;
        }
        if (next < args.length) {
            commands.add(String.join(" ", Arrays.copyOfRange(args, next, args.length)));
        } else {
            commands.add("exam classic");
        }
        return commands;
    }

    /** Tells the server that we are a program, and skips the greeting for people. */
    static void greet(Scanner in, PrintWriter out) {
        out.println("bot 1");
        String line = "";
        while (!line.equals("hello 1")) {
            if (!in.hasNextLine()) {
                fail("The server hung up. It said: " + line);
            }
            line = in.nextLine();
        }
    }

    /** Sends a command whenever the server is ready for one, and answers each turn. */
    static void talk(Scanner in, PrintWriter out, ArrayList<String> commands) {
        String game = "";
        int[] move = {0, 0};
        while (in.hasNextLine()) {
            String line = in.nextLine();
            String[] words = line.split(" ");
            if (words[0].equals("game")) {
                game = line;
            } else if (words[0].equals("turn")) {
                move = answer(game, words[1]);
                out.println("take " + move[1] + " from " + (move[0] + 1));
            } else if (words[0].equals("miss")) {
                explainMiss(game, line, move);
            } else if (!words[0].equals("ready")) {
                report(line, words);
            } else if (commands.isEmpty()) {
                out.println("quit");
                return;
            } else {
                out.println(commands.remove(0));
            }
        }
        fail("The server hung up.");
    }

    /** Reads heaps that are written like 3,4,5. */
    static int[] numbers(String position) {
        String[] parts = position.split(",");
        int[] numbers = new int[parts.length];
        for (int i = 0; i < parts.length; i++) {
            numbers[i] = Integer.parseInt(parts[i]);
        }
        return numbers;
    }

    /** Whether chooseMove plays. The exam of nim has some positions of one heap. */
    static boolean isLikeNim(String game, int[] heaps) {
        return game.contains("take=any") || heaps.length > 1;
    }

    /** Asks your strategy for its move. */
    static int[] answer(String game, String position) {
        if (!game.contains("take=") && !game.contains("times=")) {
            fail("This bot only plays games in which you take from a heap.");
        }
        int[] heaps = numbers(position);
        if (isLikeNim(game, heaps)) {
            return chooseMove(heaps);
        }
        return new int[] {0, chooseTake(heaps[0])};
    }

    /** Says in plain words what a line from the server means. */
    static void report(String line, String[] words) {
        if (words[0].equals("moved")) {
            System.out.println(words[1] + " left " + words[2]);
        } else if (words[0].equals("wait")) {
            System.out.println("Waiting for the other player...");
        } else if (words[0].equals("end")) {
            System.out.println("Game over: " + words[1] + " (" + words[2] + ")");
        } else if (words[0].equals("place")) {
            System.out.println("Place " + words[1] + " of " + words[2] + ", with " + words[3]
                    + " won of " + words[4] + ".");
        } else if (line.startsWith("exam pass")) {
            System.out.println("Exam passed: all " + words[3] + " positions right!");
        } else if (line.startsWith("exam fail")) {
            fail("Exam failed, with " + words[2] + " of " + words[3] + " right.");
        } else if (words[0].equals("saved")) {
            System.out.println("Saved: " + words[1]);
        } else if (words[0].equals("error")) {
            fail("The server says: " + line.split(" ", 3)[2]);
        } else if (words[0].equals("#")) {
            System.out.println(line.substring(1).trim());
        }
    }

    /** A miss line starts with the heaps, and ends with what a right move leaves. */
    static void explainMiss(String game, String line, int[] move) {
        int[] heaps = numbers(line.split(" ")[1]);
        int[] left = numbers(line.split("better=")[1].split(" ")[0]);
        int heap = Arrays.mismatch(heaps, left);
        String start = heaps[0] + " left";
        String took = String.valueOf(move[1]);
        String better = String.valueOf(heaps[heap] - left[heap]);
        String method = "chooseTake";
        if (isLikeNim(game, heaps)) {
            start = "heaps " + Arrays.toString(heaps);
            took += " from heaps[" + move[0] + "]";
            better += " from heaps[" + heap + "]";
            method = "chooseMove";
        }
        String fault = "gives the win away";
        if (line.contains("played=illegal")) {
            fault = "is not allowed";
        }
        System.out.println("With " + start + ", your bot took " + took + ", which " + fault
                + ". Taking " + better + " would be right.");
        System.out.println("Edit " + method + ".");
    }

    static void fail(String message) {
        System.out.println(message);
        System.exit(1);
    }
}
