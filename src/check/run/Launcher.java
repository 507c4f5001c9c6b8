package nimlab;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Runs the class that it is given, and prints a marker whenever that class waits for input. */
public final class Launcher extends FilterInputStream {
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final long TICK_MILLIS = 100;
    private static final long TICK_NANOS = TICK_MILLIS * 1_000_000;
    /** When the program began to work on its answer, or null while it waits for input. */
    private static volatile Long busySince;

    private Launcher() {
        super(new FileInputStream(FileDescriptor.in));
    }

    /** Tells the checker that the program has started, or that it waits for input. */
    private static void printMarker() throws IOException {
        System.out.flush();
        OUT.write("\0nimlab\0".getBytes("UTF-8"));
    }

    /** Prints the marker, and then waits for input. */
    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        busySince = null;
        printMarker();
        int count = in.read(bytes, offset, length);
        busySince = System.nanoTime();
        if (count < 0) {
            // The checker has gone, and a program that catches every error would ask for ever.
            Runtime.getRuntime().halt(1);
        }
        return count;
    }

    /** Returns 0, or a buffer would read again at once, before the program has seen its line. */
    @Override
    public int available() {
        return 0;
    }

    /** Prints a tick for each 0.1 s of processor time, for a checker that cannot ask the system. */
    private static final class Ticker extends Thread {
        @Override
        public void run() {
            try {
                while (true) {
                    sleep(TICK_MILLIS);
                    Long since = busySince;
                    // Measuring is slow to set up, and nearly every answer comes sooner than this.
                    if (since != null && System.nanoTime() - since > 5 * TICK_NANOS) {
                        tickWhileBusySince(since);
                    }
                }
            } catch (IOException | InterruptedException gone) {
                // The checker has gone, so nothing else would stop an endless loop.
                Runtime.getRuntime().halt(1);
            }
        }

        /** Prints ticks for as long as the program works on the answer that it began then. */
        private void tickWhileBusySince(Long since) throws IOException, InterruptedException {
            OperatingSystemMXBean system =
                    (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
            long reportedNanos = system.getProcessCpuTime();
            while (since.equals(busySince)) {
                if (system.getProcessCpuTime() - reportedNanos > TICK_NANOS) {
                    OUT.write("\0tick\0".getBytes("UTF-8"));
                    reportedNanos += TICK_NANOS;
                } else {
                    sleep(TICK_MILLIS);
                }
            }
        }
    }

    /** Runs the class that the first argument names, with this class as its standard input. */
    public static void main(String[] args) throws Throwable {
        System.setIn(new BufferedInputStream(new Launcher()));
        busySince = System.nanoTime();
        if (System.getenv("NIMLAB_TICKS") != null) {
            Thread ticker = new Ticker();
            ticker.setDaemon(true);
            ticker.start();
        }
        printMarker();
        try {
            callMain(Class.forName(args[0]));
        } catch (InvocationTargetException wrapper) {
            // The student should see the stack trace that plain java would give.
            Throwable crash = wrapper.getCause();
            StackTraceElement[] frames = crash.getStackTrace();
            int kept = Math.max(0, frames.length - wrapper.getStackTrace().length);
            crash.setStackTrace(Arrays.copyOf(frames, kept));
            throw crash;
        }
    }

    /** Calls the class's main. Since Java 25, that need not be static, nor take arguments. */
    private static void callMain(Class<?> program) throws ReflectiveOperationException {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = program.getDeclaredMethod("main");
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        if (main.getParameterCount() == 0) {
            main.invoke(instance);
        } else {
            main.invoke(instance, (Object) new String[0]);
        }
    }
}
