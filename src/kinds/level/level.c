#include "kinds/level/level.h"

static const Blob DETAILS = {"level", .role = ROLE_DETAILS};

static void plane_archive(Archive *archive, Plane *plane)
{
    archive_text(archive, &plane->layer_name);
    ARCHIVE_VALUE(archive, plane->bpp);
    archive_bytes(archive, &plane->tiles);
    archive_bytes(archive, &plane->frames);
    ARCHIVE_EACH (archive, track, plane->tracks) {
        ARCHIVE_VALUE(archive, track->first_tile);
        ARCHIVE_VALUE(archive, track->tile_count);
        ARCHIVE_VALUE(archive, track->first_frame);
        ARCHIVE_EACH (archive, ticks, track->ticks)
            ARCHIVE_VALUE(archive, *ticks);
    }
    map_tree_archive(archive, &plane->tree);
    ARCHIVE_VALUE(archive, plane->motions);
    archive_bytes(archive, &plane->palette);
    ARCHIVE_VALUE(archive, plane->palette_used);
    ARCHIVE_VALUE(archive, plane->first_color);
    ARCHIVE_VALUE(archive, plane->last_color);
}

static void level_archive(Archive *archive, Level *level)
{
    ARCHIVE_VALUE(archive, level->width);
    ARCHIVE_VALUE(archive, level->height);
    ARCHIVE_VALUE(archive, level->is_ground);
    ARCHIVE_VALUE(archive, level->has_background);
    ARCHIVE_VALUE(archive, level->background);
    ARCHIVE_EACH (archive, plane, level->planes)
        plane_archive(archive, plane);
    archive_texts(archive, &level->flags);
    archive_texts(archive, &level->numbers);
    archive_bytes(archive, &level->records);
    ARCHIVE_VALUE(archive, level->record_plane);
    map_tree_archive(archive, &level->record_tree);
}

void level_attach(Product *product, Level *level)
{
    Archive archive = {{product->arena}};
    level_archive(&archive, level);
    product_add(product, &DETAILS, buffer_bytes(&archive.out), NULL);
}

Level level_of(Arena *arena, const Product *product)
{
    Level level = {0};
    level_archive(&(Archive){{arena}, product_blob(product, DETAILS.label)->bytes.data}, &level);
    return level;
}
