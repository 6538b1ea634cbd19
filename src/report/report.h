/* assets-report.html: a card for each asset, below the ROM's use and a table of them all. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "base/task.h"
#include "product/product.h"

typedef struct {
    const char *name, *note;
    const char *symbol; /* NULL if it is not linked */
    size_t size;
} ReportFile;

typedef ARRAY(ReportFile) ReportFiles;

typedef struct {
    const char *path, *kind; /* "res/town.png", "tileset convert" */
    const char *stem, *name; /* of its files, and of its symbols */
    Texts pictures;          /* the paths of those that it reads */
    bool refused;
    Product product;
    ReportFiles files; /* of an asset that another tool converts, whose product is empty */
} ReportAsset;

typedef struct {
    const char *path, *kind, *summary;
    const char *psnr; /* empty if no colour was lost */
    size_t rom_bytes;
    bool refused;
    Bytes body; /* HTML */
} ReportCard;

/* `task` is the asset's conversion, whose messages the card shows. The card's path is the
 * asset's own string; the rest is in `keep`. */
ReportCard report_card(Arena *keep, const Task *task, const ReportAsset *asset);

typedef struct {
    const char *rom;
    size_t rom_size; /* 0 if it is not built */
    const ReportCard *cards;
    const Message *problems; /* those of no one card */
    size_t card_count, problem_count;
} Report;

void report_write(Buffer *out, const Report *report);

#endif
