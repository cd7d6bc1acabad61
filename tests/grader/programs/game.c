/* Nim in C. Its output is never flushed, and so is held back on a pipe. */
#include <stdio.h>

int main(void) {
    int heaps[3] = {7, 5, 3}, player = 1;
    char line[100];
    for (;;) {
        int heap, count;
        printf("Heaps: %d, %d, %d\nPlayer %d, heap and count: ", heaps[0], heaps[1], heaps[2], player);
        if (!fgets(line, sizeof line, stdin)) return 0;
        if (sscanf(line, "%d %d", &heap, &count) != 2 || heap < 1 || heap > 3 || count < 1
            || count > heaps[heap - 1]) {
            printf("No.\n");
            continue;
        }
        heaps[heap - 1] -= count;
        if (heaps[0] + heaps[1] + heaps[2] == 0) break;
        player = 3 - player;
    }
    printf("Player %d wins\n", player);
    return 0;
}
