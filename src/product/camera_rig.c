#include "product/camera_rig.h"

#include "snes/mode7.h"

static const Blob RIG = {"camera_rig", .role = ROLE_DETAILS};

void product_add_camera(Product *product, const CameraRig *rig)
{
    CameraRig *copy = ARENA_NEW(product->arena, CameraRig, 1);
    *copy = *rig;
    product_add(product, &RIG, (Bytes){(const uint8_t *)copy, sizeof *copy}, NULL);
}

const CameraRig *product_camera(const Product *product)
{
    const Blob *blob = product_blob(product, RIG.label);
    return blob && blob->role == ROLE_DETAILS ? (const void *)blob->bytes.data : NULL;
}

uint8_t camera_edge_bits(const CameraRig *rig)
{
    static const uint8_t BITS[] = {
        [EDGE_BACKDROP] = M7SEL_NO_REPEAT, [EDGE_CORNER] = M7SEL_NO_REPEAT | M7SEL_TILE_0};
    return BITS[rig->edge];
}

void camera_ground_scroll(const CameraRig *rig, Viewpoint view, int32_t scroll[2])
{
    scroll[0] = view.x - SCREEN_WIDTH / 2;
    scroll[1] = view.y + camera_scroll_y(camera_view(&rig->camera, (unsigned)view.angle).flips);
}

void load_camera_view(LoadList *list, const CameraRig *rig, Viewpoint view, Streams *streams)
{
    CameraView shown = camera_view(&rig->camera, (unsigned)view.angle);
    int32_t scroll[2];
    camera_ground_scroll(rig, view, scroll);
    load_byte(list, PPU_M7SEL, shown.flips | camera_edge_bits(rig));
    load_word(list, PPU_M7X, view.x);
    load_word(list, PPU_M7Y, view.y);
    load_word(list, PPU_BG1HOFS, scroll[0]);
    load_word(list, PPU_BG1VOFS, scroll[1]);
    FOR_EACH (stream, *streams)
        if (stream->address == PPU_M7A || stream->address == PPU_M7C)
            stream->offset = shown.tables[stream->address == PPU_M7C] * stream->blob->record_size;
}
