import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Checks your Nim program. Put this file in your program's folder, and type there:
 *
 * <pre>
 * java Check.java HOST PORT [FILE] [login CODE]
 * </pre>
 *
 * It runs your program on this computer, and the lab's server chooses what to type into it.
 * The server sees what your program prints, and never its code.
 * You need not read or change this file.
 */
final class Check {
    private static final int VERSION = 1;
    private static final String USAGE =
            "Run it like this: java Check.java HOST PORT [FILE] [login CODE]";
    /** The exit status if there is no report. */
    private static final int NOT_CHECKED = 2;

    /** The lines of a class that runs your program, and prints MARKER whenever that waits. */
    private static final String[] LAUNCHER = {
        // The server fills them in.
    };
    private static final String MARKER = "\0nimlab\0";
    /** The launcher prints a tick for each tenth of a second that the program computes. */
    private static final String TICK = "\0tick\0";

    /** Whether the check has ended by itself, and not by Ctrl-C. */
    private static volatile boolean hasFinished;

    /** Checks the program. The exit status is 0 if every check passes. */
    public static void main(String[] args) {
        // The compiler's messages are read below, so they must be in English.
        Locale.setDefault(Locale.ENGLISH);
        int status = NOT_CHECKED;
        try {
            status = check(new Arguments(args));
        } catch (Failure failure) {
            Screen.note(failure.getMessage());
        } catch (IOException | InvalidPathException | NumberFormatException problem) {
            Screen.note("The check could not be run: " + problem.getMessage());
        }
        hasFinished = true;
        System.exit(status);
    }

