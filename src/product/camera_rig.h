/* A [camera]'s settings, as its product carries them to a scene and to a preview. */
#ifndef PRODUCT_CAMERA_RIG_H
#define PRODUCT_CAMERA_RIG_H

#include "product/load_list.h"
#include "snes/camera.h"

/* What lies beyond the ground. */
typedef enum { EDGE_REPEAT, EDGE_BACKDROP, EDGE_CORNER } GroundEdge;

typedef struct {
    int32_t x, y, angle;
} Viewpoint;

typedef struct {
    Camera camera;
    uint32_t edge;      /* a GroundEdge */
    uint32_t fog;       /* 0xRRGGBB, if the camera has a fog */
    uint32_t full_size; /* the depth at which the scale is 100%; 0 for the focal length */
    uint32_t sky_repeats[LAYER_COUNT], sky_repeats_given;
    Viewpoint start;
    uint32_t has_eye; /* or else the start is over the middle of the ground */
} CameraRig;

void product_add_camera(Product *product, const CameraRig *rig);

/* NULL unless the product is a camera's. */
const CameraRig *product_camera(const Product *product);

/* The bits of M7SEL. */
uint8_t camera_edge_bits(const CameraRig *rig);

/* BG1's scroll, x and y, on the lines of the ground. */
void camera_ground_scroll(const CameraRig *rig, Viewpoint view, int32_t scroll[2]);

/* Sets the registers for that view, and makes the streams of the matrix start at its tables. */
void load_camera_view(LoadList *list, const CameraRig *rig, Viewpoint view, Streams *streams);

#endif
