/** Goes at the end of a Java source; see profile.h. */
final class GraderSampler extends java.lang.Thread {
  static void begin() {
    GraderSampler sampler = new GraderSampler();
    sampler.setDaemon(true);
    sampler.start();
  }

  @java.lang.Override
  public void run() {
    java.lang.String file = new java.lang.Throwable().getStackTrace()[0].getFileName();
    java.lang.Thread[] threads = new java.lang.Thread[16];
    while (true) {
      for (int count = enumerate(threads); count-- > 0;) {
        if (threads[count] == this || threads[count].getState() != State.RUNNABLE) continue;
        java.lang.StringBuilder text = new java.lang.StringBuilder("\036at 1");
        for (java.lang.StackTraceElement frame : threads[count].getStackTrace()) {
          if (file.equals(frame.getFileName()) && text.length() < 200)
            text.append(' ').append(frame.getLineNumber());
        }
        java.lang.System.err.println(text);
      }
      java.util.concurrent.locks.LockSupport.parkNanos(5000000L);
    }
  }
}
