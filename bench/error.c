/* Prints the mean squared error per 8-bit channel of a result as the console shows it.
 *
 *   error SOURCE.png RESULT.png */
#include "image.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        die("usage", "error SOURCE.png RESULT.png");
    Image source = image_read(argv[1]), result = image_read(argv[2]);
    if (source.width != result.width || source.height != result.height)
        die(argv[2], "its size is not the source's");
    size_t count = (size_t)source.width * source.height * CHANNELS;
    long long sum = 0;
    for (size_t i = 0; i < count; i++) {
        long long difference = source.pixels[i] - shown(result.pixels[i]);
        sum += difference * difference;
    }
    printf("%.4f\n", (double)sum / (double)count);
    free(source.pixels);
    free(result.pixels);
    return 0;
}
