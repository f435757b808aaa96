package grader;

import java.io.*;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;

/**
 * The warm server for Java: WarmServer CLASS_PATH MAIN_CLASS. Every case gets a new class loader,
 * and so new static fields, and new standard streams. Where a case leaves the JVM in doubt, the
 * server ends with the case's exit status, and the supervisor starts another.
 */
public final class WarmServer {
  private static final int LONGEST_REQUEST = 4096;
  private static final long MILLISECONDS_TO_UNWIND = 50;

  private static volatile Case current;

  /** Stands in for System.exit in the program's classes. */
  public static void exit(int status) {
    current.end(status);
    throw new Exited();
  }

  public static void main(String[] arguments) throws Exception {
    Map<String, byte[]> classes = ClassFiles.read(Paths.get(arguments[0].split(":")[0]));
    InputStream requests = new FileInputStream("/proc/self/fd/3");
    OutputStream replies = new FileOutputStream("/proc/self/fd/4");
    Properties properties = System.getProperties();
    byte[] request = new byte[LONGEST_REQUEST];
    replies.write(reply(0));
    for (int size; (size = requests.read(request)) > 0;) {
      System.setProperties((Properties) properties.clone());
      String[] words = new String(request, 4, size - 4, StandardCharsets.UTF_8).split("\0", -1);
      current = new Case(classes, arguments[1], Arrays.copyOf(words, words.length - 1));
      if (!current.runToEnd()) Runtime.getRuntime().halt(current.status);
      replies.write(reply(current.status));
    }
  }

  private static byte[] reply(int status) {
    return ByteBuffer.allocate(24)
        .order(ByteOrder.nativeOrder())
        .putLong((status & 255) << 8)
        .array();
  }

  private static final class Exited extends Error {
    Exited() {
      super(null, null, false, false);
    }
  }

  /** One run. It is the group of the program's threads, so that it can wait for them. */
  private static final class Case extends ThreadGroup {
    private final Thread main;
    private volatile boolean ended;
    volatile int status;

    Case(Map<String, byte[]> classes, String mainClass, String[] arguments) {
      super("main");
      ClassLoader loader = new CaseLoader(classes);
      main = new Thread(this, () -> callMain(loader, mainClass, arguments), "main");
      main.setContextClassLoader(loader);
    }

    synchronized void end(int exitStatus) {
      if (!ended) status = exitStatus;
      ended = true;
    }

    /** Returns whether every thread of the program has gone. */
    @SuppressWarnings("removal")
    boolean runToEnd() throws InterruptedException {
      System.setIn(new BufferedInputStream(new CaseInput()));
      System.setOut(
          new PrintStream(new BufferedOutputStream(new CaseOutput(FileDescriptor.out)), true));
      System.setErr(
          new PrintStream(new BufferedOutputStream(new CaseOutput(FileDescriptor.err)), true));
      main.start();
      for (Thread thread = main; thread != null; thread = liveThread()) {
        boolean wasEnded = ended;
        thread.join(MILLISECONDS_TO_UNWIND);
        if (wasEnded && thread.isAlive()) return false;
      }
      end(status);
      if (activeCount() > 0) return false;
      destroy();
      return true;
    }

    private Thread liveThread() {
      Thread[] threads = new Thread[activeCount() + 8];
      for (int i = enumerate(threads) - 1; i >= 0; i--) {
        if (!threads[i].isDaemon()) return threads[i];
      }
      return null;
    }

    /** From Java 25, it need not be public or static, or take arguments. */
    private static Method mainOf(Class<?> type) throws NoSuchMethodException {
      int release =
          Integer.parseInt(System.getProperty("java.specification.version").split("\\.")[0]);
      for (int count = 1; release >= 25 && count >= 0; count--) {
        for (Method method : type.getDeclaredMethods()) {
          boolean fits = count == 0
              ? method.getParameterCount() == 0
              : Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
          if (fits && method.getName().equals("main")) return method;
        }
      }
      return type.getMethod("main", String[].class);
    }

    private void callMain(ClassLoader loader, String mainClass, String[] arguments) {
      try {
        Class<?> type = loader.loadClass(mainClass);
        Method method = mainOf(type);
        method.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(method.getModifiers())) {
          Constructor<?> constructor = type.getDeclaredConstructor();
          constructor.setAccessible(true);
          instance = constructor.newInstance();
        }
        method.invoke(
            instance, Arrays.copyOf(new Object[] {arguments}, method.getParameterCount()));
      } catch (Throwable error) {
        if (!ended) status = 1;
        uncaughtException(
            main, error instanceof InvocationTargetException ? error.getCause() : error);
      }
    }

