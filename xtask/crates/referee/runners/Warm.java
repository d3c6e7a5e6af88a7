import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Runs a class on one input after another. Loading it afresh each time resets its static state. */
public class Warm {
    /** A deeper recursion fails here, and gets a plain run, which measures its memory. */
    private static final long STACK_BYTES = 2L << 20;
    private static ByteArrayOutputStream printed;
    private static volatile byte[] printedAtExit;
    private static volatile boolean hasFailed;

    public static void main(String[] args) throws IOException, InterruptedException {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
        PrintStream replies = System.out;
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> fail());
        while (true) {
            int length = 0;
            for (int digit = requests.readByte(); digit != '\n'; digit = requests.readByte()) {
                length = length * 10 + digit - '0';
            }
            byte[] input = new byte[length];
            requests.readFully(input);
            long collections = collections();
            long heapBefore = heapBytes();
            byte[] output = run(args[0], args[1], input);
            // After a collection the heap no longer shows what the run took.
            if (hasFailed || collections() != collections) {
                replies.print("failed\n");
            } else {
                replies.print(output.length + " " + (heapBytes() - heapBefore + STACK_BYTES) + "\n");
                replies.write(output, 0, output.length);
            }
            replies.flush();
        }
    }

    private static long heapBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static long collections() {
        long count = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            count += collector.getCollectionCount();
        }
        return count;
    }

    private static byte[] run(String folder, String name, byte[] input) throws IOException, InterruptedException {
        printed = new ByteArrayOutputStream();
        printedAtExit = null;
        hasFailed = false;
        System.setIn(SystemProxy.in = new BufferedInputStream(new ByteArrayInputStream(input)));
        // As in a new JVM, a byte from write(int) waits in a buffer that nobody flushes at the end.
        System.setOut(SystemProxy.out = new PrintStream(new BufferedOutputStream(printed, 128), true, "UTF-8"));
        System.setErr(SystemProxy.err = new PrintStream(new ByteArrayOutputStream()));
        Runnable attempt = () -> {
            try {
                Method main = new Loader(folder).loadClass(name).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException error) {
                fail();
            }
        };
        new Thread(null, attempt, "main", STACK_BYTES).start();
        // Waiting for every thread leaves none to disturb the next run.
        for (Thread[] threads = new Thread[2]; Thread.enumerate(threads) > 1; ) {
            threads[threads[0] == Thread.currentThread() ? 1 : 0].join();
        }
        return printedAtExit == null ? printed.toByteArray() : printedAtExit;
    }

    private static void fail() {
        hasFailed |= printedAtExit == null;
    }

    private static final class Loader extends ClassLoader {
        private final String folder;

        Loader(String folder) {
            super(Warm.class.getClassLoader());
            this.folder = folder;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = Files.readAllBytes(Paths.get(folder, name.replace('.', '/') + ".class"));
                // The two names are equally long, so nothing else in the class file moves.
                String text = new String(bytes, StandardCharsets.ISO_8859_1);
                text = text.replace("\0\20java/lang/System", "\0\20Warm$SystemProxy");
                return defineClass(name, text.getBytes(StandardCharsets.ISO_8859_1), 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    /** What the attempt gets for System. Any other member fails, which leads to a plain run. */
    public static final class SystemProxy {
        public static InputStream in;
        public static PrintStream out;
        public static PrintStream err;

        private SystemProxy() {}

        public static void exit(int status) {
            if (status != 0) {
                fail();
            }
            if (printedAtExit == null) {
                printedAtExit = printed.toByteArray();
            }
            throw new Error("exit");
        }

        public static void arraycopy(Object from, int start, Object to, int at, int length) {
            System.arraycopy(from, start, to, at, length);
        }

        public static String getProperty(String key) { return System.getProperty(key); }
        public static String lineSeparator() { return System.lineSeparator(); }
        public static long currentTimeMillis() { return System.currentTimeMillis(); }
        public static long nanoTime() { return System.nanoTime(); }
    }
}
