import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a Java solution once for each request, with its classes loaded afresh.
 *
 * <p>Usage: Server CLASS_FOLDER MAIN_CLASS SUCCESS_STATUS INPUT_FILE MEMORY_BYTES. The protocol is
 * in mod.rs.
 */
final class Server {
    private static final int LONGEST_OUTPUT = 32 << 10;
    /** Tags in a constant pool. */
    private static final int TEXT = 1, CLASS = 7, METHOD = 10;
    private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();

    public static void main(String[] arguments) throws IOException, InterruptedException {
        InputStream requests = System.in;
        PrintStream replies = System.out;
        replies.print("0\n");
        replies.flush();
        while (requests.read() >= 0) {
            Run run = new Run(new File(arguments[0]), arguments[1]);
            Run.current = run;
            try (InputStream input = new FileInputStream(arguments[3])) {
                // Buffered as the real streams are, so that output that is never flushed is lost here too.
                System.setIn(new BufferedInputStream(input));
                System.setOut(new PrintStream(new BufferedOutputStream(run.output), true));
                System.setErr(new PrintStream(new ByteArrayOutputStream()));
                run.complete();
            }
            run.end(0);
            if (run.printed.length >= LONGEST_OUTPUT) {
                return;
            }
            if (run.status == 0 || run.status == Integer.parseInt(arguments[2])) {
                replies.print(run.printed.length + "\n");
                replies.write(run.printed);
            } else {
                replies.print("-\n");
            }
            replies.flush();
        }
    }

    /** Stands in for System.exit, and ends only the run. */
    public static final class Exit {
        public static void exit(int status) {
            Run.current.end(status);
            throw new Error("exit");
        }

        /** Makes a class file call this class wherever its constant pool names System.exit. */
        static byte[] redirected(byte[] file) throws IOException {
            // The length of a constant after its tag, for each tag. Text has its own length on top.
            int[] lengths = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
            ByteBuffer bytes = ByteBuffer.wrap(file);
            int[] starts = new int[bytes.getChar(8)];
            int end = 10;
            for (int index = 1; index < starts.length; index++) {
                int tag = file[end];
                starts[index] = end;
                end += 1 + lengths[tag] + (tag == TEXT ? bytes.getChar(end + 1) : 0);
                // A long or a double takes two places.
                index += lengths[tag] == 8 ? 1 : 0;
            }
            for (int start : starts) {
                if (file[start] == METHOD
                        && name(bytes, starts, start + 1).equals("java/lang/System")
                        && name(bytes, starts, start + 3).equals("exit")) {
                    bytes.putChar(start + 1, (char) (starts.length + 1));
                }
            }
            bytes.putChar(8, (char) (starts.length + 2));
            ByteArrayOutputStream changed = new ByteArrayOutputStream();
            DataOutputStream writer = new DataOutputStream(changed);
            writer.write(file, 0, end);
            writer.writeByte(TEXT);
            writer.writeUTF(Exit.class.getName());
            writer.writeByte(CLASS);
            writer.writeChar(starts.length);
            writer.write(file, end, file.length - end);
            return changed.toByteArray();
        }

        /** The name in the constant whose index stands at a place in a class file. */
        private static String name(ByteBuffer bytes, int[] starts, int place) {
            int text = starts[bytes.getChar(starts[bytes.getChar(place)] + 1)];
            return new String(bytes.array(), text + 3, bytes.getChar(text + 1), StandardCharsets.UTF_8);
        }
    }

    /** The solution's own classes for one run. Their static fields go with it. */
    private static final class Run extends ClassLoader {
        static volatile Run current;
        final ByteArrayOutputStream output = new ByteArrayOutputStream();
        /** The output up to the end of the run, or null before that. */
        byte[] printed;
        int status;
        private final File folder;
        private final String mainClass;

        Run(File folder, String mainClass) {
            super(getSystemClassLoader().getParent());
            this.folder = folder;
            this.mainClass = mainClass;
        }

        /** Only the first end counts, as in a process. */
        synchronized void end(int status) {
            if (printed == null) {
                printed = output.toByteArray();
                this.status = status;
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Exit.class.getName())) {
                return Exit.class;
            }
            try {
                if (!CLASS_FILES.containsKey(name)) {
                    File file = new File(folder, name.replace('.', '/') + ".class");
                    CLASS_FILES.put(name, Exit.redirected(Files.readAllBytes(file.toPath())));
                }
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
            byte[] bytes = CLASS_FILES.get(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        /** Calls main, and waits for every thread that it starts. */
        void complete() throws InterruptedException {
            Thread.setDefaultUncaughtExceptionHandler((thread, error) -> end(1));
            Thread server = Thread.currentThread();
            new Thread(this::callMain, "main").start();
            Thread[] threads = new Thread[2];
            while (Thread.enumerate(threads) > 1) {
                threads[threads[0] == server ? 1 : 0].join();
            }
        }

        private void callMain() {
            try {
                Method main = loadClass(mainClass).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException error) {
                end(1);
            }
        }
    }
}
