// A right attempt at 1931, the most meetings in one room.
// small: ties-in-any-order :: .thenComparingInt(meeting -> meeting[0]) ==>
// small: a-break-between :: meeting[0] >= free ==> meeting[0] > free

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Comparator;

class Meetings {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int[][] meetings = new int[Integer.parseInt(input.readLine())][];
        for (int at = 0; at < meetings.length; at++) {
            String[] ends = input.readLine().split(" ");
            meetings[at] = new int[] {Integer.parseInt(ends[0]), Integer.parseInt(ends[1])};
        }
        Arrays.sort(meetings, Comparator.<int[]>comparingInt(meeting -> meeting[1]).thenComparingInt(meeting -> meeting[0]));
        int count = 0, free = -1;
        for (int[] meeting : meetings) {
            if (meeting[0] >= free) {
                free = meeting[1];
                count++;
            }
        }
        System.out.println(count);
    }
}
