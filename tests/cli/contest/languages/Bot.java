/** Plays its first legal move, and makes far more garbage than the sandbox has memory. */
public class Bot {
    static byte[] garbage;

    public static void main(String[] arguments) {
        java.util.Scanner input = new java.util.Scanner(System.in);
        while (input.hasNextLine()) {
            String line = input.nextLine();
            garbage = new byte[4_000_000];
            int legal = line.indexOf("\"legal\":[");
            if (legal >= 0) {
                System.out.println(line.substring(legal + 9, line.indexOf('}', legal) + 1));
            } else if (line.contains("\"hello\"")) {
                System.out.println("{}");
            }
        }
    }
}
