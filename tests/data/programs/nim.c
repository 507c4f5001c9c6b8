/* A right program with habits that students have: it never flushes, and seeds with the second. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int ask(const char *question) {
    int number;
    printf("%s", question);
    if (scanf("%d", &number) != 1) {
        exit(1);
    }
    return number;
}

int main(void) {
    srand((unsigned)time(NULL));
    int left = ask("Size of the heap: ");
    for (int is_person = 1; left > 0; is_person = !is_person) {
        int taken;
        do {
            taken = is_person ? ask("Your move: ") : 1 + rand() % 2;
        } while (taken < 1 || taken > 2 || taken > left);
        left -= taken;
        const char *player = is_person ? "Player" : "Computer";
        printf("%s removes %d, and %d remain.\n", player, taken, left);
        if (left == 0) {
            printf("%s wins.\n", player);
        }
    }
    return 0;
}