    /** Finds the program, lets the server play against it, and returns the exit status. */
    private static int check(Arguments arguments) throws Failure, IOException {
        Source source = Finder.findSource(arguments.path);
        Screen.note("Checking " + Folders.shortName(source.file) + ".");
        Server server = new Server();
        Program program = new Program(source, server);
        // This runs however the check ends, also after Ctrl-C.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!hasFinished) {
                Screen.noteAndClose("The check was stopped.");
            }
            program.close();
        }));
        server.connect(arguments.host, arguments.port);
        server.greet(arguments.code);
        return relay(server, program);
    }

    /** Does what the server asks, until it gives the exit status. It can ask for nothing else. */
    private static int relay(Server server, Program program) throws Failure, IOException {
        while (true) {
            String[] message = splitAtSpace(server.receive());
            String word = message[0];
            String rest = message[1];
            if (word.equals("accepted")) {
                program.prepare();
            } else if (word.equals("start")) {
                program.start(rest);
            } else if (word.equals("type")) {
                String[] gameAndLine = splitAtSpace(rest);
                program.typeLine(gameAndLine[0], gameAndLine[1]);
            } else if (word.equals("stop")) {
                program.stop(rest);
            } else if (word.equals("note")) {
                Screen.note(rest);
            } else if (word.equals("print")) {
                Screen.report(rest);
            } else if (word.equals("exit")) {
                return Integer.parseInt(rest);
            } else if (!word.equals("hello") && !word.equals("ping")) {
                throw new Failure("This file does not suit the server. Download it again.");
            }
        }
    }

    /** Returns the first word of a line, and the rest of it. */
    private static String[] splitAtSpace(String line) {
        return line.contains(" ") ? line.split(" ", 2) : new String[] {line, ""};
    }

    /** Ends the check with a message. */
    private static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message);
        }
    }

    /** What was typed after Check.java. */
    private static final class Arguments {
        /** A word that looks like a login code: three groups that each end in two digits. */
        private static final String LOGIN_CODE = "(\\w{3}\\d\\d-?){3}";

        final String host;
        final int port;
        final Path path;
        final String code;

        /** Reads HOST PORT [FILE] [login CODE]. */
        Arguments(String[] args) throws Failure {
            // A URL, or HOST:PORT in one word, is a common mistake.
            if (args.length > 0 && args[0].matches(".*/.*|[^:]*:[0-9]+")) {
                throw new Failure("Give the host with no http:// and then the port, such as: "
                        + "lab.example.edu 4000");
            }
            if (args.length < 2 || !args[1].matches("[0-9]{1,5}")) {
                throw new Failure(USAGE);
            }
            host = args[0];
            port = Integer.parseInt(args[1]);

            List<String> rest = Arrays.asList(args).subList(2, args.length);
            rest.replaceAll(word -> word.equalsIgnoreCase("login") ? "login" : word);
            int loginAt = rest.indexOf("login");
            List<String> files = loginAt < 0 ? rest : rest.subList(0, loginAt);
            code = loginAt < 0 ? "" : String.join(" ", rest.subList(loginAt + 1, rest.size()));
            if (files.stream().anyMatch(word -> word.matches(LOGIN_CODE))) {
                throw new Failure("Put the word login before your code.");
            }
            boolean lacksCode = loginAt >= 0 && (code.isBlank() || code.endsWith(".java"));
            if (port > 65535 || files.size() > 1 || lacksCode) {
                throw new Failure(USAGE);
            }
            path = Path.of(files.isEmpty() ? "." : files.get(0));
        }
    }

    /** Prints the report to standard output, and all else to standard error. */
    private static final class Screen {
        private static boolean isShowingProgress;
        private static boolean isClosed;

        /** Prints a line of the report. */
        static synchronized void report(String line) {
            endProgress();
            System.out.println(harmless(line));
        }

        /** Prints a line that is not part of the report. */
        static synchronized void note(String line) {
            endProgress();
            if (!isClosed) {
                System.err.println(harmless(line));
            }
        }

        /** Prints a note, and keeps any later one from being printed. */
        static synchronized void noteAndClose(String line) {
            note(line);
            isClosed = true;
        }

        /** Adds a dot for one more game. */
        static synchronized void showProgress() {
            if (!isClosed) {
                System.err.print(isShowingProgress ? "." : "Playing against it .");
                System.err.flush();
                isShowingProgress = true;
            }
        }

        /** Replaces each character that could steer the terminal. */
        static String harmless(String line) {
            return line.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
        }

        /** Ends the line of dots, if there is one. */
        private static void endProgress() {
            if (isShowingProgress) {
                System.err.println();
                isShowingProgress = false;
            }
        }
    }

    /** The connection to the lab's server. */
    private static final class Server {
        private static final int CONNECT_MILLIS = 10_000;
        /** The server sends a line every few seconds, even while the check waits its turn. */
        private static final int SILENT_MILLIS = 30_000;

        private final Socket socket = new Socket();
        private BufferedReader lines;
        private String name;

        /** Connects to the server, or fails with the reason. */
        void connect(String host, int port) throws Failure {
            name = host + " on port " + port;
            InetSocketAddress address = new InetSocketAddress(host, port);
            try {
                socket.connect(address, CONNECT_MILLIS);
                socket.setSoTimeout(CONNECT_MILLIS);
                socket.setTcpNoDelay(true);
                lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            } catch (IOException problem) {
                String cause = address.isUnresolved() ? "No such host" : problem.getMessage();
                throw new Failure("Cannot reach " + name
                        + ". Check the address and your network. (" + cause + ")");
            }
        }

        /** Skips the greeting for people, logs in if there is a code, and asks for a check. */
        void greet(String code) throws Failure, IOException {
            send("bot 1");
            String last = "";
            while (!last.equals("hello 1")) {
                String line = readLine();
                if (line == null || line.startsWith("HTTP/")) {
                    throw new Failure(last.isEmpty()
                            ? name + " is not a Nim server. Give the port for nc, usually 4000."
                            : name + " did not begin a check. It said: " + last);
                }
                last = line;
            }
            socket.setSoTimeout(SILENT_MILLIS);
            waitUntilReady();
            if (!code.isEmpty()) {
                send("login " + Screen.harmless(code));
                waitUntilReady();
            }
            send("relay " + VERSION);
        }

        /** Returns the next line, or fails if the connection is lost. */
        String receive() throws Failure {
            String line = readLine();
            if (line == null) {
                throw new Failure("The connection to the server was lost. Run the check again.");
            }
            return line;
        }

        /** Sends a line. If the connection is lost, the next read says so. */
        synchronized void send(String line) {
            try {
                socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
            } catch (IOException lost) {
                // The server may have said why, and that is still to be read.
            }
        }

        /** Sends nothing more, so that a game which is killed now is not taken for a crash. */
        void hangUp() {
            try {
                socket.close();
            } catch (IOException lost) {
                // It is closed already.
            }
        }

        /** Waits for the end of a reply, and fails if it is a refusal. */
        private void waitUntilReady() throws Failure {
            String line = receive();
            while (!line.equals("ready")) {
                if (line.startsWith("error ")) {
                    // Each run has its own tries, so their number would mislead.
                    String reason = line.replaceAll("^error \\S+ | [^.]* tries left\\.", "");
                    throw new Failure(
                            reason + " To check without saving, leave out login and the code.");
                }
                line = receive();
            }
        }

        /** Returns the next line, or null if none comes. */
        private String readLine() {
            try {
                return lines.readLine();
            } catch (IOException lost) {
                return null;
            }
        }
    }

    /** The file to run, and the folder around it that has its helpers and its data. */
    private static final class Source {
        final Path file;
        final Path project;

        Source(Path file, Path project) {
            this.file = file;
            this.project = project;
        }
    }

    /** Finds the program among your files. */
    private static final class Finder {
        /** How many of several possible programs a message names. */
        private static final int MAX_NAMED = 5;

        /** Takes the file at this path, or finds the program in and below this folder. */
        static Source findSource(Path given) throws Failure, IOException {
            if (!Files.exists(given)) {
                throw new Failure(
                        "There is no " + given + " here. Give the whole name, such as Nim.java.");
            }
            Path path = given.toRealPath();
            if (Files.isDirectory(path)) {
                return new Source(findProgram(path), path);
            }
            if (!JavaFile.hasJavaEnding(path)) {
                throw new Failure(
                        given + " is not a .java file. For a Python program, download check.py.");
            }
            JavaFile file = JavaFile.read(path);
            if (file.isFromServer()) {
                throw new Failure(
                        given + " came from the server. Give the file of your own Nim program.");
            }
            // The project lies above the folders of the file's package, and above those for source.
            Path project = withoutEnd(path.getParent(), file.packageName.replace('.', '/'));
            project = withoutEnd(project, "src/main/java");
            project = withoutEnd(project, "src");
            return new Source(path, project);
        }

        /** Returns the Java file that is most likely to be the game. */
        private static Path findProgram(Path folder) throws Failure {
            List<JavaFile> files = JavaFile.readAllBelow(folder);
            if (files.isEmpty()) {
                throw new Failure("No file in " + folder + " is a program that ends in .java. "
                        + "Run this in the folder that holds yours. "
                        + "For a Python program, download check.py.");
            }
            // The likeliest file comes first.
            files.sort((one, other) -> Arrays.compare(likelihood(other), likelihood(one)));
            JavaFile best = files.get(0);
            List<String> names = new ArrayList<>();
            for (JavaFile file : files) {
                boolean isCopy = file != best && file.text.equals(best.text)
                        && file.path.getFileName().equals(best.path.getFileName());
                if (Arrays.equals(likelihood(file), likelihood(best)) && !isCopy) {
                    names.add(Folders.shortName(file.path));
                }
            }
            if (names.size() > 1) {
                String list = names.stream().limit(MAX_NAMED).collect(Collectors.joining(", "));
                throw new Failure("Any of these could be the program: " + list
                        + ". Name yours after the port.");
            }
            return best.path;
        }

        /** Lists what speaks for this file being the game, with the weightiest first. */
        private static boolean[] likelihood(JavaFile file) {
            String stem = file.path.getFileName().toString().replaceFirst("\\.[^.]*$", "");
            // A name such as NimTest or my_nim2 is split into its words.
            String spaced = stem.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|\\P{L}+", " ").trim();
            List<String> words = Arrays.asList(spaced.toLowerCase().split(" "));
            return new boolean[] {
                file.hasMain,
                words.stream().noneMatch(word -> word.startsWith("test")),
                stem.equalsIgnoreCase("nim"),
                words.stream().anyMatch(word -> word.startsWith("nim") || word.endsWith("nim")),
                words.equals(List.of("main")),
            };
        }

        /** Returns a folder without these last parts of its path, if it ends in them. */
        private static Path withoutEnd(Path folder, String lastParts) {
            if (lastParts.isEmpty() || !folder.endsWith(lastParts)) {
                return folder;
            }
            return folder.resolve("../".repeat(Path.of(lastParts).getNameCount())).normalize();
        }
    }

    /** Lists, copies and removes files. */
    private static final class Folders {
        private static final int MAX_ENTRIES = 20_000;
        private static final int MAX_COPIED_FILES = 1000;
        private static final long MAX_COPIED_BYTES = 1_000_000;
        private static final List<String> MADE_BY_TOOLS =
                List.of("__MACOSX", "__pycache__", "node_modules", "venv");

        /** Lists the plain files in and below a folder, the nearest first. */
        static List<Path> filesBelow(Path folder) {
            List<Path> files = new ArrayList<>();
            Deque<Path> waiting = new ArrayDeque<>(entries(folder));
            for (int count = 0; count < MAX_ENTRIES && !waiting.isEmpty(); count++) {
                Path path = waiting.remove();
                if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                    waiting.addAll(entries(path));
                } else if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                    files.add(path);
                }
            }
            return files;
        }

        /**
         * Copies the project's small files, so that thirty games cannot spoil the real ones.
         * An IDE starts a program in the project's folder, and a terminal in the program's own. So
         * the files of each folder between those two are put at the top, and the nearest wins.
         */
        static void copyProject(Source source, Path target) {
            Path folder = source.file.getParent();
            while (folder != null && folder.startsWith(source.project)) {
                List<Path> files = filesBelow(folder);
                for (Path file : files.subList(0, Integer.min(files.size(), MAX_COPIED_FILES))) {
                    copyIfSmall(file, target.resolve(folder.relativize(file)));
                }
                folder = folder.getParent();
            }
        }

        /** Removes a folder and all that is in it, as far as that can be done. */
        static void remove(Path folder) {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
            } catch (IOException | RuntimeException problem) {
                // It is in the system's temporary folder, where it does no harm.
            }
        }

        /** Returns a file's path from the current folder, if it lies in or below that. */
        static String shortName(Path file) {
            Path current = Path.of("").toAbsolutePath();
            return (file.startsWith(current) ? current.relativize(file) : file).toString();
        }

        /** Lists what is in a folder by name, without what is hidden or was made by a tool. */
        private static List<Path> entries(Path folder) {
            try (Stream<Path> paths = Files.list(folder)) {
                return paths.filter(path -> !isClutter(path)).sorted().collect(Collectors.toList());
            } catch (IOException unreadable) {
                return List.of();
            }
        }

        /** Whether a file or folder is hidden, or was made by a tool. */
        private static boolean isClutter(Path path) {
            String name = path.getFileName().toString();
            return name.startsWith(".") || MADE_BY_TOOLS.contains(name);
        }

        /** Copies a file, unless it is too large or the copy exists already. */
        private static void copyIfSmall(Path file, Path copy) {
            try {
                if (Files.size(file) <= MAX_COPIED_BYTES && !Files.exists(copy)) {
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                }
            } catch (IOException problem) {
                // That matters only if the program opens the file, and then it says so.
            }
        }
    }

    /** One file of source, with enough read from it to compile it under any name. */
    private static final class JavaFile extends SimpleJavaFileObject {
        private static final Pattern COMMENT_OR_LITERAL = Pattern.compile(
                "//[^\\n]*+|/\\*.*?\\*/|\"\"\".*?\"\"\""
                + "|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'", Pattern.DOTALL);
        private static final List<String> TYPE_WORDS =
                List.of("class", "interface", "enum", "record");
        private static final List<String> MAIN = List.of("void", "main", "(");

        final Path path;
        final String text;
        /** The file's names, braces and opening parentheses, with spaces between them. */
        final String code;
        /** The types at the top level. */
        final List<String> types = new ArrayList<>();
        String packageName = "";
        boolean hasMain;
        /** The type that has main, or null if none has. */
        private String mainType;

        JavaFile(Path path, String text) {
            super(URI.create("source:/Nim.java"), Kind.SOURCE);
            this.path = path;
            this.text = text;
            String withoutComments = COMMENT_OR_LITERAL.matcher(text).replaceAll(" ");
            String namesAndBraces = withoutComments.replaceAll("[^\\p{L}\\p{N}_$.{}(]", " ");
            code = namesAndBraces.replaceAll("[{}(]", " $0 ");
            readDeclarations(Arrays.asList(code.trim().split(" +")));
        }

        /** Reads a file that was saved as UTF-8, as UTF-16, or in Windows' older encoding. */
        static JavaFile read(Path path) throws IOException {
            byte[] bytes = Files.readAllBytes(path);
            String text = new String(bytes, UTF_8);
            if (text.contains("\0")) {
                text = new String(bytes, "UTF-16");
            } else if (text.contains("\uFFFD")) {
                text = new String(bytes, "windows-1252");
            }
            return new JavaFile(path, text.replaceFirst("^\uFEFF", ""));
        }

        /** Reads your own Java files in and below a folder. */
        static List<JavaFile> readAllBelow(Path folder) {
            List<JavaFile> files = new ArrayList<>();
            for (Path path : Folders.filesBelow(folder)) {
                try {
                    if (hasJavaEnding(path)) {
                        files.add(read(path));
                    }
                } catch (IOException unreadable) {
                    // If the program needs it, the compiler says so.
                }
            }
            files.removeIf(JavaFile::isFromServer);
            return files;
        }

        static boolean hasJavaEnding(Path path) {
            return path.toString().toLowerCase().endsWith(".java");
        }

        /** Whether it is this file or the starter bot, which both exchange these greetings. */
        boolean isFromServer() {
            return text.contains("\"bot 1") && text.contains("\"hello 1\"");
        }

        /** Returns the class to run. Since Java 25, a file need not declare one. */
        String mainClass() {
            String name = mainType == null ? "Nim" : mainType;
            return packageName.isEmpty() ? name : packageName + "." + name;
        }

        /** Whether this file declares a type that the other file can mean by the name. */
        boolean offers(String name, JavaFile user) {
            boolean isImported =
                    !packageName.isEmpty() && user.code.contains(" " + packageName + ".");
            return types.contains(name) && (packageName.equals(user.packageName) || isImported);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** Returns the name that the compiler shows in its messages. */
        @Override
        public String getName() {
            return Folders.shortName(path);
        }

        /** Returns the address from which the compiler takes the file's name for stack traces. */
        @Override
        public URI toUri() {
            // A file with no class around its main is compiled to the class Nim, by this name.
            boolean lacksClass = types.isEmpty() || (hasMain && mainType == null);
            return lacksClass ? super.toUri() : path.toUri();
        }

        /** Lets the file hold a class of any name. It is never a package-info or module-info. */
        @Override
        public boolean isNameCompatible(String name, Kind wanted) {
            return !name.endsWith("-info");
        }

        /** Finds the package, the types at the top level, and the one of them that has main. */
        private void readDeclarations(List<String> words) {
            int depth = 0;
            String publicType = null;
            for (int at = 0; at + 2 < words.size(); at++) {
                String word = words.get(at);
                String next = words.get(at + 1);
                if (word.equals("{")) {
                    depth++;
                } else if (word.equals("}")) {
                    depth--;
                } else if (depth == 0 && word.equals("package")) {
                    packageName = next;
                } else if (depth == 0 && TYPE_WORDS.contains(word)) {
                    types.add(next);
                    if (words.subList(Integer.max(0, at - 2), at).contains("public")) {
                        publicType = next;
                    }
                } else if (depth <= 1 && words.subList(at, at + 3).equals(MAIN)) {
                    hasMain = true;
                    String type = types.isEmpty() ? null : types.get(types.size() - 1);
                    if (depth == 1 && (mainType == null || type.equals(publicType))) {
                        mainType = type;
                    }
                }
            }
        }
    }

    /** Why the program cannot be run, by the server's word for it. */
    private static final class Unrunnable extends Exception {
        private static final long serialVersionUID = 1;

        /** What the compiler or java printed. It quotes your code, so it is not sent. */
        final String output;

        Unrunnable(String cause, String output) {
            super(cause);
            this.output = output;
        }
    }

    /** Compiles the program, and knows how to start it. */
    private static final class Build {
        /** The options for javac. Joining strings inline saves each game a third of its time. */
        private static final String COMPILER_OPTIONS =
                "-proc:none -nowarn -Xmaxerrs 3 -XDstringConcat=inline";
        /** The options that make a short run quicker, and a dialog an error with a name. */
        private static final String JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC "
                + "-XX:-UsePerfData -Xmx256m -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 "
                + "-Djava.awt.headless=true";
        /** The variables with which java would print a line of its own in every game. */
        private static final List<String> WITHHELD_VARIABLES =
                List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS");

        final boolean usesConsole;
        private final Path work;
        private final String mainClass;

        /** Compiles the program into a temporary folder, beside a copy of its files. */
        Build(Source source, Path folder) throws Unrunnable, Failure, IOException {
            work = Files.createDirectories(folder.resolve("work"));
            Folders.copyProject(source, work);
            List<JavaFile> files = neededFiles(source);
            usesConsole = files.stream().anyMatch(file -> file.code.contains("System.console"));
            mainClass = files.get(0).mainClass();
            compile(files, Files.createDirectories(folder.resolve("classes")));
            if (!files.get(0).hasMain) {
                throw new Unrunnable("no-main", "");
            }
            // The launcher could call a method that java itself would not, so java is asked first.
            Process trial = java("--dry-run", "-Duser.language=en", mainClass);
            String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
            if (output.startsWith("Error: ")) {
                throw new Unrunnable("refused", output);
            }
        }

        /** Starts the program under the launcher. */
        Process start() throws IOException {
            return java("nimlab.Launcher", mainClass);
        }

        /** Reads the program's file, and those others that it needs. The rest may be broken. */
        private static List<JavaFile> neededFiles(Source source) throws IOException {
            Path ownFolder = source.file.getParent();
            List<JavaFile> others = JavaFile.readAllBelow(ownFolder);
            if (!ownFolder.equals(source.project)) {
                others.addAll(JavaFile.readAllBelow(source.project));
            }
            // Without a package, a class in another folder is some other piece of work.
            others.removeIf(file -> file.packageName.isEmpty()
                    && !ownFolder.equals(file.path.getParent()));
            List<JavaFile> files = new ArrayList<>(List.of(JavaFile.read(source.file)));
            // Each file that is added is searched in its turn for the names that it uses.
            for (int done = 0; done < files.size(); done++) {
                JavaFile user = files.get(done);
                for (String name : user.code.split("[ .]+")) {
                    if (files.stream().noneMatch(file -> file.offers(name, user))) {
                        others.stream()
                                .filter(file -> file.offers(name, user))
                                .findFirst()
                                .ifPresent(files::add);
                    }
                }
            }
            return files;
        }

        /** Compiles the files and the launcher into that folder. */
        private static void compile(List<JavaFile> files, Path classes) throws Unrunnable, Failure {
            JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
            if (compiler == null) {
                throw new Failure("This Java has no compiler. Install a JDK.");
            }
            List<JavaFileObject> units = new ArrayList<>(files);
            units.add(new JavaFile(classes.resolve("Launcher.java"), String.join("\n", LAUNCHER)));
            List<String> options = new ArrayList<>(Arrays.asList(COMPILER_OPTIONS.split(" ")));
            options.addAll(List.of("-cp", classes.toString(), "-d", classes.toString()));
            StringWriter messages = new StringWriter();
            if (!compiler.getTask(messages, null, null, options, null, units).call()) {
                throw new Unrunnable(causeOfErrors(messages.toString()), messages.toString());
            }
        }

        /** Tells from the compiler's messages whether the program or this computer is at fault. */
        private static String causeOfErrors(String messages) {
            if (messages.matches("(?s).*(or higher to enable|preview feature|preview API).*")) {
                return "newer-java";
            }
            // A package whose name begins with "java." is only misspelt.
            String badImport = ".* package (?!(?i)java\\.).* does not exist\\R\\s*import (?s).*";
            return messages.matches(badImport) ? "library" : "compile";
        }

        /** Starts the java that runs this file, with our options and then those arguments. */
        private Process java(String... lastArguments) throws IOException {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(Arrays.asList(JAVA_OPTIONS.split(" ")));
            // The last two are for data files that it loads as resources.
            command.add("-cp");
            command.add(String.join(File.pathSeparator, "../classes", ".", "resources"));
            command.addAll(Arrays.asList(lastArguments));
            ProcessBuilder builder = new ProcessBuilder(command);
            builder.environment().keySet().removeAll(WITHHELD_VARIABLES);
            builder.environment().putAll(Map.of("TERM", "dumb", "NIMLAB_TICKS", "1"));
            return builder.directory(work.toFile()).redirectErrorStream(true).start();
        }
    }

    /** Your program, and the games that are running. */
    private static final class Program {
        private static final int MAX_GAMES = 16;

        private final Source source;
        private final Server server;
        private final Path folder;
        private final Map<String, Game> games = new HashMap<>();
        /** The threads that wait for answers, so that the other games go on meanwhile. */
        private final ExecutorService threads = Executors.newCachedThreadPool();
        /** How many answers have run into a limit. */
        private final AtomicInteger hangs = new AtomicInteger();
        private Build build;

        Program(Source source, Server server) throws IOException {
            this.source = source;
            this.server = server;
            folder = Files.createTempDirectory("nimlab-");
        }

        /** Compiles the program, and tells the server whether it can be run. */
        synchronized void prepare() throws Failure, IOException {
            try {
                build = new Build(source, folder);
                server.send(build.usesConsole ? "ready console" : "ready");
            } catch (Unrunnable cause) {
                cause.output.lines().forEach(line -> Screen.report("  " + line.replace('\t', ' ')));
                Screen.report("");
                String tool = "JDK " + System.getProperty("java.version");
                server.send("unrunnable " + cause.getMessage() + " " + tool);
            }
        }

        /** Starts the program for one more game, and sends what it prints first. */
        synchronized void start(String number) throws Failure, IOException {
            if (build == null || games.size() >= MAX_GAMES || games.containsKey(number)) {
                throw new Failure("The server asked for too many games at once.");
            }
            Screen.showProgress();
            long began = System.currentTimeMillis();
            Game game = new Game(build.start());
            games.put(number, game);
            threads.execute(() -> sendAnswer(number, game.waitForGreeting(), began));
        }

        /** Types a line into a game, and sends what it prints then. */
        synchronized void typeLine(String number, String line) {
            Game game = games.get(number);
            if (game != null) {
                long began = System.currentTimeMillis();
                Limits limits = hangs.get() >= 2 ? Limits.SHORT : Limits.USUAL;
                threads.execute(() -> sendAnswer(number, game.answer(line, limits), began));
            }
        }

        /** Ends a game. */
        synchronized void stop(String number) {
            Game game = games.remove(number);
            if (game != null) {
                game.kill();
            }
        }

        /** Ends every game, lets no other begin, and removes the temporary folder. */
        synchronized void close() {
            server.hangUp();
            build = null;
            games.values().forEach(Game::kill);
            games.clear();
            Folders.remove(folder);
        }

        /** Sends the server an answer, with the times at which it was asked for and complete. */
        private void sendAnswer(String number, Answer answer, long began) {
            if (answer.stop.equals("looping") || answer.stop.equals("silent")) {
                hangs.incrementAndGet();
            }
            String times = began + " " + System.currentTimeMillis();
            server.send(String.join(" ", "answer", number, answer.stop, times, answer.encoded()));
        }
    }

    /** How long one answer may take. */
    private enum Limits {
        USUAL(20_000, 40),
        /** The limits after two hangs. One may have been a long search in a large game. */
        SHORT(5000, 5);

        final long millis;
        final int ticks;

        Limits(long millis, int ticks) {
            this.millis = millis;
            this.ticks = ticks;
        }
    }

    /** What a game printed, with a character for each byte, and the server's word for its end. */
    private static final class Answer {
        /** How many bytes of a long output are sent from its beginning, and from its end. */
        private static final int KEPT_AT_BEGINNING = 8000;
        private static final int KEPT_AT_END = 2000;

        final String output;
        final String stop;

        Answer(String output, String stop) {
            this.output = output;
            this.stop = stop;
        }

        /** Returns the output in Base64. A long one keeps its end, which may name an error. */
        String encoded() {
            String kept = output;
            if (output.length() > KEPT_AT_BEGINNING + KEPT_AT_END) {
                String end = output.substring(output.length() - KEPT_AT_END);
                kept = output.substring(0, KEPT_AT_BEGINNING) + end;
            }
            return Base64.getEncoder().encodeToString(kept.getBytes(ISO_8859_1));
        }
    }

    /** One run of your program. */
    private static final class Game {
        /** A whole game prints a few thousand bytes. */
        private static final int MAX_OUTPUT = 256 * 1024;
        /** The exit status after Ctrl-C, which reaches the games too and is no fault of theirs. */
        private static final int STOPPED_BY_CTRL_C = 130;

        private final Process process;
        private final StringBuilder unread = new StringBuilder();
        private int printed;

        Game(Process process) {
            this.process = process;
        }

        /** Waits for what the program prints first. The launcher prints a marker before that. */
        synchronized Answer waitForGreeting() {
            Answer launch = waitForAnswer(Limits.USUAL);
            if (launch.stop.equals("waiting")) {
                return waitForAnswer(Limits.USUAL);
            }
            return launch.stop.equals("silent") ? launch : new Answer(launch.output, "broken");
        }

        /** Types a line, and waits for the answer. */
        synchronized Answer answer(String line, Limits limits) {
            try {
                process.getOutputStream().write((line + "\n").getBytes(UTF_8));
                process.getOutputStream().flush();
            } catch (IOException problem) {
                // The program has stopped reading, and its output will show why.
            }
            return waitForAnswer(limits);
        }

        /** Ends the program, and all that it has started. */
        void kill() {
            List<ProcessHandle> started = process.descendants().collect(Collectors.toList());
            process.destroyForcibly();
            started.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
        }

        /** Waits until the output stops, and takes what was printed up to the marker. */
        private Answer waitForAnswer(Limits limits) {
            String stop = waitForStop(limits);
            int end = stop.equals("waiting") ? unread.indexOf(MARKER) : unread.length();
            String output = unread.substring(0, end).replace(TICK, "");
            unread.delete(0, end + MARKER.length());
            return new Answer(output, stop);
        }

        /** Collects output until it stops, and returns the server's word for the cause. */
        private String waitForStop(Limits limits) {
            long began = System.nanoTime();
            while (true) {
                boolean hasEnded = !process.isAlive();
                receive();
                long millis = (System.nanoTime() - began) / 1_000_000;
                if (unread.indexOf(MARKER) >= 0) {
                    return "waiting";
                } else if (printed > MAX_OUTPUT) {
                    return "flooding";
                } else if (hasEnded) {
                    return ending();
                } else if (countTicks() > limits.ticks) {
                    return "looping";
                } else if (millis > limits.millis) {
                    return "silent";
                }
                // The longer the program has taken, the less often we look.
                long pauseMillis = Long.min(1 + millis / 16, 20);
                LockSupport.parkNanos(pauseMillis * 1_000_000);
            }
        }

        /** Returns how many ticks the launcher has printed for this answer. */
        private int countTicks() {
            return unread.toString().split(TICK, -1).length - 1;
        }

        /** Takes what has been printed so far, and does not wait for more. */
        private void receive() {
            InputStream output = process.getInputStream();
            try {
                while (printed <= MAX_OUTPUT && output.available() > 0) {
                    byte[] bytes = output.readNBytes(output.available());
                    printed += bytes.length;
                    unread.append(new String(bytes, ISO_8859_1));
                }
            } catch (IOException closed) {
                // The program has been killed.
            }
        }

        /** Returns the server's word for how the program has ended. */
        private String ending() {
            int status = process.exitValue();
            if (status == STOPPED_BY_CTRL_C) {
                return "silent";
            }
            return status == 0 ? "ended" : "failed";
        }
    }
}
