# PVSnesLib builds the game's C and assembly sources, and links the gathered assets with them.

include $(_osa_share)/rules/sdk/sdk.mk

# The SDK takes every .asm for a source, even what it or OpenSNES made from C in an earlier build.
_osa_sound := $(if $(strip $(AUDIOFILES)),$(SOUNDBANK).asm)
_osa_sources = $(_osa_sound) $(filter-out $(_osa_sound) $(CFILES:.c=.asm) \
    $(if $(wildcard project_config.inc),%.c.asm %.wrap.asm project_hdr.asm project_sa1_boot.asm \
    crt0.text.asm),$(SFILES))
_osa_assets := $(_osa_steps)/assets.obj
_osa_objects = $(BINFILES:.bin=.obj) $(CFILES:.c=.obj) $(_osa_sources:.asm=.obj) $(_osa_assets)

# USE_FASTROM is the other toolchains' name. A game's own hdr.asm decides for itself.
ifeq ($(USE_FASTROM)$(wildcard hdr.asm),1)
FASTROM ?= 1
endif

# It links by a pattern rule, so its list of objects is the only way to add a prerequisite.
# A ROMNAME that is exported below the include line reaches only an inner Make in time for the key.
_osa_rom_name = $(if $(findstring ROMNAME,$(value TARGET)),,$(basename $(TARGET)))
_osa_rom_key := $(call _osa_key,$(if $(_osa_rom_name)$(filter file command,$(origin ROMNAME)),$(TARGET),rom))
override OFILES = $(_osa_objects) $(_osa_rom_key).fresh
include $(call _osa_find,PVSNESLIB_HOME,devkitsnes/snes_rules)
override OFILES := $(_osa_objects)
$(call _osa_expect,CC AS LD CFILES SFILES LIBDIRSOBJS)

# Our headers ask for <snes/asset.h>, which it lacks. CFLAGS on the command line loses its headers.
_osa_includes := $(addprefix -I,$(_osa_share)/templates/pvsneslib $(_osa_outputs))
AS += $(_osa_outputs:%=-I %)
CFLAGS += $(_osa_includes)
ifneq ($(origin CFLAGS),file)
override CFLAGS += $(patsubst %,-I$(PVSNESLIB_HOME)/%/include,pvsneslib devkitsnes) -I. $(_osa_includes)
endif

# hdr.asm has the memory map and the title. A game without one gets the SDK's, or ours if it is to be
# fast, and ROM_NAME.
_osa_header_folder := $(if $(filter 1,$(FASTROM)),$(_osa_share)/templates/pvsneslib/fast,$(PVSNESLIB_HOME)/devkitsnes/include)
_osa_header := $(or $(wildcard hdr.asm),$(_osa_header_folder)/hdr.asm)
ifneq ($(_osa_header),hdr.asm)
$(if $(and $(filter 1,$(HIROM)),$(_osa_builds)),$(error HIROM needs a hdr.asm \
    that says so too; copy the one in $(PVSNESLIB_HOME)/snes-examples/memory_mapping))
AS += -I $(dir $(_osa_header))
_osa_title = $(ROM_NAME)
endif
_osa_banks = $(or $(shell sed -n 's/^[[:space:]]*\.[Rr][Oo][Mm][Bb][Aa][Nn][Kk][Ss][[:space:]]*\([0-9][0-9]*\).*/\1/p' \
    $(_osa_header) | head -n 1),8)

# On LoROM the library has its variables in slot 0, from $7E8000, and the linker does not see that
# slot 2 runs into them. Ours go beside the library's, which leaves the game all that lies below.
$(_osa_assets:.obj=.asm): $(_osa_assets).fresh
	$(_osa_q)$(call _osa_check_room,$(_osa_banks),$(HIROM),'.ROMBANKS in hdr.asm')
	@printf '%s\n' '.include "hdr.asm"' '.DEFINE OSA_PVSNESLIB' \
	    '.DEFINE OSA_SLOT_7E $(if $(filter 1,$(HIROM)),2,0)' \
	    '.MACRO ASSET_SECTION' '.SECTION "asset.\1" SEMISUPERFREE BANKS '$$(($(_osa_banks) - 1))-1 \
	    '.ENDM' '.include "$(_osa_gathered)"' >$@

