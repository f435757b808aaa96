import java.io.*;
import java.util.*;

public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    int n = Integer.parseInt(in.readLine().trim()), size = 0;
    int[] tails = new int[n];
    StringTokenizer words = new StringTokenizer(in.readLine());
    for (int i = 0; i < n; i++) {
      int x = Integer.parseInt(words.nextToken());
      int at = Arrays.binarySearch(tails, 0, size, x);
      if (at < 0) at = -at - 1;
      tails[at] = x;
      if (at == size) size++;
    }
    System.out.println(size);
  }
}
