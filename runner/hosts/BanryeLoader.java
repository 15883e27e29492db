import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Loads the program's classes afresh, from bytes that were read and redirected once. */
final class BanryeLoader extends ClassLoader {
    private final Classes classes;

    BanryeLoader(Classes classes) {
        super(BanryeLoader.class.getClassLoader());
        this.classes = classes;
    }

    /** Asking the parent first would cost an exception for each class of each case. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        byte[] bytes = classes.files.get(name);
        if (bytes == null) {
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    /**
     * The class files, with some of their references pointed at {@link BanryeHost}. That needs no
     * Security Manager, and changes only the constant pool.
     */
    static final class Classes {
        private static final List<String> REDIRECTED =
                Arrays.asList(
                        "java/lang/System.exit",
                        "java/lang/IO.readln",
                        "java/io/FileDescriptor.in",
                        "java/io/FileDescriptor.out",
                        "java/io/FileDescriptor.err");

        /** These change the JVM itself, or end it. */
        private static final List<String> DISTURBING =
                Arrays.asList(
                        "java/lang/Runtime.exit",
                        "java/lang/Runtime.halt",
                        "java/lang/Runtime.addShutdownHook",
                        "java/lang/System.clearProperty",
                        "java/lang/System.getProperties",
                        "java/lang/System.setProperties",
                        "java/lang/System.setProperty",
                        "java/lang/Thread.setDefaultUncaughtExceptionHandler",
                        "java/util/Locale.setDefault",
                        "java/util/TimeZone.setDefault");

        private static final int POOL_COUNT_OFFSET = 8;
        private static final int UTF8 = 1;
        private static final int LONG = 5;
        private static final int DOUBLE = 6;
        private static final int CLASS = 7;
        private static final int FIELD = 9;
        private static final int METHOD = 10;

        /** The bytes that follow each tag, from The Java Virtual Machine Specification, 4.4. */
        private static final int[] ENTRY_SIZES = {
            0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
        };

        final Map<String, byte[]> files = new HashMap<>();

        /** A member that the program uses and no host can undo, or null. */
        String disturbance;

        Classes(Path place) throws IOException {
            Path root =
                    Files.isDirectory(place)
                            ? place
                            : FileSystems.newFileSystem(place, (ClassLoader) null).getPath("/");
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path path : paths.toArray(Path[]::new)) {
                    String name = root.relativize(path).toString().replace('/', '.');
                    // Kotlin's runtime is loaded once, as Java's is.
                    if (name.endsWith(".class") && !name.matches("(kotlin|META-INF)\\..*")) {
                        byte[] redirected = redirect(Files.readAllBytes(path));
                        files.put(name.replaceFirst("\\.class$", ""), redirected);
                    }
                }
            }
        }

        private byte[] redirect(byte[] file) throws IOException {
            ByteBuffer bytes = ByteBuffer.wrap(file);
            int count = bytes.getChar(POOL_COUNT_OFFSET);
            int[] offsets = new int[count];
            int end = POOL_COUNT_OFFSET + 2;
            for (int index = 1; index < count; index++) {
                int tag = file[end];
                offsets[index] = end + 1;
                end += 1 + ENTRY_SIZES[tag] + (tag == UTF8 ? bytes.getChar(end + 1) : 0);
                if (tag == LONG || tag == DOUBLE) {
                    index++;
                }
            }

            // Two entries are appended: the host's name at `count`, and its class after that.
            for (int offset : offsets) {
                if (offset > 0 && (file[offset - 1] == FIELD || file[offset - 1] == METHOD)) {
                    String member =
                            name(bytes, offsets, offset) + "." + name(bytes, offsets, offset + 2);
                    if (REDIRECTED.contains(member)) {
                        bytes.putChar(offset, (char) (count + 1));
                    } else if (DISTURBING.contains(member)) {
                        disturbance = member.replace('/', '.');
                    }
                }
            }
            bytes.putChar(POOL_COUNT_OFFSET, (char) (count + 2));
            ByteArrayOutputStream patched = new ByteArrayOutputStream();
            DataOutputStream writer = new DataOutputStream(patched);
            writer.write(file, 0, end);
            writer.writeByte(UTF8);
            writer.writeUTF(BanryeHost.class.getName());
            writer.writeByte(CLASS);
            writer.writeChar(count);
            writer.write(file, end, file.length - end);
            return patched.toByteArray();
        }

        /** The name in the class or name-and-type entry whose index stands at {@code offset}. */
        private static String name(ByteBuffer bytes, int[] offsets, int offset) {
            int text = offsets[bytes.getChar(offsets[bytes.getChar(offset)])];
            return new String(bytes.array(), text + 2, bytes.getChar(text), StandardCharsets.UTF_8);
        }
    }
}
