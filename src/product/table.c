#include "product/table.h"

size_t field_size(FieldType type)
{
    return type < FIELD_U16 ? 1 : type < FIELD_FAR ? 2 : type == FIELD_FAR ? 3 : 4;
}

void table_add(DataTable *table, FieldType type, int32_t number)
{
    for (size_t i = 0; i < field_size(type); i++)
        buffer_add_byte(&table->bytes, (uint8_t)((uint32_t)number >> 8 * i));
}

void table_add_address(DataTable *table, FieldType type, Address address)
{
    uint32_t at = (uint32_t)table->bytes.size;
    Arena *arena = table->bytes.arena;
    ARRAY_PUSH(arena, &table->references, (Reference){at, MIN(type, FIELD_U16), address});
    if (type >= FIELD_FAR)
        ARRAY_PUSH(arena, &table->references, (Reference){at + 2, FIELD_BANK, address});
    table_add(table, type, 0);
}

void table_add_field(DataTable *table, const char *name, FieldType type)
{
    ARRAY_PUSH(table->bytes.arena, &table->fields, (Field){name, type});
}

void references_archive(Archive *archive, References *references)
{
    ARCHIVE_EACH (archive, reference, *references) {
        ARCHIVE_VALUE(archive, *reference);
        archive_text(archive, &reference->address.label);
    }
}

void table_archive(Archive *archive, DataTable *table)
{
    Bytes bytes = buffer_bytes(&table->bytes);
    archive_bytes(archive, &bytes);
    table->bytes = (Buffer){archive->out.arena, (uint8_t *)bytes.data, bytes.size, bytes.size};
    archive_text(archive, &table->label);
    archive_text(archive, &table->note);
    archive_text(archive, &table->row_type);
    references_archive(archive, &table->references);
    ARCHIVE_EACH (archive, field, table->fields) {
        ARCHIVE_VALUE(archive, field->type);
        archive_text(archive, &field->name);
    }
}
