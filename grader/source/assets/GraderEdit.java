/** Goes at the end of a Java schema; see schema_support.h. */
final class GraderEdit {
  private static final int[] CHOICE = read();
  static final int CHOSEN = CHOICE[0];
  private static final long DEADLINE = java.lang.System.nanoTime() + CHOICE[1] * 1000000L;
  private static final java.util.BitSet SEEN = new java.util.BitSet();
  private static int ticks;

  /** The chosen edit, and the milliseconds that it may take. */
  private static int[] read() {
    int[] numbers = new int[2];
    byte[] text = new byte[32];
    try (java.io.InputStream file = new java.io.FileInputStream(".grader-edit")) {
      for (int size = file.read(text), at = 0, number = 0; at < size; at++) {
        if (text[at] == ' ') {
          number++;
        } else {
          numbers[number] = 10 * numbers[number] + text[at] - '0';
        }
      }
    } catch (java.io.IOException error) {
      throw new java.lang.Error(error);
    }
    return numbers;
  }

  static boolean tick() {
    if ((++ticks & 255) == 0 && java.lang.System.nanoTime() > DEADLINE) {
      ticks--;
      throw new java.lang.Error("out of time");
    }
    return false;
  }

  static boolean probe(int number) {
    if (!SEEN.get(number))
      java.lang.System.err.println("\036ran ".concat(java.lang.Integer.toString(number)));
    SEEN.set(number);
    return false;
  }
}
