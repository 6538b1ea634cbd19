/* What one asset gives the link: its sections, and the names and routines that go with them. */
#ifndef GLUE_UNIT_H
#define GLUE_UNIT_H

#include "product/product.h"

/* Stays whole, in one bank, between a label and that label with _end. */
typedef struct Section {
    const char *symbol;
    uint32_t size;
    uint64_t digest;       /* equal only if the linked bytes are */
    const char *path;      /* of the file that has the bytes; or NULL, and then: */
    Bytes bytes;           /* with zeros for the addresses */
    References references; /* by whole names */
    uint32_t skip;         /* in the file */
    bool is_part;          /* of the file, which has more */
    /* Set by the link: */
    const char *asset;
    struct Section *twin; /* the next one with the same bytes */
    size_t bank;          /* from 0, among the banks offered */
} Section;

typedef ARRAY(Section) Sections;

typedef struct {
    Sections sections;
    Texts names; /* those that its headers define, as in Glue */
    Texts routines;
    Reservations reservations;
    bool whole_game; /* and not one asset, so the reservations are all that there will be */
} Unit;

/* Of the asset `name`, with no names yet. `paths` has each blob's file, or NULL. */
Unit unit_of(const char *name, const Product *product, const Texts *paths);
void unit_archive(Archive *archive, Unit *unit);

/* The sections and their twins, and then the routines, for WLA-DX. */
void unit_write_wla(Buffer *out, const Unit *unit);

/* The same for ca65, as two sources that may be assembled apart or together. The routines are in
 * the segment ROUTINES, and a section in ASSETSn, where n is its bank plus `first_bank`. */
void unit_write_ca65_routines(Buffer *out, const Unit *unit);
void unit_write_ca65_sections(Buffer *out, const Unit *unit, size_t first_bank);

#endif
