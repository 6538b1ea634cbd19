#include "glue/unit.h"

#include "glue/routine.h"
#include "glue/wla_dialect.h"

#include <string.h>

/* An address counts by what lies there, so that tables of equal data are equal in two assets. */
static uint64_t digest_reference(const Sections *earlier, const Reference *reference, uint64_t sum)
{
    const char *symbol = reference->address.label;
    uint64_t parts[] = {sum, bytes_hash(symbol, strlen(symbol)), reference->at, reference->type,
                        (uint64_t)reference->address.offset};
    FOR_EACH (section, *earlier)
        if (text_equal(section->symbol, symbol))
            parts[1] = section->digest;
    return bytes_hash(parts, sizeof parts);
}

static void add_table(Arena *arena, Unit *unit, const char *name, const DataTable *table)
{
    /* WLA-DX drops an empty section, and its label with it. */
    static const uint8_t FILLER[1];
    Bytes bytes = table->bytes.size ? buffer_bytes(&table->bytes) : (Bytes){FILLER, sizeof FILLER};
    Section section = {label_symbol(arena, name, table->label), (uint32_t)bytes.size,
                       bytes_hash(bytes.data, bytes.size), .bytes = bytes};
    FOR_EACH (own, table->references) {
        Reference reference = *own;
        if (!own->address.whole_name)
            reference.address.label = label_symbol(arena, name, own->address.label);
        section.digest = digest_reference(&unit->sections, &reference, section.digest);
        ARRAY_PUSH(arena, &section.references, reference);
    }
    ARRAY_PUSH(arena, &unit->sections, section);
}

Unit unit_of(const char *name, const Product *product, const Texts *paths)
{
    Arena *arena = product->arena;
    Unit unit = {.routines = product->routines, .reservations = product->reservations};
    FOR_EACH (blob, product->blobs) {
        const char *path = paths->items[blob - product->blobs.items];
        for (size_t part = 0, skip = 0; part < blob_part_count(blob); part++) {
            Bytes bytes = blob_stored_part(blob, part);
            size_t size = bytes.size;
            ARRAY_PUSH(arena, &unit.sections,
                       (Section){blob_part_symbol(arena, name, blob, part), (uint32_t)size,
                                 bytes_hash(bytes.data, size), path, path ? (Bytes){0} : bytes,
                                 .skip = (uint32_t)skip, .is_part = blob_part_count(blob) > 1});
            skip += size;
        }
    }
    FOR_EACH (table, product->tables)
        add_table(arena, &unit, name, *table);
    return unit;
}

void unit_archive(Archive *archive, Unit *unit)
{
    ARCHIVE_EACH (archive, section, unit->sections) {
        archive_text(archive, &section->symbol);
        ARCHIVE_VALUE(archive, section->size);
        ARCHIVE_VALUE(archive, section->digest);
        archive_text(archive, &section->path);
        if (section->path) {
            ARCHIVE_VALUE(archive, section->skip);
            ARCHIVE_VALUE(archive, section->is_part);
        } else {
            archive_bytes(archive, &section->bytes);
            references_archive(archive, &section->references);
        }
    }
    archive_texts(archive, &unit->names);
    archive_texts(archive, &unit->routines);
    reservations_archive(archive, &unit->reservations);
}

/* Without them, a routine takes the most that it can need. */
static void write_reservations(Buffer *out, const Unit *unit, bool wla)
{
    FOR_EACH (reservation, unit->reservations)
        if (unit->whole_game)
            buffer_printf(out, wla ? ".DEFINE %s %u\n" : "%s = %u\n", reservation->name,
                          reservation->size);
}

static void write_reference(Buffer *out, const Reference *reference, bool wla)
{
    const char *label = reference->address.label;
    int32_t offset = reference->address.offset;
    if (reference->type == FIELD_BANK)
        buffer_printf(out, wla ? "\n.db :%s" : "\n.byte ^%s", label);
    else if (reference->type == FIELD_U16)
        buffer_printf(out, wla ? "\n.dw loword(%s %c %d)" : "\n.word .loword(%s %c %d)", label,
                      offset < 0 ? '-' : '+', offset < 0 ? -offset : offset);
    else
        buffer_printf(out, "\n%s %c(%s + %d)", wla ? ".db" : ".byte",
                      reference->type == FIELD_HIGH ? '>' : '<', label, offset);
}

