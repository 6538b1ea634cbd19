/* [binary]: any file, linked as it is or compressed. */
#include "base/file.h"
#include "compress/lz77.h"
#include "product/packing.h"

enum { LZ, COMPRESS };

static const Key KEYS[] = {
    [LZ] = {"lz", KEY_FLAG, .help = "Compress for the SDK's lzss module"},
    [COMPRESS] = {"compress", KEY_FLAG, .help = "Pack it; its _load and _unpack calls unpack"},
};

/* No cartridge that we build holds more. */
enum { LARGEST_FILE = 4 * 1024 * 1024 };

static bool is_compressed(const Asset *asset)
{
    return asset->settings.values[LZ].number;
}

/* The copy is what gets linked, so a source that changes during a build cannot reach the ROM with
 * the labels of another size. */
static const Blob PLAIN = {"data", ".dat", "data", "the file's bytes", .role = ROLE_DATA};
static const Blob PACKED = {"data",    ".lz",
                            "data",    "an LZ77 stream, for lzssDecodeRam or lzssDecodeVram",
                            ROLE_DATA, .codec = CODEC_LZ77};

static bool plan_binary(Task *task, const Asset *asset, Plan *plan)
{
    plan_add(task, plan, is_compressed(asset) ? &PACKED : &PLAIN);
    plan->module = is_compressed(asset) ? "lzss" : NULL;
    return packing_plan(task, asset, COMPRESS, is_compressed(asset), plan);
}

static bool convert_binary(Task *task, const Asset *asset, Product *product)
{
    bool compressed = is_compressed(asset);
    Bytes content;
    if (!file_read(task, asset->path, LARGEST_FILE, &content))
        return false;
    Bytes linked = content;
    if (compressed && !lz77_pack(task, asset->path, content, &linked))
        return false;
    product_add(product, compressed ? &PACKED : &PLAIN, linked, NULL);
    product_add_constant(product, "SIZE", (int32_t)content.size,
                         compressed || asset->plan.compress ? "bytes once unpacked" : "bytes");
    stats_int(&product->stats, "bytes", (int64_t)content.size);
    if (asset->plan.compress) /* packing gives the rest */
        return true;
    stats_int(&product->stats, "rom_bytes", (int64_t)linked.size);
    product->summary = compressed ? text_printf(&task->arena, "%zu bytes, packed to %zu",
                                                content.size, linked.size)
                                  : text_printf(&task->arena, "%zu bytes", content.size);
    return true;
}

const Kind KIND_BINARY = {
    .tool = "assets",
    .table = {.name = "binary", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "Any file, linked as it is or compressed",
    .source = "FILE",
    .json_list = "files",
    .unseen = true,
    .plan = plan_binary,
    .convert = convert_binary,
};