# The steps. A C file's object is made by way of NAME.ps and NAME.asm.
_osa_c_step = $1 $(1:.obj=.ps)|$(wildcard $(CC) $(AS)) $(_osa_header)|cc -MM -nostdinc -undef \
    -D__TINYC__ -D__65816__ $(CFLAGS) $<|$(CC) $(AS) $(LIBDIRSOBJS) $(DEBUG)
_osa_asm_step = $1|$< $(wildcard $(AS))|$(AS) -d -s -x -M -t $<|
_osa_assets_step = $1|$< $(_osa_header) $(wildcard $(AS))||$(AS)
_osa_rom_step = $(TARGET) $(TARGET:.sfc=.sym)|$(OFILES) \
    $(wildcard $(LD) $(LIBDIRSOBJS)/*)||$(LD) $(_osa_title)

$(call _osa_sdk_steps,$(CFILES:.c=.obj),$$(object:.obj=.c),_osa_c_step)
$(call _osa_sdk_steps,$(_osa_sources:.asm=.obj),$$(object:.obj=.asm),_osa_asm_step)
$(call _osa_sdk_steps,$(_osa_assets),$(_osa_gathered),_osa_assets_step)
$(eval $(call _osa_step,$(_osa_rom_key),$(OFILES),$$(_osa_rom_step)))
$(_osa_rom_key).fresh: | $(call _osa_ended,$(filter-out $(BINFILES:.bin=.obj),$(OFILES)))
# C may include the header that comes with the sound bank.
$(foreach source,$(CFILES),$(eval $(source:.c=.ps): $(call _osa_key,$(source:.c=.obj)).fresh)\
    $(eval $(call _osa_key,$(source:.c=.obj)).fresh: | $(_osa_sound)))

$(eval $(call _osa_wrap,CC,$(CFILES:.c=.ps)))
$(eval $(call _osa_wrap,AS,$(_osa_sources:.asm=.obj) $(_osa_assets)))
$(eval $(call _osa_wrap,LD,%.sfc,$$(call _osa_linker,$$(_osa_title),,,.ROMBANKS in hdr.asm)))
$(eval $(_osa_steps_read))

.PHONY: clean _osa_clean_compiled
clean: _osa_clean _osa_clean_compiled cleanBuildRes cleanRom
_osa_clean_compiled:
	$(_osa_q)rm -f $(CFILES:.c=.ps) $(CFILES:.c=.asm) $(TARGET) $(TARGET:.sfc=.sym)

# Its link names the symbol file by ROMNAME.
ROMNAME ?= $(or $(_osa_rom_name),game)
$(if $(_osa_rom_name),$(eval override ROMNAME = $$(_osa_rom_name)))

# ROMNAME, and so TARGET, is often set below the include line: the second expansion waits for it.
.SECONDEXPANSION:
_osa_rom: $(_osa_rom_key).step
$(_osa_rom_key).step: $$(TARGET) $(_osa_rom_key).fresh
	@$(_osa_tool) step end $(basename $@)

# A game's own `all` lists what must come before the ROM, so ours must come last.
# Make 3.81 cannot name those here. Under -j it can spin for ever on the intermediate assembly.
$(if $(filter 3.%,$(MAKE_VERSION)),.NOTPARALLEL):
ifeq ($(if $(filter-out all run clean,$(MAKECMDGOALS)),,$(filter 3.%,$(MAKE_VERSION))),)
.PHONY: all
all: $$^ _osa_rom
else
.PHONY: _osa_all _osa_last_all
_osa_default_goal := _osa_all
_osa_all: all _osa_rom
%: | _osa_last_% ; $(if $(MAKECMDGOALS),$(_osa_inner)$(_osa_make) _osa_rom)
endif
