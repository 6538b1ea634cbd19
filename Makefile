# Builds build/opensnes-assets. `make help` lists the other goals.

BUILD  ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

LIBRARIES := libpng libjpeg inih jansson libxxhash nettle zlib expat libzstd libutf8proc
LINKS     := $(addprefix $(BUILD)/opensnes-,image tileset sprite palette text sample level)
TOOL      := $(BUILD)/opensnes-assets
# See src/formats/sound.h. The tool looks for it in its own folder.
READER    := $(BUILD)/opensnes-sound-reader
READER_LIBRARIES := sndfile samplerate

# A table's row leaves out the fields that are zero, and enums name plain numbers.
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings \
            -Wno-missing-field-initializers -Wno-enum-float-conversion
# Asked once, and only when something is compiled: `make setup` may first have to install them.
LIBRARY_FLAGS = $(eval LIBRARY_FLAGS := \
    $$(patsubst -I%,-isystem %,$$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) $(READER_LIBRARIES))))$(LIBRARY_FLAGS)
# Fused multiply-add rounds differently, and outputs must be the same on every processor. macOS and
# the BSDs declare all that we use unless _XOPEN_SOURCE hides it.
LANGUAGE = -std=c11 -D_GNU_SOURCE -ffp-contract=off -Isrc $(LIBRARY_FLAGS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -pthread -MMD -MP

# A static binary starts half a millisecond sooner, which is a third of a small conversion.
ARCHIVES = $(foreach name,c png jpeg inih jansson xxhash nettle z expat zstd utf8proc,\
    $(shell $(CC) -print-file-name=lib$(name).a))
STATIC ?= $(if $(filter-out /%,$(ARCHIVES)),,1)
STATIC_FLAG = $(if $(filter 1,$(STATIC)),-static)
LINK_LIBRARIES = $(shell $(PKG_CONFIG) --libs $(STATIC_FLAG:-%=--%) $(LIBRARIES)) -lm -pthread

# See src/base/cpu.h.
LEVEL0 := -fno-tree-vectorize -fno-tree-slp-vectorize
LEVEL1 := -O3
LEVEL2  = -O3 $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),-mavx2 -mbmi -mbmi2 -mpopcnt)

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
KERNELS := $(filter %_kernel.c,$(SOURCES))
OBJECTS := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $(KERNELS),$(SOURCES))) \
           $(foreach level,0 1 2,$(patsubst %.c,$(BUILD)/obj/%.level$(level).o,$(KERNELS))) \
           $(BUILD)/obj/routines.o $(BUILD)/obj/sources.o
MAIN    := $(BUILD)/obj/src/cli/main.o
READER_OBJECTS := $(filter $(BUILD)/obj/src/formats/sound_reader/%,$(OBJECTS))
ARCHIVE := $(BUILD)/libopensnes-assets.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(TOOL) $(LINKS)

# Linked aside and renamed, because a game's build may be running the old one. A new reader makes a
# new tool, which is what tells a game to convert its sounds again.
$(TOOL): $(MAIN) $(ARCHIVE) $(READER)
	$(CC) $(CFLAGS) $(LDFLAGS) $(STATIC_FLAG) -o $@.new $(MAIN) $(ARCHIVE) $(LINK_LIBRARIES)
	@mv $@.new $@

$(READER): $(READER_OBJECTS) $(ARCHIVE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@.new $^ $(shell $(PKG_CONFIG) --libs $(READER_LIBRARIES) libxxhash) -lm
	@mv $@.new $@

$(LINKS): | $(TOOL)
	sh dev/link-command $@

# The folders' dates change when a source is removed.
$(ARCHIVE): $(filter-out $(MAIN) $(READER_OBJECTS),$(OBJECTS)) $(wildcard src/*/. src/*/*/.)
	@rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/obj/%.o: %.c Makefile
	@echo "CC $<" && mkdir -p $(@D) && $(COMPILE) -c -o $@ $<

$(BUILD)/obj/routines.o: $(sort $(wildcard runtime/*)) runtime/. dev/embed-routines
	@echo "CC runtime/" && mkdir -p $(@D) && sh dev/embed-routines $(filter-out %/start.s,$(filter %.s,$^)) >$(@:.o=.c) && \
	    $(COMPILE) -Wno-overlength-strings -c -o $@ $(@:.o=.c)

# See src/base/self.h.
SOURCE_FOLDERS := $(wildcard runtime/. src/. src/*/. src/*/*/.)
$(BUILD)/obj/sources.o: $(SOURCE_FOLDERS) Makefile
	@mkdir -p $(@D) && { printf '\043include "base/self.h"\nconst char *const SELF_SOURCES[] = {\n'; \
	    printf '"%s",\n' $(sort $(^:/.=) $(wildcard runtime/*.s runtime/*.i65 $(SOURCE_FOLDERS:.=*.[ch]))); \
	    echo 'NULL};'; } >$(@:.o=.c) && $(COMPILE) -c -o $@ $(@:.o=.c)

define KERNEL_RULE
$$(BUILD)/obj/%.level$1.o: %.c Makefile
	@echo "CC $$< ($1)" && mkdir -p $$(@D) && $$(COMPILE) $$(LEVEL$1) -DKERNEL_LEVEL=$1 -c -o $$@ $$<
endef
$(foreach level,0 1 2,$(eval $(call KERNEL_RULE,$(level))))

clean:
	rm -rf $(BUILD)

include $(wildcard dev/*.mk)
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
