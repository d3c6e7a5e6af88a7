import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Runs a class, and logs its stack and its memory as it goes. */
public class Sampler {
    private static final int MOST_FRAMES = 64;
    private static final int MILLISECONDS_APART = 4;
    private static final Path STATUS = Paths.get("/proc/self/status");

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        // With no parent, a class of the user's may be called Sampler too.
        ClassLoader loader = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()}, null);
        Method main = loader.loadClass(args[1]).getMethod("main", String[].class);
        main.setAccessible(true);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Thread sampler = new Thread(() -> sample(threads));
        sampler.setDaemon(true);
        sampler.start();
        main.invoke(null, (Object) new String[0]);
    }

    private static void sample(ThreadMXBean threads) {
        try (OutputStream log = new FileOutputStream("judgemessage.txt")) {
            while (true) {
                StringBuilder text = new StringBuilder("Stack\n");
                for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds(), MOST_FRAMES)) {
                    if (thread != null && thread.getThreadState() == Thread.State.RUNNABLE) {
                        addFrames(thread, text);
                    }
                }
                addMemory(text);
                log.write(text.toString().getBytes(StandardCharsets.UTF_8));
                Thread.sleep(MILLISECONDS_APART);
            }
        } catch (IOException | InterruptedException error) {
            // The log ends here, and what it has is still true.
        }
    }

    private static void addFrames(ThreadInfo thread, StringBuilder text) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            // A file of the library may have the name of the user's.
            if (!frame.getClassName().startsWith("java.")) {
                text.append(frame.getFileName()).append(':').append(frame.getLineNumber()).append('\n');
            }
        }
    }

    private static void addMemory(StringBuilder text) throws IOException {
        if (!Files.exists(STATUS)) {
            return;
        }
        for (String line : Files.readAllLines(STATUS)) {
            if (line.startsWith("VmHWM:")) {
                text.append("Memory ").append(line.substring(6, line.length() - 2).trim()).append('\n');
            }
        }
    }
}