/* ca65 spends its time on each number, whatever its size. */
static void write_numbers(Buffer *out, const uint8_t *bytes, size_t count, bool wla)
{
    enum { NUMBERS_A_LINE = 24, DWORD = 4 };
    for (size_t column = 0, last_size = 0; count > 0; column++) {
        size_t size = !wla && count >= DWORD ? DWORD : 1;
        column = size == last_size ? column % NUMBERS_A_LINE : 0;
        buffer_add_text(out, column     ? ",$"
                             : wla      ? "\n.db $"
                             : size > 1 ? "\n.dword $"
                                        : "\n.byte $");
        for (size_t i = size; i-- > 0;)
            buffer_add(
                out, (char[]){"0123456789ABCDEF"[bytes[i] >> 4], "0123456789ABCDEF"[bytes[i] & 15]},
                2);
        bytes += size, count -= size, last_size = size;
    }
}

static void write_bytes(Buffer *out, const Section *section, bool wla)
{
    size_t at = 0;
    FOR_EACH (reference, section->references) {
        write_numbers(out, section->bytes.data + at, reference->at - at, wla);
        write_reference(out, reference, wla);
        at = reference->at + field_size(reference->type);
    }
    if (at < section->size)
        write_numbers(out, section->bytes.data + at, section->size - at, wla);
}

static void write_labels(Buffer *out, const Section *section, const char *end, bool wla)
{
    for (; section; section = section->twin) {
        if (!wla)
            buffer_printf(out, "\n.export %s%s: far", section->symbol, end);
        buffer_add_byte(out, '\n');
        buffer_add_text(out, section->symbol);
        buffer_add_text(out, end);
        buffer_add_byte(out, ':');
    }
}

static void write_section(Buffer *out, const Section *section, bool wla)
{
    write_labels(out, section, "", wla);
    /* WLA-DX refuses to include an empty file. */
    if (!section->path || !section->size)
        write_bytes(out, section, wla);
    else if (section->is_part || !wla)
        buffer_printf(out, wla ? "\n.incbin \"%s\" skip %u read %u" : "\n.incbin \"%s\", %u, %u",
                      section->path, section->skip, section->size);
    else
        buffer_printf(out, "\n.incbin \"%s\"", section->path);
    write_labels(out, section, "_end", wla);
    buffer_add_text(out, wla ? "\n.ENDS\n\n" : "\n\n");
}

void unit_write_wla(Buffer *out, const Unit *unit)
{
    FOR_EACH (section, unit->sections) {
        buffer_printf(out, "ASSET_SECTION \"%s\"", section->symbol);
        write_section(out, section, true);
    }
    if (!unit->routines.count)
        return;
    Routines routines = routines_find(out->arena, &unit->routines);
    Texts source = routines_source(out->arena, &routines);
    buffer_add_text(out, ".IFNDEF OSA_ROUTINES\n.DEFINE OSA_ROUTINES\n");
    write_reservations(out, unit, true);
    wla_dialect_write(out, &source);
    buffer_add_text(out, ".ENDIF\n");
}

/* Declares the routines' labels that the sections have in them. */
static void write_shared_labels(Buffer *out, const Unit *unit, const Routines *routines,
                                const char *directive)
{
    Texts wanted = {0};
    FOR_EACH (section, unit->sections)
        FOR_EACH (reference, section->references)
            if (reference->address.whole_name && !texts_contain(&wanted, reference->address.label))
                ARRAY_PUSH(out->arena, &wanted, reference->address.label);
    FOR_EACH (routine, *routines)
        FOR_EACH (label, routine->labels)
            if (texts_contain(&wanted, *label))
                buffer_printf(out, "%s %s: far\n", directive, *label);
}

void unit_write_ca65_routines(Buffer *out, const Unit *unit)
{
    Routines routines = routines_find(out->arena, &unit->routines);
    Texts source = routines_source(out->arena, &routines);
    buffer_add_text(out, ".p816\n.smart\nOSA_CA65 = 1\n");
    write_reservations(out, unit, false);
    /* An absolute segment, so that the routines reach each other's labels with 16 bits. */
    for (size_t i = 0; routines.count && i < source.count; i++)
        if (text_equal(source.items[i], ".segment \"CODE\""))
            buffer_printf(out, ".segment \"ROUTINES\"\n");
        else
            buffer_printf(out, "%s\n", source.items[i]);
    write_shared_labels(out, unit, &routines, ".export");
}

void unit_write_ca65_sections(Buffer *out, const Unit *unit, size_t first_bank)
{
    Routines routines = routines_find(out->arena, &unit->routines);
    buffer_add_text(out, ".p816\n");
    write_shared_labels(out, unit, &routines, ".global");
    FOR_EACH (section, unit->sections) {
        buffer_printf(out, ".segment \"ASSETS%zu\": far", first_bank + section->bank);
        write_section(out, section, false);
    }
}
