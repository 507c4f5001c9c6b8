package nimlab;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Runs the class that it is given, and prints a marker whenever that class waits for input. */
public final class Launcher extends FilterInputStream {
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);

    private Launcher() {
        super(new FileInputStream(FileDescriptor.in));
    }

    private static void mark() throws IOException {
        System.out.flush();
        OUT.write("\0nimlab\0".getBytes("UTF-8"));
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        mark();
        int count = in.read(bytes, offset, length);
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

    public static void main(String[] args) throws Throwable {
        System.setIn(new BufferedInputStream(new Launcher()));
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
