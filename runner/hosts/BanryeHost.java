import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The warm host for Java. Usage: BanryeHost CLASS_DIRECTORY MAIN_CLASS
 *
 * <p>Each case gets a fresh class loader, and so fresh static fields, and fresh standard streams.
 * {@link BanryeLoader} points the program's uses of {@code System.exit} and {@code FileDescriptor}
 * at the members of the same names here.
 */
public final class BanryeHost {
    /** Each call of {@code exit} parks a thread for good, so in time a new JVM is cheaper. */
    private static final int MAX_PARKED_THREADS = 2000;

    /** Older JVMs never forget a thread group. */
    private static final int MAX_CASES = 100_000;

    /** Stands in for {@code FileDescriptor.in}. Closing it does no harm to the next case. */
    public static FileDescriptor in;

    /** Stands in for {@code FileDescriptor.out}. */
    public static FileDescriptor out;

    /** Stands in for {@code FileDescriptor.err}. */
    public static FileDescriptor err;

    private static volatile Case current;
    private static int parkedThreads;
    private static int cases;

    private BanryeHost() {}

    /** Stands in for {@code System.exit}. Like it, it never returns, and runs no finally block. */
    public static void exit(int status) {
        current.exit(status);
        while (true) {
            LockSupport.park();
        }
    }

    /** Serves requests until banrye closes the channel. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        BanryeLoader.Classes classes = new BanryeLoader.Classes(Paths.get(arguments[0]));
        try (InputStream requests = new FileInputStream("/dev/fd/198");
                OutputStream replies = new FileOutputStream("/dev/fd/199")) {
            String reply = "ready";
            do {
                replies.write(reply.concat("\n").getBytes(StandardCharsets.UTF_8));
                reply = requests.read() < 0 ? null : serve(classes, arguments[1]);
            } while (reply != null);
        }
        Runtime.getRuntime().halt(0);
    }

    private static String serve(BanryeLoader.Classes classes, String mainClass)
            throws IOException, InterruptedException {
        if (classes.disturbance != null) {
            return "disturbed uses " + classes.disturbance;
        }
        try (FileInputStream input = new FileInputStream("/dev/fd/0");
                FileOutputStream output = new FileOutputStream("/dev/fd/1", true);
                FileOutputStream errors = new FileOutputStream("/dev/fd/2", true)) {
            in = input.getFD();
            out = output.getFD();
            err = errors.getFD();
            System.setIn(new BufferedInputStream(input));
            System.setOut(new PrintStream(new BufferedOutputStream(output), true));
            System.setErr(new PrintStream(new BufferedOutputStream(errors), true));

            int status = new Case().run(classes, mainClass);
            if (status == Case.STRAY_THREAD) {
                return "disturbed leaves a thread running";
            }
            boolean worn = parkedThreads >= MAX_PARKED_THREADS || ++cases >= MAX_CASES;
            return "exit " + status + (worn ? " 0 last" : " 0");
        }
    }

    /** One run of the program: its threads, and the status that it ends with. */
    private static final class Case extends ThreadGroup {
        static final int STRAY_THREAD = -1;

        private final Set<Thread> parked = ConcurrentHashMap.newKeySet();
        private final CountDownLatch mainIsOver = new CountDownLatch(1);
        private volatile int status;

        Case() {
            super("main");
        }

        int run(BanryeLoader.Classes classes, String mainClass) throws InterruptedException {
            current = this;
            Thread main = new Thread(this, () -> runMain(classes, mainClass), "main");
            main.start();
            mainIsOver.await();
            // As the JVM does, wait for the threads that main has left behind.
            while (parked.isEmpty() && others(main).anyMatch(thread -> !thread.isDaemon())) {
                LockSupport.parkNanos(20_000);
            }
            parkedThreads += parked.isEmpty() ? 0 : activeCount();
            // A thread that waits for a parked one will never run again, but any other might.
            boolean stray = others(main).anyMatch(it -> it.getState() != Thread.State.WAITING);
            return stray ? STRAY_THREAD : status;
        }

        void exit(int code) {
            status = code & 0xFF;
            parked.add(Thread.currentThread());
            mainIsOver.countDown();
        }

        private Stream<Thread> others(Thread main) {
            Thread[] threads = new Thread[activeCount() + 8];
            return Arrays.stream(threads, 0, enumerate(threads))
                    .filter(it -> it != main && it.isAlive() && !parked.contains(it));
        }

        private void runMain(BanryeLoader.Classes classes, String mainClass) {
            try {
                Class<?> loaded = Class.forName(mainClass, true, new BanryeLoader(classes));
                Method main = loaded.getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException | Error failure) {
                status = 1;
                boolean wrapped = failure instanceof InvocationTargetException;
                uncaughtException(Thread.currentThread(), wrapped ? failure.getCause() : failure);
            } finally {
                mainIsOver.countDown();
            }
        }
    }
}
