/* Finds the middle of each colour in frames of the emulator.
 *
 *   find-marks FRAME.rgb...
 *
 * Prints "FRAME RED GREEN BLUE X Y CUT" for each colour of each frame but black. Frames count from
 * 0, channels go up to 31, and the middle of the top left pixel is at 0.5, 0.5. CUT is 1 if the
 * colour touches an edge of the screen. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 224, COLORS = 32768 };

typedef struct {
    double x, y;
    unsigned pixels;
    bool cut;
} Mark;

static bool add_frame(FILE *file, Mark *marks)
{
    for (unsigned y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH][3];
        if (fread(row, sizeof row, 1, file) != 1)
            return false;
        for (unsigned x = 0; x < WIDTH; x++) {
            Mark *mark = &marks[row[x][0] / 8 << 10 | row[x][1] / 8 << 5 | row[x][2] / 8];
            mark->x += x + 0.5;
            mark->y += y + 0.5;
            mark->pixels++;
            mark->cut |= x == 0 || x == WIDTH - 1 || y == 0 || y == HEIGHT - 1;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    static Mark marks[COLORS];
    for (int frame = 0; frame + 1 < argc; frame++) {
        memset(marks, 0, sizeof marks);
        FILE *file = fopen(argv[frame + 1], "rb");
        if (!file)
            return EXIT_FAILURE;
        bool whole = add_frame(file, marks);
        if (fclose(file) || !whole)
            return EXIT_FAILURE;
        for (unsigned color = 1; color < COLORS; color++) {
            const Mark *mark = &marks[color];
            if (mark->pixels)
                printf("%d %u %u %u %.2f %.2f %d\n", frame, color >> 10, color >> 5 & 31,
                       color & 31, mark->x / mark->pixels, mark->y / mark->pixels, mark->cut);
        }
    }
    return EXIT_SUCCESS;
}
