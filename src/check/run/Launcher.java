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
    /** When the program began to work on its answer, or null while it waits for input. */
    private static volatile Long busySince;

    private Launcher() {
        super(new FileInputStream(FileDescriptor.in));
    }

    private static void mark() throws IOException {
        System.out.flush();
        OUT.write("\0nimlab\0".getBytes("UTF-8"));
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        busySince = null;
        mark();
        int count = in.read(bytes, offset, length);
        busySince = System.nanoTime();
        if (count < 0) {
            // The checker has gone, and a program that catches every error would ask for ever.
            Runtime.getRuntime().halt(1);
        }
        return count;
    }

    /** Without this, a buffer would read again at once, before the program has seen its line. */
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
                    if (since != null && System.nanoTime() - since > 5 * TICK_MILLIS * 1_000_000) {
                        tickWhileBusySince(since);
                    }
                }
            } catch (IOException | InterruptedException gone) {
                // The checker has gone, so nothing else would stop an endless loop.
                Runtime.getRuntime().halt(1);
            }
        }

        private void tickWhileBusySince(Long since) throws IOException, InterruptedException {
            OperatingSystemMXBean system =
                    (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
            long toldNanos = system.getProcessCpuTime();
            while (since.equals(busySince)) {
                if (system.getProcessCpuTime() - toldNanos > TICK_MILLIS * 1_000_000) {
                    OUT.write("\0tick\0".getBytes("UTF-8"));
                    toldNanos += TICK_MILLIS * 1_000_000;
                } else {
                    sleep(TICK_MILLIS);
                }
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        System.setIn(new BufferedInputStream(new Launcher()));
        busySince = System.nanoTime();
        if (System.getenv("NIMLAB_TICKS") != null) {
            Thread ticker = new Ticker();
            ticker.setDaemon(true);
            ticker.start();
        }
        mark();
        try {
            callMain(Class.forName(args[0]));
        } catch (InvocationTargetException wrapper) {
            // The student should see the stack trace that plain java would give.
            Throwable crash = wrapper.getCause();
            StackTraceElement[] frames = crash.getStackTrace();
            int own = Math.max(0, frames.length - wrapper.getStackTrace().length);
            crash.setStackTrace(Arrays.copyOf(frames, own));
            throw crash;
        }
    }

    /** Since Java 25, main need not be static, and need not take arguments. */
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
        Object[] arguments = {new String[0]};
        main.invoke(instance, Arrays.copyOf(arguments, main.getParameterCount()));
    }
}
