import java.io.*;
import java.util.*;

public class Main {
    static char[] cells;

    static int roll(int at, int step) {
        while (cells[at] != 'O' && cells[at + step] != '#') at += step;
        return at;
    }

    static int bfs(int red, int blue, int width) {
        boolean[][] visited = new boolean[100][100];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {red, blue, 0});
        visited[red][blue] = true;
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            if (cur[2] == 10) break;
            for (int step : new int[] {-width, 1, width, -1}) {
                int r = roll(cur[0], step), b = roll(cur[1], step);
                if (cells[b] == 'O') continue;
                if (cells[r] == 'O') return cur[2] + 1;
                if (r == b) {
                    if ((cur[0] - cur[1]) * step > 0) b -= step;
                    else r -= step;
                }
                if (!visited[r][b]) {
                    visited[r][b] = true;
                    queue.add(new int[] {r, b, cur[2] + 1});
                }
            }
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(br.readLine());
        int n = Integer.parseInt(st.nextToken()), m = Integer.parseInt(st.nextToken());
        StringBuilder sb = new StringBuilder();
        for (int i = 0; i < n; i++) sb.append(br.readLine());
        cells = sb.toString().toCharArray();
        System.out.println(bfs(sb.indexOf("R"), sb.indexOf("B"), m));
    }
}
