/* assets-report.html: a card for each asset, below the ROM's use and a table of them all. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "base/task.h"
#include "product/kind.h"

typedef struct {
    const char *path; /* "res/town.png" */
    Asset asset;      /* with no kind if its settings cannot be read */
    Texts pictures;   /* the paths of those that it reads */
    bool refused;
    Product product;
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