    /** Closing it leaves the descriptor open for the next case. */
    private static final class CaseInput extends FilterInputStream {
      private static final InputStream STANDARD = new FileInputStream(FileDescriptor.in);

      CaseInput() {
        super(STANDARD);
      }

      @Override
      public void close() {}
    }

    /** Falls silent at System.exit, after which a real program could print no more. */
    private final class CaseOutput extends OutputStream {
      private final OutputStream target;

      CaseOutput(FileDescriptor descriptor) {
        target = STANDARD_OUTPUTS.computeIfAbsent(descriptor, FileOutputStream::new);
      }

      @Override
      public void write(int value) throws IOException {
        if (!ended) target.write(value);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        if (!ended) target.write(bytes, start, length);
      }
    }

    // A descriptor remembers every stream made from it, so there is one for all cases.
    private static final Map<FileDescriptor, OutputStream> STANDARD_OUTPUTS = new HashMap<>();
  }

  private static final class CaseLoader extends ClassLoader {
    private final Map<String, byte[]> classes;

    CaseLoader(Map<String, byte[]> classes) {
      super(WarmServer.class.getClassLoader());
      this.classes = classes;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) return super.loadClass(name, resolve);
      synchronized (this) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    }
  }

  /** Reads the program's classes and edits their constant pools (JVM specification, 4.4). */
  private static final class ClassFiles {
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10;
    private static final int[] SIZE_BY_TAG = {
        0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int COUNT_AT = 8;
    // With these, a program could leave something behind in the JVM, so it gets no warm start.
    private static final String[] LASTING = {"java/lang/reflect/", "sun/", "java/io/FileDescriptor",
        "addShutdownHook", "setDefault", "ForkJoinPool", "CompletableFuture", "parallel",
        "java/util/logging/", "java/security/Security", "getClassLoader", "findStatic"};

    static Map<String, byte[]> read(Path folder) throws IOException {
      Map<String, byte[]> classes = new HashMap<>();
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : (Iterable<Path>) files::iterator) {
          String name = folder.relativize(file).toString().replace('/', '.');
          if (!name.endsWith(".class")) continue;
          classes.put(
              name.substring(0, name.lastIndexOf('.')), redirectExit(Files.readAllBytes(file)));
        }
      }
      return classes;
    }

    private static byte[] redirectExit(byte[] file) throws IOException {
      ByteBuffer bytes = ByteBuffer.wrap(file);
      int count = bytes.getChar(COUNT_AT);
      int[] starts = new int[count];
      String[] texts = new String[count];
      int end = COUNT_AT + 2;
      for (int i = 1; i < count; i++) {
        int tag = file[end];
        starts[i] = ++end;
        int size = tag == TEXT ? 2 + bytes.getChar(end) : SIZE_BY_TAG[tag];
        if (tag == TEXT)
          texts[i] = harmless(new String(file, end + 2, size - 2, StandardCharsets.UTF_8));
        if (tag == LONG || tag == DOUBLE) i++;
        end += size;
      }
      for (int start : starts) {
        if (start == 0 || file[start - 1] != METHOD) continue;
        String owner = texts[bytes.getChar(starts[bytes.getChar(start)])];
        String method = texts[bytes.getChar(starts[bytes.getChar(start + 2)])];
        if (owner.equals("java/lang/System") && method.equals("exit"))
          bytes.putChar(start, (char) (count + 1));
      }
      bytes.putChar(COUNT_AT, (char) (count + 2));
      return withServerClass(file, end, count);
    }

    /** Appends this class's name to the pool as entry `index`, and the class as the next. */
    private static byte[] withServerClass(byte[] file, int poolEnd, int index) throws IOException {
      ByteArrayOutputStream result = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(result);
      out.write(file, 0, poolEnd);
      out.writeByte(TEXT);
      out.writeUTF("grader/WarmServer");
      out.writeByte(CLASS);
      out.writeShort(index);
      out.write(file, poolEnd, file.length - poolEnd);
      return result.toByteArray();
    }

    private static String harmless(String text) {
      for (String lasting : LASTING) {
        if (text.contains(lasting)) throw new UnsupportedOperationException(text);
      }
      return text;
    }
  }
}
