import java.io.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The warm server for javac. Each request holds javac's arguments, and the reply its status. */
public final class WarmJavac {
  private static final int LONGEST_REQUEST = 4096;
  private static final int REJECTED = 1;

  public static void main(String[] unused) throws IOException {
    InputStream requests = new FileInputStream("/proc/self/fd/3");
    OutputStream replies = new FileOutputStream("/proc/self/fd/4");
    byte[] request = new byte[LONGEST_REQUEST];
    replies.write(reply(0));
    for (int size; (size = requests.read(request)) > 0;) {
      String[] words = new String(request, 4, size - 4, StandardCharsets.UTF_8).split("\0", -1);
      int status = com.sun.tools.javac.Main.compile(Arrays.copyOf(words, words.length - 1));
      // After a crash or a lack of memory, the next source needs a new JVM.
      if (status > REJECTED) Runtime.getRuntime().halt(status);
      replies.write(reply(status));
    }
  }

  private static byte[] reply(int status) {
    return ByteBuffer.allocate(24).order(ByteOrder.nativeOrder()).putLong(status << 8).array();
  }
}
