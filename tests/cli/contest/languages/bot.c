/* Plays its first legal move. */
#include <stdio.h>
#include <string.h>

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        const char *legal = strstr(line, "\"legal\":[");
        if (legal)
            printf("%.*s\n", (int)strcspn(legal + 9, "}") + 1, legal + 9);
        else if (strstr(line, "\"hello\""))
            puts("{}");
        fflush(stdout);
    }
}
