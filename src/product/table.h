/* Data that the linker completes: numbers, and the addresses of labels. It has no file, and lies
 * in one bank. */
#ifndef PRODUCT_TABLE_H
#define PRODUCT_TABLE_H

#include "base/archive.h"

typedef enum {
    FIELD_U8, /* of an address, its low byte */
    FIELD_S8,
    FIELD_HIGH, /* the second byte of an address */
    FIELD_BANK, /* the third */
    FIELD_U16,  /* of an address, all but its bank */
    FIELD_S16,
    FIELD_FAR,    /* three bytes, which C has no type for */
    FIELD_POINTER /* four, as C has them */
} FieldType;

typedef struct {
    const char *label; /* of a blob's part or a table of the same product */
    int32_t offset;
    bool whole_name; /* or else of a routine */
} Address;

typedef struct {
    uint32_t at;
    FieldType type; /* FIELD_U8, FIELD_HIGH, FIELD_BANK or FIELD_U16 */
    Address address;
} Reference;

typedef ARRAY(Reference) References;

typedef struct {
    const char *name;
    FieldType type;
} Field;

typedef struct {
    const char *label, *note;
    Buffer bytes; /* with zeros for the addresses */
    References references;
    /* A table that the game reads has rows of these fields, and the header declares it. The two
     * SDKs lay a row out alike if each field lies at a multiple of its size, and the row's size is
     * a multiple of its largest field's. */
    ARRAY(Field) fields;
    const char *row_type; /* whole; assets may share one. N_label_row if NULL. */
} DataTable;

size_t field_size(FieldType type);
void table_add(DataTable *table, FieldType type, int32_t number);
void table_add_address(DataTable *table, FieldType type, Address address);
void table_add_field(DataTable *table, const char *name, FieldType type);

void references_archive(Archive *archive, References *references);
void table_archive(Archive *archive, DataTable *table);

#endif
